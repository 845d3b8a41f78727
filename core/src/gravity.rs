//! How fast pieces fall.

use serde::{Deserialize, Serialize};

use crate::attack::entry_or_last;
use crate::tick::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gravity {
    /// Pieces fall 0.02 rows a tick. After two minutes that grows by 0.0035 each second, up to 20.
    Versus,
    /// The speed goes by level, from a row a second up to 20 rows a tick.
    Marathon,
    /// The speed goes by level, from a row a second up to ten.
    Classic,
    /// The speed is that of a marathon's first level, for the whole game.
    Steady,
}

/// An exact speed: `rows` in every `ticks`. `ticks` changes only with the level, and so only between
/// pieces, which lets a piece count its fall in those units.
pub(crate) struct Speed {
    pub(crate) rows: u32,
    pub(crate) ticks: u32,
}

impl Gravity {
    pub(crate) fn speed(self, tick: Tick, level: u32) -> Speed {
        let index = level.saturating_sub(1) as usize;
        match self {
            Self::Versus => {
                let seconds = tick.since(VERSUS_GROWS_FROM) / Tick::PER_SECOND;
                Speed { rows: (200 + 35 * seconds).min(200_000), ticks: 10_000 }
            }
            Self::Marathon | Self::Steady => {
                Speed { rows: entry_or_last(&MARATHON_65536THS, index), ticks: 65_536 }
            }
            Self::Classic => Speed { rows: 1, ticks: entry_or_last(&CLASSIC_TICKS_PER_ROW, index) },
        }
    }
}

const VERSUS_GROWS_FROM: Tick = Tick(2 * 60 * Tick::PER_SECOND);

const MARATHON_65536THS: [u32; 19] = [
    1092, 1377, 1768, 2311, 3075, 4169, 5759, 8107, 11634, 17026, 25416, 38709, 60169, 95483, 154742, 256187,
    433425, 749597, 1310720,
];

const CLASSIC_TICKS_PER_ROW: [u32; 12] = [60, 48, 38, 31, 25, 20, 16, 13, 10, 8, 6, 6];
