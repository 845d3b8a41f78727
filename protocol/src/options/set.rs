//! All the options of one room.

use linefeud_core::Rules;

use super::released::Options;

/// A new option is a field here, with its default, and a row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSet {
    /// The part that released messages carry, and all that a released peer sees.
    pub released: Options,
}

impl OptionSet {
    /// Replaces the released options, and keeps the newer ones.
    pub fn with_released(mut self, released: Options) -> Self {
        self.released = released;
        self
    }

    /// The rules that a round is played by.
    pub fn rules(&self) -> Rules {
        self.released.rules()
    }
}

/// The newer options get their defaults.
impl From<Options> for OptionSet {
    fn from(released: Options) -> Self {
        Self::default().with_released(released)
    }
}
