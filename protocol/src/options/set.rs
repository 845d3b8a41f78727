//! All the options of one room.

use linefeud_core::Rules;
use linefeud_core::private::Ruleset;

use super::released::{Format, Options};
use super::tournament::TournamentOptions;

/// A new option is a field here, with its default, and a row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSet {
    /// The part that released messages carry, and all that a released peer sees.
    pub released: Options,
    /// A ruleset that `released` cannot name. A released peer takes such a room for a modern one.
    newer_ruleset: Option<Ruleset>,
    /// A released peer takes a tournament's room for a free-for-all.
    pub tournament: TournamentOptions,
}

impl OptionSet {
    /// Replaces the released options, and keeps the newer ones. Only classic rules put an end to newer rules,
    /// and only teams or a queue to a tournament's format.
    pub fn with_released(mut self, released: Options) -> Self {
        self.released = released;
        self.set_ruleset(self.ruleset());
        self.tournament.format.take_if(|_| released.format != Format::FreeForAll);
        self
    }

    /// The ruleset that the other options change.
    pub fn ruleset(&self) -> Ruleset {
        if self.released.is_classic {
            Ruleset::Classic
        } else {
            self.newer_ruleset.unwrap_or(Ruleset::Modern)
        }
    }

    pub(super) fn set_ruleset(&mut self, ruleset: Ruleset) {
        self.released.is_classic = ruleset == Ruleset::Classic;
        self.newer_ruleset = (!matches!(ruleset, Ruleset::Modern | Ruleset::Classic)).then_some(ruleset);
    }

    /// The rules that a round is played by.
    pub fn rules(&self) -> Rules {
        self.released.applied_to(self.ruleset().rules())
    }
}

/// The newer options get their defaults.
impl From<Options> for OptionSet {
    fn from(released: Options) -> Self {
        Self::default().with_released(released)
    }
}
