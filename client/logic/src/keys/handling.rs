//! The timings of held keys, with the names and bounds that they have in the settings file.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// The time from pressing left or right until the move repeats.
    Das,
    /// The time between repeats; 0 goes straight to the wall.
    Arr,
    /// The time for each row of a soft drop; 0 goes straight to the floor.
    SoftDrop,
    /// After a piece has locked by itself, hard drops are ignored for this long.
    DropGuard,
}

impl Timing {
    pub const ALL: [Self; 4] = [Self::Das, Self::Arr, Self::SoftDrop, Self::DropGuard];

    pub fn name(self) -> &'static str {
        ["das_ms", "arr_ms", "soft_drop_ms", "drop_guard_ms"][self as usize]
    }

    pub fn max_ms(self) -> u16 {
        if self == Self::Das { 1000 } else { 500 }
    }
}

/// The milliseconds of each [`Timing`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling(pub [u16; 4]);

impl Default for Handling {
    fn default() -> Self {
        Self([167, 33, 33, 100])
    }
}

impl Handling {
    pub fn ms(&self, timing: Timing) -> u16 {
        self.0[timing as usize]
    }

    pub fn set_ms(&mut self, timing: Timing, ms: u16) {
        self.0[timing as usize] = ms.min(timing.max_ms());
    }

    pub fn time(&self, timing: Timing) -> Duration {
        Duration::from_millis(self.ms(timing).into())
    }
}
