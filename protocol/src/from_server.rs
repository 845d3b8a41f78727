//! All that a server can say.

use linefeud_core::{Ending, Rules, Stats, Tick};
use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::board_view::BoardView;
use crate::from_client::Aim;
use crate::ids::{PlayerId, ServerId, Token};
use crate::list::List;
use crate::listing::Listing;
use crate::options::{Share, Team};
use crate::own_board::OwnBoard;
use crate::roster::Roster;
use crate::standings::{Rivals, Tables};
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
        /// The recent ones follow the first `Welcome`.
        11 => Chat(ChatLine),
        12 => Tactics(Tactics),
        13 => Tables(Tables),
        14 => Rivals(Rivals),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub server: ServerId,
    pub you: PlayerId,
    /// The name asked for, or a variant of it if someone has it.
    pub name: Name,
    /// `None` asks for an `Identify`, until which the client can only watch.
    pub identity: Option<Token>,
    /// Set while the client has a seat, which it reclaims.
    pub seat: Option<Token>,
    /// Whether the client has a seat or is waiting for one.
    pub wants_seat: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// `None` for the room's own notices.
    pub from: Option<Name>,
    pub text: Sentence,
}

/// Who aims at whom, for each player of the round.
pub type Tactics = List<Tactic, MAX_PLAYERS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tactic {
    pub player: PlayerId,
    pub aim: Aim,
    /// `None` once the player is out.
    pub target: Option<PlayerId>,
    pub knocked_out_by: Option<PlayerId>,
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundInfo {
    /// Differs for each round that the room deals, also one that is called off.
    pub id: u32,
    pub entrants: List<Entrant, MAX_PLAYERS>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub player: PlayerId,
    pub name: Name,
    pub team: Option<Team>,
    pub share: Share,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub id: u32,
    /// Counts the rounds that the room has finished.
    pub round: u32,
    /// The wins that end the set that this round is part of.
    pub first_to: u8,
    /// Best place first.
    pub standings: List<Standing, MAX_PLAYERS>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub player: PlayerId,
    pub name: Name,
    pub team: Option<Team>,
    /// From 1. A team shares its last survivor's place, and those who went out on one tick share one.
    pub place: u8,
    /// A shared first place is a draw, which nobody wins.
    pub won: bool,
    /// With this round.
    pub set_wins: u8,
    /// `None` for a player who was still in.
    pub ending: Option<Ending>,
    pub played: Tick,
    pub stats: Stats,
}

impl Outcome {
    /// Whether this round decided a set of more than one win.
    pub fn ends_set(&self) -> bool {
        self.first_to > 1 && self.winners().any(|winner| winner.set_wins >= self.first_to)
    }

    pub fn winners(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().filter(|standing| standing.won)
    }
}
