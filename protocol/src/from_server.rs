//! All that a server can say.

use std::time::Duration;

use linefeud_core::{Ending, Rules, Stats, Tick};
use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::board_view::BoardView;
use crate::commentary::Commentary;
use crate::feats::Feats;
use crate::from_client::Aim;
use crate::ids::{PlayerId, ServerId, Token};
use crate::key_values::KeyValues;
use crate::list::List;
use crate::listing::Listing;
use crate::older_clients::OlderClients;
use crate::own_board::OwnBoard;
use crate::roster::Roster;
use crate::share::Share;
use crate::standings::{Champions, Rivals, Tables};
use crate::support::Support;
use crate::tally::Tallies;
use crate::team::Team;
use crate::text::{Name, Sentence};
use crate::thumbnail::Thumbnail;
use crate::tournament::{Glimpses, Question, Schedule, Tournament};
use crate::wire::messages;

/// The goodbye for an invite whose protected room does not exist.
pub const ROOM_HAS_ENDED: &str = "this room has ended; ask for a new invite";
/// The goodbye for someone who brings a password to a room that has none.
pub const ROOM_IS_OPEN: &str = "this room is open to all; leave out --room-password, or name another room";
/// The goodbye for a spectator, in a room that allows none.
pub const NO_SPECTATORS: &str = "this room allows no spectators; join it as a player when it has a free seat";
/// The goodbye in such a room for a player whose client is too old for its rules.
pub const NO_SPECTATORS_AND_OUTDATED: &str =
    "this room allows no spectators, and its rules are newer than your Linefeud; upgrade to play";
/// The goodbyes for someone whom the operator has banned.
pub const BANNED_ADDRESS: &str =
    "the operator has banned your address from this server; ask them to lift that";
pub const BANNED_IDENTITY: &str = "the operator has banned you from this server; ask them to lift that";
/// The goodbye for someone whom the room's leader has banned.
pub const BANNED_FROM_ROOM: &str = "the leader has banned you from this room; join another with --room";

pub const MAX_HEIGHTS: usize = 60;
pub const REPLAY_PART_BYTES: usize = 16 * 1024;

messages! {
    /// A message from the server to a client.
    ServerMessage {
        /// Comes on admission, and again whenever the client's seat changes.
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
        /// Comes when a round ends, and to whoever arrives before the next begins.
        8 => Outcome(Outcome),
        /// Follows `Round` for those who play in it, unless they cannot decode these rules.
        9 => Rules(Rules),
        10 => Listing(Listing),
        /// The recent lines follow the first `Welcome`.
        11 => Chat(ChatLine),
        12 => Tactics(Tactics),
        13 => Tables(Tables),
        14 => Rivals(Rivals),
        /// Goes to those without a living board.
        15 => Commentary(Commentary),
        /// Replaces a `Board` of the same player, and is replaced by one.
        16 => Thumbnail(Thumbnail),
        17 => ReplayPart(ReplayPart),
        /// One line of the answer to an operator, for people to read.
        18 => Report(Sentence),
        /// Answers the client's own.
        19 => Support(Support),
        /// All the room's options, for a client that takes them by key. It comes with the `Roster` that first
        /// shows a change.
        20 => Options(KeyValues),
        /// Follows each `Outcome`.
        21 => Tallies(Tallies),
        /// Belongs to the `Board` just before it, and comes only where it differs from the default.
        22 => Feats(Feats),
        /// Goes to a client that takes options by key, whenever the list changes. It starts empty.
        #[doc(hidden)]
        23 => OlderClients(OlderClients),
        /// The room's running or last tournament, whenever it changes; `None` once the room has another format.
        #[doc(hidden)]
        24 => Tournament(Option<Tournament>),
        #[doc(hidden)]
        25 => Schedule(Schedule),
        /// Goes to those who watch several matches.
        #[doc(hidden)]
        26 => Glimpses(Glimpses),
        /// Answers a `Ruling` that would undo something.
        #[doc(hidden)]
        27 => Question(Question),
        /// Follows `Tables` once anyone has won a tournament, and comes again when it changes.
        #[doc(hidden)]
        28 => Champions(Champions),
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
    /// The token that reclaims the client's seat, while it has one.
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
#[serde(rename_all = "snake_case")]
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
    /// A frame's number counts from 1 on each connection.
    pub number: u32,
    /// The last heartbeat's clock, plus the time for which the server has held it.
    pub echo_ms: Option<u32>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
#[serde(rename_all = "snake_case")]
pub enum Flow {
    /// A countdown runs before the start, and after a pause.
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
#[serde(rename_all = "snake_case")]
pub enum PauseCause {
    Agreed,
    /// The server itself stood still, as when a laptop sleeps.
    Suspended,
    /// This pause ends by itself: `player` comes back, or forfeits in `left_ms`.
    Absent {
        player: PlayerId,
        left_ms: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundInfo {
    /// The id differs for each round that the room deals, also one that is called off.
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
    /// How many rounds the room has finished, with this one.
    pub round: u32,
    /// The wins that end the set that this round is part of.
    pub first_to: u8,
    /// The time that each of a standing's `heights` covers.
    pub sample_ticks: u32,
    /// The players, best place first.
    pub standings: List<Standing, MAX_PLAYERS>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub player: PlayerId,
    pub name: Name,
    pub team: Option<Team>,
    /// Places count from 1. A team shares its last survivor's, and those who went out on one tick share one.
    pub place: u8,
    /// A shared first place is a draw, which nobody wins.
    pub won: bool,
    /// The player's wins in the set, with this round.
    pub set_wins: u8,
    /// `None` for a player who was still in.
    pub ending: Option<Ending>,
    pub played: Tick,
    pub stats: Stats,
    /// The lines that reached an opponent, after cancelling and scaling.
    pub sent: u32,
    pub best_combo: u16,
    pub knock_outs: u8,
    /// The stack's heights, from the start until the player was out.
    pub heights: List<u8, MAX_HEIGHTS>,
}

impl Outcome {
    /// How long a result is shown. The end of a set is shown after it, for as long again.
    pub const SHOWN_MS: u32 = 5000;

    /// Whether this round decided a set of more than one win.
    pub fn ends_set(&self) -> bool {
        self.first_to > 1 && self.winners().any(|winner| winner.set_wins >= self.first_to)
    }

    pub fn winners(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().filter(|standing| standing.won)
    }
}

/// Whether the round is part of a set that it has not decided.
pub fn set_goes_on(outcome: &Outcome) -> bool {
    outcome.first_to > 1 && !outcome.ends_set()
}

impl Stage {
    /// The stage as it stands after `elapsed` in which nothing but time has changed.
    pub fn aged(mut self, elapsed: Duration) -> Self {
        if let Self::Round { tick, flow } = &mut self {
            *tick = match *flow {
                Flow::Countdown { .. } => *tick,
                Flow::Running => *tick + Tick::at(elapsed).0,
                Flow::Paused { at, .. } => at.min(*tick + Tick::at(elapsed).0),
            };
        }
        if let Self::Result { left_ms }
        | Self::Round {
            flow: Flow::Countdown { left_ms } | Flow::Paused { cause: PauseCause::Absent { left_ms, .. }, .. },
            ..
        } = &mut self
        {
            *left_ms = left_ms.saturating_sub(u32::try_from(elapsed.as_millis()).unwrap_or(u32::MAX));
        }
        self
    }
}

/// A stretch of a replay file. A file of length 0 says that the room has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayPart {
    pub length: u32,
    pub offset: u32,
    pub bytes: List<u8, REPLAY_PART_BYTES>,
}
