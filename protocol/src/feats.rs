//! What a board shows under rules that are newer than [`BoardView`](crate::BoardView), which cannot grow.

use linefeud_core::private::GameExt;
use linefeud_core::{Game, Kind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feats {
    /// The piece to name if the last clear was a spin; `None` if that is not known.
    pub spun: Option<Kind>,
    /// The lines that a surge would send if its run ended now.
    pub charge: u32,
    /// The lines of the last clear's attack that were a surge.
    pub surge: u32,
}

/// These are the feats of a board that comes without any, as all do under rules without a surge.
impl Default for Feats {
    fn default() -> Self {
        Self { spun: Some(Kind::T), charge: 0, surge: 0 }
    }
}

impl Feats {
    /// The feats of a game that the caller plays or replays.
    pub fn of(game: &Game) -> Self {
        Self { spun: game.spun_piece(), charge: game.surge_charge(), surge: game.surge_released() }
    }
}
