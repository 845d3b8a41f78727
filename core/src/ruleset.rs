//! The rulesets that a player can choose by name.

use std::fmt;
use std::str::FromStr;

use crate::rules::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ruleset {
    #[default]
    Modern,
    Surge,
    Guideline,
    Classic,
}

impl Ruleset {
    /// Every ruleset, in the order in which screens list them.
    pub const ALL: [Self; 4] = [Self::Modern, Self::Surge, Self::Guideline, Self::Classic];

    /// The name on screens, in flags, in files and on the wire. It never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::Surge => "surge",
            Self::Guideline => "guideline",
            Self::Classic => "classic",
        }
    }

    pub const fn rules(self) -> Rules {
        match self {
            Self::Modern => Rules::MODERN,
            Self::Surge => Rules::SURGE,
            Self::Guideline => Rules::GUIDELINE,
            Self::Classic => Rules::CLASSIC,
        }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ruleset {
    type Err = UnknownRuleset;

    fn from_str(name: &str) -> Result<Self, UnknownRuleset> {
        Self::ALL.into_iter().find(|ruleset| ruleset.name() == name).ok_or(UnknownRuleset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownRuleset;

impl fmt::Display for UnknownRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "must be one of {}", Ruleset::ALL.map(Ruleset::name).join(", "))
    }
}

impl std::error::Error for UnknownRuleset {}
