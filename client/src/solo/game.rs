//! The solo games: their rules, their names, and what a run of each counts by.

use linefeud_core::bot::Level;
use linefeud_core::private::Ruleset;
use linefeud_core::{Goal, Gravity, Rules, Tick};

/// A dig of more rows than this does not fit on the board at once.
const MAX_ROWS_AT_ONCE: u8 = 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoloGame {
    Classic { level: u8 },
    Marathon { level: u8, endless: bool },
    Sprint { lines: u16 },
    Ultra,
    Dig { rows: u8 },
    Versus(Opposition),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opposition {
    pub bots: u8,
    pub level: Level,
    pub ruleset: Ruleset,
    /// The bots' pieces a second, unless that goes by their level.
    pub pace: Option<f64>,
    pub first_to: u8,
}

impl Opposition {
    /// One round under the modern rules.
    pub fn of(bots: u8, level: Level) -> Self {
        Self { bots, level, ruleset: Ruleset::Modern, pace: None, first_to: 1 }
    }

    /// What differs from [`Self::of`], as a part of a key and as words.
    fn extras(self) -> impl Iterator<Item = (String, String)> {
        let Self { ruleset, pace, first_to, .. } = self;
        [
            (ruleset != Ruleset::Modern).then(|| (ruleset.to_string(), ruleset.to_string())),
            pace.map(|pace| (format!("pps{pace}"), format!("{pace} pps"))),
            (first_to > 1).then(|| (format!("to{first_to}"), format!("first to {first_to}"))),
        ]
        .into_iter()
        .flatten()
    }
}

impl SoloGame {
    pub const SPRINTS: [u16; 4] = [20, Self::USUAL_SPRINT, 100, 1000];
    pub const USUAL_SPRINT: u16 = 40;
    pub const DIGS: [u8; 3] = [Self::USUAL_DIG, 18, 100];
    pub const USUAL_DIG: u8 = 10;

    /// The rules of a game whose board shows its score and its goal. Against bots it shows attack, as online.
    pub(crate) fn scored_rules(self) -> Option<Rules> {
        (!matches!(self, Self::Versus(_))).then(|| self.rules())
    }

    pub fn rules(self) -> Rules {
        let modern = |goal| Rules { goal, ..Rules::MODERN };
        match self {
            Self::Classic { level } => Rules { first_level: level, ..Rules::CLASSIC },
            Self::Marathon { level, endless } => {
                let goal = if endless { Goal::Survive } else { Goal::Lines(150) };
                Rules { first_level: level, gravity: Gravity::Marathon, ..modern(goal) }
            }
            // Gravity grows after two minutes of versus, which a longer race would not survive.
            Self::Sprint { lines: lines @ ..=Self::USUAL_SPRINT } => modern(Goal::Lines(lines)),
            Self::Sprint { lines } => Rules { gravity: Gravity::Steady, ..modern(Goal::Lines(lines)) },
            Self::Dig { rows: rows @ ..=MAX_ROWS_AT_ONCE } => modern(Goal::Dig(rows)),
            Self::Dig { rows } => Rules { gravity: Gravity::Steady, ..modern(Goal::DeepDig(rows)) },
            Self::Ultra => modern(Goal::Until(Tick(2 * 60 * Tick::PER_SECOND))),
            Self::Versus(opposition) => opposition.ruleset.rules(),
        }
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Classic { level } => format!("Classic from level {level}"),
            Self::Marathon { level, endless: false } => format!("Marathon from level {level}"),
            Self::Marathon { level, endless: true } => format!("Endless marathon from level {level}"),
            Self::Sprint { lines } => format!("Sprint: {lines} lines"),
            Self::Ultra => "Ultra: 2 minutes".to_owned(),
            Self::Dig { rows } => format!("Dig: {rows} rows"),
            Self::Versus(Opposition { bots: 1, level, .. }) => {
                format!("Versus a bot of level {}", level.number())
            }
            Self::Versus(Opposition { bots, level, .. }) => {
                format!("Versus {bots} bots of level {}", level.number())
            }
        }
    }

    /// What the title leaves out. For most games that is nothing.
    pub(crate) fn details(self) -> String {
        let Self::Versus(opposition) = self else { return String::new() };
        opposition.extras().map(|(_, words)| words).collect::<Vec<_>>().join(", ")
    }

    /// The key that the game's best is stored under. It never changes.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Classic { level } => format!("classic/{level}"),
            Self::Marathon { level, endless: false } => format!("marathon/{level}"),
            Self::Marathon { level, endless: true } => format!("endless/{level}"),
            Self::Sprint { lines: Self::USUAL_SPRINT } => "sprint".to_owned(),
            Self::Sprint { lines } => format!("sprint/{lines}"),
            Self::Ultra => "ultra".to_owned(),
            Self::Dig { rows: Self::USUAL_DIG } => "dig".to_owned(),
            Self::Dig { rows } => format!("dig/{rows}"),
            Self::Versus(opposition) => {
                let usual = format!("versus/{}/{}", opposition.bots, opposition.level.number());
                opposition.extras().fold(usual, |key, (part, _)| format!("{key}/{part}"))
            }
        }
    }

    /// Whether a run counts by its time, and only if it succeeds; otherwise it counts by its score.
    pub(crate) fn is_race(self) -> bool {
        matches!(self, Self::Sprint { .. } | Self::Dig { .. } | Self::Versus(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_length_and_each_opposition_has_a_key_of_its_own() {
        let usual = Opposition::of(2, Level::default());
        let set = Opposition { ruleset: Ruleset::Surge, pace: Some(1.5), first_to: 3, ..usual };
        let [sprints, digs] =
            [[20, 40].map(|lines| SoloGame::Sprint { lines }), [10, 100].map(|rows| SoloGame::Dig { rows })];
        let keys: Vec<_> = [sprints, digs, [usual, set].map(SoloGame::Versus)]
            .concat()
            .into_iter()
            .map(SoloGame::key)
            .collect();
        assert_eq!(
            keys,
            ["sprint/20", "sprint", "dig", "dig/100", "versus/2/3", "versus/2/3/surge/pps1.5/to3"]
        );
    }
}
