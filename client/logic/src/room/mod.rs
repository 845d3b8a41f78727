//! What being in a room looks like and what keys do there, for the terminal and the page alike.

mod boards;
pub mod choices;
mod game_keys;
mod last_replay;
pub mod lobby;
mod mutes;
mod older_clients;
mod options;
mod result;
pub mod status;
mod teams;
pub mod tournament;
mod watching;

pub use boards::{practice_cards, round_cards};
pub use choices::{Choice, Confirmation, Wish};
pub use game_keys::{GameKeys, KeyRequest, KeyboardNeed};
pub use last_replay::{LastReplay, ReplayWishes, is_watch_key, watch_hint};
pub use mutes::Mutes;
pub use options::RoomOptions;
pub use result::{ResultPhase, ticks_of_the_phase};
pub use watching::RoomCamera;
