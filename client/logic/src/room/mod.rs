//! What being in a room looks like and what keys do there, for the terminal and the page alike.

mod boards;
pub mod choices;
mod game_keys;
pub mod lobby;
mod mutes;
mod options;
mod result;
pub mod status;
mod watching;

pub use boards::round_cards;
pub use choices::{Choice, Wish};
pub use game_keys::{Claim, GameKeys, KeyRequest};
pub use mutes::Mutes;
pub use options::RoomOptions;
pub use result::ResultPhase;
pub use watching::RoomCamera;
