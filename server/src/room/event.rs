//! All that a room tells its shell.

use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Name, RoomName};

use super::link_id::LinkId;
use super::memory::Memory;
use super::thought::Thought;
use crate::fingerprint::Fingerprint;
use crate::inquiry::Inquiry;
use crate::player::Holder;

/// Events come in the order in which they happened, except that a player's `PacketReady` goes first.
pub(crate) enum Event {
    /// The link has something to send. It is not named again until its packet has been fetched.
    PacketReady { link: LinkId, is_player: bool },
    /// A seated bot needs a move. The shell thinks on another thread, and brings the decision back.
    Think(Box<Thought>),
    /// The shell asks the standings, and brings their answer back.
    Inquire(Inquiry),
    /// A round has ended with a result. It has no replay if it was too long to record.
    RoundOver(Option<Arc<FinishedRound>>),
    /// A side has the wins that a set needs, also where that is one win, or too few players are left for it
    /// to go on.
    SetDecided(DecidedSet),
    /// The room is new, or its options, its bans or its leader have changed.
    Remember(Box<Memory>),
    /// An operator has banned someone from the whole server.
    ServerBan { identity: Fingerprint, name: Name },
}

pub(crate) struct FinishedRound {
    pub(crate) room: RoomName,
    pub(crate) number: u32,
    /// When the round ended, in seconds since 1970.
    pub(crate) ended: u64,
    pub(crate) winners: Vec<Name>,
    pub(crate) file: ReplayFile,
    /// How much later than its players the room's spectators see the round end.
    pub(crate) spectator_delay: Duration,
    /// Whether the room allowed spectators.
    pub(crate) is_public: bool,
}

pub(crate) struct DecidedSet {
    pub(crate) room: RoomName,
    /// Everyone who played in the set, by their places in its last round and then by how long they stayed.
    pub(crate) players: Vec<SetPlayer>,
}

pub(crate) struct SetPlayer {
    pub(crate) name: Name,
    pub(crate) holder: Holder,
    pub(crate) wins: u8,
    pub(crate) has_won_the_set: bool,
}
