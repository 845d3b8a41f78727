//! The public names of the solo games.

use linefeud_core::Rules;
use linefeud_core::bot::Level;

use super::game::{Opposition, SoloGame};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mode {
    Classic {
        level: u8,
    },
    Marathon {
        level: u8,
        endless: bool,
    },
    Sprint,
    Ultra,
    Dig,
    Versus {
        bots: u8,
        level: Level,
    },
    /// Private: a game that the variants above cannot describe. Any release may change it.
    #[doc(hidden)]
    Other(SoloGame),
}

impl Mode {
    /// Gravity is at its fastest by this level.
    pub const MAX_LEVEL: u8 = 20;
    pub const MAX_BOTS: u8 = 7;

    pub fn rules(self) -> Rules {
        SoloGame::from(self).rules()
    }
}

impl From<Mode> for SoloGame {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Classic { level } => Self::Classic { level },
            Mode::Marathon { level, endless } => Self::Marathon { level, endless },
            Mode::Sprint => Self::Sprint { lines: Self::USUAL_SPRINT },
            Mode::Ultra => Self::Ultra,
            Mode::Dig => Self::Dig { rows: Self::USUAL_DIG },
            Mode::Versus { bots, level } => Self::Versus(Opposition::of(bots, level)),
            Mode::Other(game) => game,
        }
    }
}

impl From<SoloGame> for Mode {
    fn from(game: SoloGame) -> Self {
        match game {
            SoloGame::Classic { level } => Self::Classic { level },
            SoloGame::Marathon { level, endless } => Self::Marathon { level, endless },
            SoloGame::Sprint { lines: SoloGame::USUAL_SPRINT } => Self::Sprint,
            SoloGame::Ultra => Self::Ultra,
            SoloGame::Dig { rows: SoloGame::USUAL_DIG } => Self::Dig,
            SoloGame::Versus(all @ Opposition { bots, level, .. }) if all == Opposition::of(bots, level) => {
                Self::Versus { bots, level }
            }
            _ => Self::Other(game),
        }
    }
}
