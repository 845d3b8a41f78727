//! How held keys behave, with the names and bounds that the settings have.

use std::time::Duration;

use super::time_unit::TimeUnit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// The time from pressing left or right until the move repeats.
    Das,
    /// The time between repeats; 0 goes straight to the wall.
    Arr,
    /// When a piece enters or turns while a move is held against a wall, the repeat waits this long.
    Dcd,
    /// The time for each row of a soft drop; 0 goes straight to the floor.
    SoftDrop,
    /// After a piece has locked by itself, hard drops are ignored for this long.
    DropGuard,
}

impl Timing {
    pub const ALL: [Self; 5] = [Self::Das, Self::Arr, Self::Dcd, Self::SoftDrop, Self::DropGuard];

    /// The timing's key in the settings file, when it is given in `unit`.
    pub fn name(self, unit: TimeUnit) -> &'static str {
        [
            ["das_ms", "das_frames"],
            ["arr_ms", "arr_frames"],
            ["dcd_ms", "dcd_frames"],
            ["soft_drop_ms", "soft_drop_frames"],
            ["drop_guard_ms", "drop_guard_frames"],
        ][self as usize][unit as usize]
    }

    pub fn label(self) -> &'static str {
        ["DAS", "ARR", "DCD", "Soft drop", "Drop guard"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Das => "How long a move is held before it repeats.",
            Self::Arr => "The time between repeats. 0 goes straight to the wall.",
            Self::Dcd => "How long a move held against a wall waits after a rotation or a new piece.",
            Self::SoftDrop => "The time for each row. 0 goes straight to the floor.",
            Self::DropGuard => "After a piece locks by itself, a hard drop is ignored for this long.",
        }
    }

    pub fn max(self) -> Duration {
        Duration::from_millis(if self == Self::Das { 1000 } else { 500 })
    }

    /// Reads a time as a player types it. A bare number is in `unit`. The error says what would do.
    pub fn read(self, typed: &str, unit: TimeUnit) -> Result<Duration, String> {
        unit.read(typed).filter(|&time| time <= self.max()).ok_or_else(|| {
            let [ms, frames] = TimeUnit::ALL.map(|unit| unit.write(self.max()));
            format!("{} takes up to {ms} or {frames}, as in 91.7 ms or 5.5 f", self.label())
        })
    }
}

/// A setting that has a few choices, of which the first is the default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// The unit in which timings are shown.
    Unit,
    /// Whether changing direction discards the other direction's charge.
    Cancel,
    /// When a rotation acts on a piece as it enters.
    Irs,
    /// The same for hold.
    Ihs,
}

impl Switch {
    pub const ALL: [Self; 4] = [Self::Unit, Self::Cancel, Self::Irs, Self::Ihs];

    pub fn name(self) -> &'static str {
        ["unit", "cancel", "irs", "ihs"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Timings in", "Cancel", "IRS", "IHS"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Unit => "A frame is a sixtieth of a second.",
            Self::Cancel => "Whether going back to a direction that is still held charges DAS anew.",
            Self::Irs => "Rotates a new piece if the key is held, or was tapped in the countdown.",
            Self::Ihs => "Holds a new piece if the key is held, or was tapped in the countdown.",
        }
    }

    pub fn choices(self) -> &'static [&'static str] {
        match self {
            Self::Unit => &["ms", "frames"],
            Self::Cancel => &["off", "on"],
            Self::Irs | Self::Ihs => &["off", "hold", "tap"],
        }
    }
}

/// The choices of [`Switch::Irs`] and [`Switch::Ihs`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Initial {
    Off,
    Hold,
    Tap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    times: [Duration; Timing::ALL.len()],
    /// The index of each switch's choice.
    choices: [usize; Switch::ALL.len()],
}

impl Default for Handling {
    fn default() -> Self {
        Self { times: [167, 33, 0, 33, 100].map(Duration::from_millis), choices: Default::default() }
    }
}

impl Handling {
    pub fn time(&self, timing: Timing) -> Duration {
        self.times[timing as usize]
    }

    pub fn set_time(&mut self, timing: Timing, time: Duration) {
        self.times[timing as usize] = time.min(timing.max());
    }

    /// The timing in the unit that the player has chosen.
    pub fn shown(&self, timing: Timing) -> String {
        self.unit().write(self.time(timing))
    }

    pub fn choice(&self, switch: Switch) -> &'static str {
        switch.choices()[self.choices[switch as usize]]
    }

    /// Returns false if the switch has no such choice.
    pub fn choose(&mut self, switch: Switch, choice: &str) -> bool {
        let index = switch.choices().iter().position(|known| known.eq_ignore_ascii_case(choice.trim()));
        index.map(|index| self.choices[switch as usize] = index).is_some()
    }

    pub fn unit(&self) -> TimeUnit {
        TimeUnit::ALL[self.choices[Switch::Unit as usize]]
    }

    pub fn cancels(&self) -> bool {
        self.choices[Switch::Cancel as usize] == 1
    }

    pub(super) fn initial(&self, switch: Switch) -> Initial {
        [Initial::Off, Initial::Hold, Initial::Tap][self.choices[switch as usize]]
    }
}
