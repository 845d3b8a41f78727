//! A seated bot's search for a move, which the shell runs away from the room.

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Game};
use linefeud_protocol::PlayerId;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// A request to pick a bot's move. It may be dropped: the bot asks again at its next turn.
pub struct Thought {
    pub(super) round: u32,
    pub(super) player: PlayerId,
    pub(super) game: Game,
    pub(super) level: Level,
    pub(super) seed: u64,
}

pub struct Decision {
    pub(super) round: u32,
    pub(super) player: PlayerId,
    pub(super) piece: u32,
    pub(super) actions: Vec<Action>,
}

impl Thought {
    /// The search takes up to some milliseconds.
    pub fn think(self) -> Decision {
        let mut noise = ChaCha8Rng::seed_from_u64(self.seed);
        let actions = choose(&self.game, self.level, &mut || noise.next_u32());
        Decision { round: self.round, player: self.player, piece: self.game.piece_number(), actions }
    }
}
