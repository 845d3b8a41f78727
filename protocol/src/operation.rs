//! What a server's operator can ask of it, outside any room.

use serde::{Deserialize, Serialize};

use crate::text::{Name, Password, Sentence};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operation {
    pub secret: Password,
    pub command: Command,
}

/// A name is looked for in the room of the socket's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Who,
    Announce(Sentence),
    Kick(Name),
    /// Bans their identity from the whole server.
    Ban(Name),
    /// Bans an IP address, given as such or by the name of someone who is connected from it.
    BanAddress(Sentence),
    Bans,
    /// Lifts the ban of a name or an address, as `Bans` gives it.
    Unban(Sentence),
}
