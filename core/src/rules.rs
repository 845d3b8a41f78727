//! A ruleset is a plain value.

use serde::{Deserialize, Serialize};

use crate::bag::Randomizer;
use crate::gravity::Gravity;
use crate::rotation::Rotation;
use crate::state::Stats;
use crate::tick::Tick;

/// The newest revision of the rules that this build can play. It rises when [`Rules`] gains a value.
pub const RULES_REVISION: u16 = 2;

pub const MAX_PREVIEWS: usize = 5;

/// The rows of a deep dig that are on the board, or queued, at one time.
pub const DEEP_DIG_ROWS: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub randomizer: Randomizer,
    /// How many pieces are shown ahead; at most [`MAX_PREVIEWS`] count.
    pub previews: u8,
    pub hold: bool,
    pub rotation: Rotation,
    pub locking: Locking,
    pub gravity: Gravity,
    pub first_level: u8,
    pub scoring: Scoring,
    /// The ticks from an attack's arrival until it may rise.
    #[serde(rename = "garbage_delay_ticks")]
    pub garbage_delay: u8,
    /// The most rows that rise at one lock.
    pub garbage_cap: u8,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Locking {
    /// A piece locks after `ticks` on the ground. A shift or turn there starts them again, `restarts` times.
    Delay { ticks: u8, restarts: u8 },
    /// A piece locks when a gravity step finds it on the ground.
    OnGravityStep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scoring {
    /// Spins, combos, back-to-back and all clears count, and attacks grow with time.
    Modern,
    /// Only the number of lines counts.
    Classic,
    /// Any piece can spin, and a long run of hard clears charges a surge. It has the opening and the clutch.
    Surge,
    /// Back-to-back and combos add lines from a table, and attacks do not grow.
    Guideline,
}

/// What ends a game well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    Survive,
    Lines(u16),
    Until(Tick),
    /// Clear this many rows of garbage, which the game starts with.
    Dig(u8),
    /// Clear more rows of garbage than a board holds. The game starts with [`DEEP_DIG_ROWS`], and the others are
    /// queued as those are cleared. Attacks cancel none of them.
    DeepDig(u8),
}

impl Rules {
    pub const MODERN: Self = Self {
        randomizer: Randomizer::Bags,
        previews: 5,
        hold: true,
        rotation: Rotation::SrsPlus,
        locking: Locking::Delay { ticks: 30, restarts: 15 },
        gravity: Gravity::Versus,
        first_level: 1,
        scoring: Scoring::Modern,
        garbage_delay: 30,
        garbage_cap: 8,
        goal: Goal::Survive,
    };

    pub const CLASSIC: Self = Self {
        randomizer: Randomizer::Uniform,
        previews: 1,
        rotation: Rotation::Simple,
        locking: Locking::OnGravityStep,
        gravity: Gravity::Classic,
        scoring: Scoring::Classic,
        ..Self::MODERN
    };

    pub const SURGE: Self = Self { scoring: Scoring::Surge, garbage_delay: 20, ..Self::MODERN };

    pub const GUIDELINE: Self = Self { rotation: Rotation::Srs, scoring: Scoring::Guideline, ..Self::MODERN };

    /// The level after clearing `lines`. It stays at the first where gravity does not go by lines.
    pub fn level(&self, lines: u32) -> u32 {
        let gained = match self.gravity {
            Gravity::Versus | Gravity::Steady => 0,
            Gravity::Marathon | Gravity::Classic => lines / 10,
        };
        u32::from(self.first_level) + gained
    }
}

/// The oldest revision that can decode and play these rules. Each match names the revision that brought a
/// value, so a new value does not compile until it has one.
pub fn oldest_revision(rules: &Rules) -> u16 {
    let randomizer = match rules.randomizer {
        Randomizer::Bags | Randomizer::Uniform => 1,
    };
    let rotation = match rules.rotation {
        Rotation::SrsPlus | Rotation::Srs | Rotation::Simple => 1,
    };
    let locking = match rules.locking {
        Locking::Delay { .. } | Locking::OnGravityStep => 1,
    };
    let gravity = match rules.gravity {
        Gravity::Versus | Gravity::Marathon | Gravity::Classic | Gravity::Steady => 1,
    };
    let scoring = match rules.scoring {
        Scoring::Modern | Scoring::Classic => 1,
        Scoring::Surge | Scoring::Guideline => 2,
    };
    let goal = match rules.goal {
        Goal::Survive | Goal::Lines(_) | Goal::Until(_) | Goal::Dig(_) => 1,
        Goal::DeepDig(_) => 2,
    };
    [rotation, locking, gravity, scoring, goal].into_iter().fold(randomizer, u16::max)
}

/// The rows of garbage that a dig still has, of which `on_board` can be seen. It is `None` for other goals.
pub fn rows_to_dig(goal: Goal, stats: &Stats, on_board: u32) -> Option<u32> {
    match goal {
        Goal::Dig(_) => Some(on_board),
        Goal::DeepDig(rows) => {
            Some(on_board + u32::from(rows.saturating_sub(DEEP_DIG_ROWS)).saturating_sub(stats.risen))
        }
        Goal::Survive | Goal::Lines(_) | Goal::Until(_) => None,
    }
}
