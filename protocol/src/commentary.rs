//! What spectators are told of a round besides its boards.

use linefeud_core::Tick;
use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::ids::PlayerId;
use crate::list::List;

/// An attack of this many lines stands out, on screens and among the moments of a replay.
pub const BIG_ATTACK: u32 = 4;

/// The boards that a viewer sees large, and in a big round the only ones that they get in colour.
pub type Focus = List<PlayerId, 2>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commentary {
    /// The boards that the director suggests.
    pub focus: Focus,
    /// The living are ranked by knock-outs and then by attack. The rest follow, by how long they lasted.
    pub ranking: List<Rank, MAX_PLAYERS>,
    /// The attacks of the last second, oldest first.
    pub attacks: List<Attack, 12>,
    /// The latest knock-outs, oldest first.
    pub knock_outs: List<KnockOut, 8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank {
    pub player: PlayerId,
    pub knock_outs: u8,
    /// The lines of attack, before cancelling.
    pub attack: u32,
}

/// An attack whose lines reached an opponent's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub tick: Tick,
    pub from: PlayerId,
    pub to: PlayerId,
    pub lines: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnockOut {
    pub tick: Tick,
    pub player: PlayerId,
    /// `None` if they forfeited, or no garbage had risen on their board.
    pub by: Option<PlayerId>,
}
