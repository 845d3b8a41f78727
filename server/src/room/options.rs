//! What can differ from room to room.

use std::time::Duration;

use linefeud_core::Rules;

pub const MAX_SEATS: u8 = 8;

#[derive(Clone, Debug)]
pub struct RoomOptions {
    /// At most [`MAX_SEATS`].
    pub seats: u8,
    pub min_players: u8,
    pub rules: Rules,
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
            seats: MAX_SEATS,
            min_players: 2,
            rules: Rules::MODERN,
            countdown: Duration::from_secs(3),
            seed: None,
            is_local: false,
        }
    }
}
