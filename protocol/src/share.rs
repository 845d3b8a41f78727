//! Handicaps.

use serde::{Deserialize, Serialize};

/// A handicap: how much of a player's attack is sent, in percent. It moves along a ladder whose rungs
/// are about a quarter apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share(pub u16);

impl Share {
    pub const FULL: Self = Self(100);
    const LADDER: [u16; 17] = [15, 20, 25, 33, 40, 50, 65, 80, 100, 125, 150, 200, 250, 300, 400, 500, 650];

    /// The share that is so many rungs up or down, as far as the ladder goes; 0 gives the rung at or above
    /// it.
    pub fn stepped(self, rungs: i8) -> Self {
        let rung =
            Self::LADDER.partition_point(|&percent| percent < self.0).saturating_add_signed(rungs.into());
        Self(Self::LADDER[rung.min(Self::LADDER.len() - 1)])
    }
}
