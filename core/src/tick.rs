//! The game's unit of time.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// A moment of a round, in sixtieths of a second of play since its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    pub const PER_SECOND: u32 = 60;

    /// The tick that is under way after `elapsed` of play.
    pub fn at(elapsed: Duration) -> Self {
        let ticks = elapsed.as_nanos() * u128::from(Self::PER_SECOND) / u128::from(NANOS_PER_SECOND);
        Self(u32::try_from(ticks).unwrap_or(u32::MAX))
    }

    /// The time of play at which this tick begins; rounded up, so that [`Tick::at`] gives it back.
    pub const fn time(self) -> Duration {
        Duration::from_nanos((self.0 as u64 * NANOS_PER_SECOND).div_ceil(Self::PER_SECOND as u64))
    }

    /// The ticks from `earlier` to this one, or 0 if it is not earlier.
    pub const fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// The tick `ticks` before this one, or the first.
    pub const fn back(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

impl Add<u32> for Tick {
    type Output = Self;

    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_begins_exactly_at_its_time() {
        for tick in (1..200).chain([u32::MAX]).map(Tick) {
            assert_eq!(Tick::at(tick.time()), tick);
            assert_eq!(Tick::at(tick.time() - Duration::from_nanos(1)), tick.back(1));
        }
    }
}
