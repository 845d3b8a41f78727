//! A player's settings, and the names and bounds that they have in the file.

use std::time::Duration;

use linefeud_protocol::Name;

use crate::draw::ThemeName;
use crate::keys::Bindings;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` stands for the login name.
    pub(crate) name: Option<Name>,
    pub(crate) handling: Handling,
    pub(crate) theme: ThemeName,
    pub(crate) motion: bool,
    pub(crate) bell: bool,
    pub(crate) keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            handling: Handling::default(),
            theme: ThemeName::Auto,
            motion: true,
            bell: false,
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    pub fn name(&self) -> Name {
        let login =
            || ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
        self.name.clone().unwrap_or_else(|| Name::salvage(&login().unwrap_or_default()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Timing {
    /// From pressing a shift until it repeats.
    Das,
    /// Between repeats; 0 goes straight to the wall.
    Arr,
    /// For each row of a soft drop; 0 goes straight to the floor.
    SoftDrop,
    /// After a piece has locked by itself, hard drops are ignored for this long.
    DropGuard,
}

impl Timing {
    pub(crate) const ALL: [Self; 4] = [Self::Das, Self::Arr, Self::SoftDrop, Self::DropGuard];

    pub(crate) fn name(self) -> &'static str {
        ["das_ms", "arr_ms", "soft_drop_ms", "drop_guard_ms"][self as usize]
    }

    pub(crate) fn max_ms(self) -> u16 {
        if self == Self::Das { 1000 } else { 500 }
    }
}

/// Milliseconds for each [`Timing`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handling(pub(crate) [u16; 4]);

impl Default for Handling {
    fn default() -> Self {
        Self([167, 33, 33, 100])
    }
}

impl Handling {
    pub(crate) fn ms(&self, timing: Timing) -> u16 {
        self.0[timing as usize]
    }

    pub(crate) fn set_ms(&mut self, timing: Timing, ms: u16) {
        self.0[timing as usize] = ms.min(timing.max_ms());
    }

    pub(crate) fn time(&self, timing: Timing) -> Duration {
        Duration::from_millis(self.ms(timing).into())
    }
}
