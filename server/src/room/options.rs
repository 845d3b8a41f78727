//! What a room is set up with. Its leader changes other things, which are `Options`.

use std::time::Duration;

use linefeud_core::Rules;
use linefeud_protocol::{MAX_PLAYERS, Options, Password, RoomName, ServerId};

pub(super) const MAX_SEATS: u8 = MAX_PLAYERS as u8;

#[derive(Clone, Debug)]
pub struct RoomOptions {
    /// At first; at most [`MAX_PLAYERS`].
    pub seats: u8,
    pub min_players: u8,
    /// In place of those that the options give.
    pub rules: Option<Rules>,
    /// Before a round, and after a pause that a player ends.
    pub countdown: Duration,
    /// Deals every round the same pieces and holes. For solo play: anyone who knows it knows them all.
    pub seed: Option<u64>,
    /// No network lies between the room and its players, so a pause needs no lead.
    pub is_local: bool,
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self {
            seats: Options::default().seats,
            min_players: 2,
            rules: None,
            countdown: Duration::from_secs(3),
            seed: None,
            is_local: false,
        }
    }
}

/// What is particular to one room from its start.
#[derive(Clone, Debug)]
pub struct Charter {
    pub name: RoomName,
    /// The time since 1970 at which the room's own clock reads zero.
    pub founded: Duration,
    pub server: ServerId,
    pub password: Option<Password>,
    pub unlisted: bool,
    /// Must be random: pieces, holes and tokens all follow from it.
    pub secret: [u8; 32],
}
