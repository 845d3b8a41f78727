//! All that a server can say.

use linefeud_core::{Ending, Rules, Stats, Tick};
use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::board_view::BoardView;
use crate::ids::{PlayerId, Token};
use crate::list::List;
use crate::listing::Listing;
use crate::own_board::OwnBoard;
use crate::text::{Name, Sentence};
use crate::wire::messages;

messages! {
    /// From the server to a client.
    ServerMessage {
        /// On admission, and again whenever the client's seat changes.
        1 => Welcome(Welcome),
        /// The last message of a connection.
        2 => Goodbye(Goodbye),
        /// Ends every packet of an admitted client, but for the last.
        3 => Frame(Frame),
        4 => Roster(Roster),
        /// Comes before the boards of its round.
        5 => Round(RoundInfo),
        6 => Board(BoardView),
        7 => OwnBoard(OwnBoard),
        /// When a round ends, and to whoever arrives before the next begins.
        8 => Outcome(Outcome),
        /// Follows `Round` for those who play in it, so that a client with older rules can still watch.
        9 => Rules(Rules),
        10 => Listing(Listing),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The name asked for, or a variant of it if someone has it.
    pub name: Name,
    pub seat: Option<SeatGrant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatGrant {
    pub player: PlayerId,
    pub token: Token,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goodbye {
    /// The cause and the next step.
    pub reason: Sentence,
    /// Whether connecting again may help.
    pub retry: bool,
    /// The password that was missing or wrong.
    pub locked: Option<Lock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lock {
    Server,
    Room,
}

impl Goodbye {
    pub fn for_good(reason: &str) -> Self {
        Self { reason: Sentence::new(reason), retry: false, locked: None }
    }

    pub fn for_now(reason: &str) -> Self {
        Self { reason: Sentence::new(reason), retry: true, locked: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// Counts from 1 on each connection.
    pub number: u32,
    /// The last heartbeat's clock, plus the time for which the server has held it.
    pub echo_ms: Option<u32>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Lobby,
    Round {
        tick: Tick,
        flow: Flow,
    },
    /// The next round cannot start for `left_ms`.
    Result {
        left_ms: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flow {
    /// Before the start, and after a pause.
    Countdown {
        left_ms: u32,
    },
    Running,
    /// Play goes on up to `at`, and stops there.
    Paused {
        at: Tick,
        cause: PauseCause,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PauseCause {
    Agreed,
    /// The server itself stood still, as when a laptop sleeps.
    Suspended,
    /// Ends by itself: `player` comes back, or forfeits in `left_ms`.
    Absent {
        player: PlayerId,
        left_ms: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub seats: List<SeatView, MAX_PLAYERS>,
    pub max_players: u8,
    pub min_players: u8,
    /// Everyone present without a seat.
    pub spectators: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    pub player: PlayerId,
    pub name: Name,
    pub is_bot: bool,
    pub wins: u32,
    pub ready: bool,
    pub presence: Presence,
    pub wants_pause: bool,
    /// In the round under way, once it is final.
    pub place: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    Lagging,
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundInfo {
    /// Counts from 1 in each room.
    pub number: u32,
    pub entrants: List<Entrant, MAX_PLAYERS>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub player: PlayerId,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub round: u32,
    /// Best place first.
    pub standings: List<Standing, MAX_PLAYERS>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub player: PlayerId,
    pub name: Name,
    /// From 1; players who went out on one tick share a place.
    pub place: u8,
    /// A shared first place is a draw, which nobody wins.
    pub won: bool,
    /// `None` for a player who was still in.
    pub ending: Option<Ending>,
    pub played: Tick,
    pub stats: Stats,
}

impl Outcome {
    pub fn winners(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().filter(|standing| standing.won)
    }
}
