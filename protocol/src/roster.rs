//! Who is in a room.

use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::ids::PlayerId;
use crate::list::List;
use crate::options::Options;
use crate::share::Share;
use crate::team::Team;
use crate::text::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// Where the winner stays on, this is the queue.
    pub seats: List<SeatView, MAX_PLAYERS>,
    pub leader: Option<PlayerId>,
    pub options: Options,
    pub min_players: u8,
    /// How many are present without a seat. `watchers` names those of them who came last.
    pub spectators: u32,
    pub watchers: List<Watcher, 32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    pub player: PlayerId,
    pub name: Name,
    #[serde(rename = "bot")]
    pub is_bot: bool,
    pub wins: u32,
    pub set_wins: u8,
    /// `None` unless the room plays in teams.
    pub team: Option<Team>,
    pub share: Share,
    pub ready: bool,
    /// Whether the player is about to be benched for keeping the others waiting.
    #[serde(rename = "warned")]
    pub is_warned: bool,
    pub presence: Presence,
    pub wants_pause: bool,
    /// The player's place in the round under way, once it is final.
    pub place: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    Lagging,
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watcher {
    pub player: PlayerId,
    pub name: Name,
}
