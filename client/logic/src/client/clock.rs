//! The client's own count of ticks. It follows the room's as that arrives, so it runs one trip behind
//! the room: whatever the server announces some ticks ahead is heard that many ahead, at any ping.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::Tick;

/// The time is set by the least delayed sample within this window.
const SAMPLE_WINDOW: Duration = Duration::from_secs(2);

/// An error up to this is corrected by running 5% fast or slow; a larger one by jumping or waiting.
const SMOOTH_ERROR: Duration = Tick(6).time();
const SLEW_DIVISOR: u32 = 20;

#[derive(Default)]
pub(super) struct Clock {
    /// The time of play, as of `updated`.
    played: Duration,
    updated: Duration,
    /// When each sample was heard, and the time of play that it named. Each is more delayed than the last.
    samples: VecDeque<(Duration, Duration)>,
}

impl Clock {
    pub(super) fn starting_from(tick: Tick, now: Duration) -> Self {
        Self { played: tick.time(), updated: now, samples: [(now, tick.time())].into() }
    }

    pub(super) fn hear(&mut self, tick: Tick, now: Duration) {
        self.advance(now);
        self.samples
            .retain(|&(heard, played)| now - heard < SAMPLE_WINDOW && played + (now - heard) > tick.time());
        self.samples.push_back((now, tick.time()));
    }

    pub(super) fn advance(&mut self, now: Duration) {
        let Some(&(heard, played)) = self.samples.front() else { return };
        let elapsed = now - std::mem::replace(&mut self.updated, now);
        let target = played + (now - heard);
        let unsteered = self.played + elapsed;
        let slew = elapsed / SLEW_DIVISOR;
        self.played = if target > unsteered + SMOOTH_ERROR {
            target
        } else {
            target.clamp(unsteered - slew, unsteered + slew).min(target + SMOOTH_ERROR).max(self.played)
        };
    }

    pub(super) fn tick(&self) -> Tick {
        Tick::at(self.played)
    }

    pub(super) fn next_tick(&self) -> Duration {
        self.updated + (self.tick() + 1).time().saturating_sub(self.played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick_at(clock: &mut Clock, now: u32) -> u32 {
        clock.advance(Tick(now).time() + Duration::from_micros(100));
        clock.tick().0
    }

    fn heard_at_100(tick: u32) -> Clock {
        let mut clock = Clock::starting_from(Tick(0), Duration::ZERO);
        clock.hear(Tick(tick), Tick(100).time());
        clock
    }

    #[test]
    fn a_small_error_is_made_up_at_five_percent() {
        let mut clock = heard_at_100(105);
        assert_eq!(
            [tick_at(&mut clock, 100), tick_at(&mut clock, 140), tick_at(&mut clock, 400)],
            [100, 142, 405]
        );
    }

    #[test]
    fn a_large_error_is_jumped() {
        assert_eq!(tick_at(&mut heard_at_100(110), 100), 110);
    }

    #[test]
    fn a_delayed_sample_counts_only_once_better_ones_are_two_seconds_old() {
        let mut clock = heard_at_100(70);
        assert_eq!(tick_at(&mut clock, 110), 110);
        clock.hear(Tick(100), Tick(130).time());
        assert_eq!(
            [tick_at(&mut clock, 140), tick_at(&mut clock, 150), tick_at(&mut clock, 400)],
            [130, 130, 370]
        );
    }
}
