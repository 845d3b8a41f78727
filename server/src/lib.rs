//! The authoritative server. [`Room`] holds the game's logic and touches no socket or clock;
//! [`Server`] is the tokio shell around any number of rooms.

// A module imports only from the groups above its own. The workspace's `tests/layers.rs` checks that.
mod addresses;
mod bracket;
mod budget;
mod database;
mod file_lock;
mod fingerprint;
mod origin;
mod quota;
mod stream;

mod public_url;

mod options;
mod player;

mod inquiry;
mod round;

mod door;
mod room;
mod standings;

mod tournament;

mod hall;

mod http;

mod net;

#[doc(hidden)]
pub mod private;

pub use door::{BadBans, Errand};
pub use net::Server;
pub use options::{Limits, PermanentRoom, RoomOptions, ServerOptions};
pub use origin::Origin;
pub use room::{Charter, Decision, LinkId, Room, Thought, Transmit};
