//! The authoritative server. [`Room`] holds the game's logic and touches no socket or clock;
//! [`Server`] is the tokio shell around any number of rooms.

mod budget;
mod door;
mod fingerprint;
mod hall;
mod http;
mod net;
mod options;
mod room;
mod round;
mod standings;

pub use door::{BadBans, Errand};
pub use http::Origin;
pub use net::Server;
pub use options::{Limits, PermanentRoom, ServerOptions};
pub use room::{Charter, Decision, LinkId, Room, RoomOptions, Thought, Transmit};
