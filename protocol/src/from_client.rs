//! All that a client can say. Nothing here changes another player's board.

use linefeud_core::{Action, Tick};
use serde::{Deserialize, Serialize};

use crate::commentary::Focus;
use crate::ids::{Epoch, PlayerId, Token};
use crate::key_values::KeyValues;
use crate::lead::Lead;
use crate::list::List;
use crate::operation::Operation;
use crate::options::Options;
use crate::share::Share;
use crate::support::Support;
use crate::team::Team;
use crate::text::{Name, Password, Sentence};
use crate::tournament::{MatchId, Ruling, Watch};
use crate::wire::messages;

pub const MAX_ACTIONS: usize = 48;

messages! {
    /// A message from a client to the server.
    ClientMessage {
        /// Comes alone in the packet after the hello, and never again.
        1 => Join(Join),
        2 => Heartbeat(Heartbeat),
        3 => Actions(Actions),
        4 => Ready(bool),
        /// True asks for a pause. False takes that back, or ends the pause.
        5 => WantPause(bool),
        /// Gives up the seat, and forfeits a live round.
        6 => Leave(()),
        /// Comes in place of `Join`, with the server's password. A `Listing` answers it and ends the
        /// connection.
        7 => List(Option<Password>),
        /// The identity that this server gave before, or `None` for a new one.
        8 => Identify(Option<Token>),
        /// Swaps between playing and watching, outside a round of one's own.
        9 => WantSeat(bool),
        10 => Aim(Aim),
        11 => Say(Sentence),
        12 => Order(Order),
        /// The boards that this viewer wants in colour; none leaves that to the director.
        13 => Focus(Focus),
        /// Asks for the replay of the last round, which comes in `ReplayPart`s.
        14 => WantReplay(()),
        /// Comes in place of `Join`. `Report`s answer it and end the connection.
        15 => Operate(Operation),
        /// Opens the packet after the `Join`. The server answers with its own.
        16 => Support(Support),
        /// The leader changes these options and leaves the rest. The server skips keys that it does not know.
        17 => ChangeOptions(KeyValues),
        /// Forfeits the round under way, and keeps the seat and the place in a set. See
        /// [`Support::can_concede`].
        18 => Concede(()),
        /// One of the leader's newer orders.
        #[doc(hidden)]
        19 => Lead(Lead),
        /// Chooses what to see of a tournament. It holds until the next, or until the connection ends.
        #[doc(hidden)]
        20 => Watch(Watch),
        #[doc(hidden)]
        21 => Ruling(Ruling),
        /// Asks for one of a match's replays, counted from 0. It comes in `ReplayPart`s.
        #[doc(hidden)]
        22 => WantMatchReplay((MatchId, u8)),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub name: Name,
    pub role: Role,
    /// Whether the client stamps its actions. If not, its core runs at the room's tick.
    #[serde(default)]
    pub clocked: bool,
    pub password: Option<Password>,
    pub room_password: Option<Password>,
    /// If this makes the room, it is left out of listings.
    #[serde(default)]
    pub unlisted: bool,
    /// This token reclaims a seat. One that the room does not know counts as none.
    pub seat: Option<Token>,
    /// This secret passes every password and ban, and leads the room.
    pub operator_secret: Option<Password>,
}

impl Join {
    pub fn new(name: Name, role: Role) -> Self {
        Self {
            name,
            role,
            clocked: true,
            password: None,
            room_password: None,
            unlisted: false,
            seat: None,
            operator_secret: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Player,
    /// A player that is always ready, and agrees to every pause.
    Bot,
    Spectator,
}

/// A heartbeat ends every packet, and is sent alone after a sixth of a second with nothing else to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heartbeat {
    /// The number of the last frame received.
    pub seen: u32,
    /// The client's own clock, which frames echo so that it can measure its ping.
    #[serde(default)]
    pub clock_ms: u32,
    pub played_to: Option<Stamp>,
}

/// A promise that no further action of this epoch is stamped before this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub epoch: Epoch,
    pub tick: Tick,
}

/// Actions for one piece at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actions {
    pub epoch: Epoch,
    /// The sequence number counts from 1 in each epoch.
    pub sequence: u32,
    /// `None` from a client without a clock.
    pub tick: Option<Tick>,
    /// The number of the piece that the actions are meant for.
    pub piece: u32,
    pub actions: List<Action, MAX_ACTIONS>,
}

/// How a player's target is picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// The target is drawn anew after each attack.
    #[default]
    Random,
    /// The target is whoever has received least.
    Even,
    /// The target is one of those who aim at this player.
    Attackers,
    /// The target is whoever is nearest to a knock-out.
    Weakest,
    /// The target is this player until they are out, and is then drawn at random.
    Player(PlayerId),
}

/// Only the leader gives orders, except that anyone may pick their own team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Starts a round with those who are ready.
    Start,
    SetOptions(Options),
    AddBot {
        level: u8,
    },
    Bench(PlayerId),
    Kick(PlayerId),
    Ban(PlayerId),
    HandOver(PlayerId),
    SetShare(PlayerId, Share),
    SetTeam(PlayerId, Team),
}
