//! A server's rooms, as told to someone who is choosing one.

use serde::{Deserialize, Serialize};

use crate::list::List;
use crate::text::{Name, RoomName, Sentence};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// The server's name and greeting, if it has been given them.
    pub name: Option<Name>,
    pub greeting: Option<Sentence>,
    /// `main` is always there and comes first, and the fullest rooms follow. Unlisted rooms are left out.
    pub rooms: List<RoomSummary, 100>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub name: RoomName,
    pub players: u8,
    pub seats: u8,
    pub spectators: u32,
    #[serde(rename = "playing")]
    pub is_playing: bool,
    #[serde(rename = "locked")]
    pub has_password: bool,
    /// The first few players; none if the room has a password.
    pub names: List<Name, 4>,
}
