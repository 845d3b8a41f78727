//! What servers and clients say to each other. A connection opens with a [`Hello`] each way; every
//! later packet holds one or more tagged messages.

mod atomic_file;
mod board_view;
mod commentary;
mod director;
mod feats;
mod from_client;
mod from_server;
mod hello;
mod ids;
mod json;
mod key_values;
mod lead;
mod list;
mod listing;
mod older_clients;
mod operation;
mod options;
mod own_board;
#[doc(hidden)]
pub mod private;
pub mod replay;
mod roster;
mod rows;
mod share;
mod standings;
mod support;
mod tally;
mod team;
mod text;
mod thumbnail;
mod tournament;
mod wire;

pub use board_view::{BoardView, Shape};
pub use commentary::{Attack, Commentary, Focus, KnockOut, Rank};
pub use director::Director;
pub use feats::Feats;
pub use from_client::{Actions, Aim, ClientMessage, Heartbeat, Join, MAX_ACTIONS, Order, Role, Stamp};
pub use from_server::{
    ChatLine, Entrant, Flow, Frame, Goodbye, Lock, MAX_HEIGHTS, Outcome, PauseCause, REPLAY_PART_BYTES,
    ReplayPart, RoundInfo, ServerMessage, Stage, Standing, Tactic, Tactics, Welcome,
};
pub use hello::{Hello, Mismatch};
pub use ids::{Epoch, PlayerId, ServerId, Token};
pub use json::{JSON_SUBPROTOCOL, JsonMessage};
pub use key_values::{KeyValues, Value};
pub use list::List;
pub use listing::{Listing, RoomSummary};
pub use operation::{Command, Operation};
pub use options::{Format, Options};
pub use own_board::OwnBoard;
pub use roster::{Presence, Roster, SeatView, Watcher};
pub use rows::Rows;
pub use share::Share;
pub use standings::{MAX_RANKED, Ranked, Rival, Rivals, Tables};
pub use support::Support;
pub use tally::{Tallies, Tally};
pub use team::Team;
pub use text::{BadText, Name, Password, RoomName, Sentence};
pub use thumbnail::Thumbnail;
pub use wire::{Malformed, Message};

pub const DEFAULT_PORT: u16 = 4410;

/// The most players that the wire can name in one room.
pub const MAX_PLAYERS: usize = 99;

/// The most bytes in one websocket message, each way.
pub const MAX_CLIENT_PACKET: usize = 2 * 1024;
pub const MAX_SERVER_PACKET: usize = 256 * 1024;
/// The most bytes in one message from a client that speaks JSON, where one character can take twelve.
pub const MAX_CLIENT_TEXT: usize = 8 * 1024;

/// How many ticks a player's core may trail the room before the room advances it without input.
pub const MAX_TRAIL: u32 = 60;

/// The fastest that a server lets anyone drop pieces, over time.
pub const MAX_PIECES_PER_SECOND: u32 = 60;
