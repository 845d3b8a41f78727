//! The authoritative server. [`Room`] holds all of its logic and touches no socket or clock;
//! [`Server`] is the tokio shell around any number of rooms.

mod budget;
mod door;
mod net;
mod room;
mod round;
mod standings;

pub use door::{Door, Errand};
pub use net::{Server, ServerOptions};
pub use room::{Charter, Decision, LinkId, MAX_SEATS, Room, RoomOptions, Thought, Transmit};
