//! The solo games: their rules, and what makes one run better than another.

use linefeud_core::bot::Level;
use linefeud_core::{Goal, Gravity, Rules, Tick};

use crate::home::Run;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mode {
    Classic { level: u8 },
    Marathon { level: u8, endless: bool },
    Sprint,
    Ultra,
    Dig,
    Versus { bots: u8, level: Level },
}

impl Mode {
    /// Gravity is at its fastest by this level.
    pub const MAX_LEVEL: u8 = 20;
    pub const MAX_BOTS: u8 = 7;

    pub fn rules(self) -> Rules {
        let modern = |goal| Rules { goal, ..Rules::MODERN };
        match self {
            Self::Classic { level } => Rules { first_level: level, ..Rules::CLASSIC },
            Self::Marathon { level, endless } => {
                let goal = if endless { Goal::Survive } else { Goal::Lines(150) };
                Rules { first_level: level, gravity: Gravity::Marathon, ..modern(goal) }
            }
            Self::Sprint => modern(Goal::Lines(40)),
            Self::Ultra => modern(Goal::Until(Tick(2 * 60 * Tick::PER_SECOND))),
            Self::Dig => modern(Goal::Dig(10)),
            Self::Versus { .. } => Rules::MODERN,
        }
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Classic { level } => format!("Classic from level {level}"),
            Self::Marathon { level, endless: false } => format!("Marathon from level {level}"),
            Self::Marathon { level, endless: true } => format!("Endless marathon from level {level}"),
            Self::Sprint => "Sprint: 40 lines".to_owned(),
            Self::Ultra => "Ultra: 2 minutes".to_owned(),
            Self::Dig => "Dig: 10 rows".to_owned(),
            Self::Versus { bots: 1, level } => format!("Versus a bot of level {}", level.number()),
            Self::Versus { bots, level } => format!("Versus {bots} bots of level {}", level.number()),
        }
    }

    /// The key that the mode's best is stored under. It never changes.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Classic { level } => format!("classic/{level}"),
            Self::Marathon { level, endless: false } => format!("marathon/{level}"),
            Self::Marathon { level, endless: true } => format!("endless/{level}"),
            Self::Sprint => "sprint".to_owned(),
            Self::Ultra => "ultra".to_owned(),
            Self::Dig => "dig".to_owned(),
            Self::Versus { bots, level } => format!("versus/{bots}/{}", level.number()),
        }
    }

    /// Whether a run counts by its time, and only if it succeeds; otherwise it counts by its score.
    pub(crate) fn is_race(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig | Self::Versus { .. })
    }

    pub(crate) fn is_new_best(self, run: &Run, succeeded: bool, best: Option<&Run>) -> bool {
        if self.is_race() {
            succeeded && best.is_none_or(|best| run.time < best.time)
        } else {
            best.is_none_or(|best| run.score > best.score)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn races_go_by_time_and_the_rest_by_score() {
        let best = Run { score: 100, level: 1, lines: 40, pieces: 100, time: Tick(3000) };
        let quicker = Run { score: 50, time: Tick(2999), ..best };
        let richer = Run { score: 101, time: Tick(3001), ..best };
        let beats = |mode: Mode, run, succeeded| mode.is_new_best(run, succeeded, Some(&best));
        assert!(beats(Mode::Sprint, &quicker, true));
        assert!(!beats(Mode::Sprint, &quicker, false) && !beats(Mode::Sprint, &richer, true));
        assert!(beats(Mode::Ultra, &richer, false) && !beats(Mode::Ultra, &quicker, true));
        assert!(!Mode::Dig.is_new_best(&best, false, None));
    }
}
