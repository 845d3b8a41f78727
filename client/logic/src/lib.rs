//! The parts of the player's side that need no terminal, socket or disk. [`Client`] holds the netcode,
//! and a [`Bot`] can play it. The caller supplies the time and any seed, so the crate also builds for
//! `wasm32-unknown-unknown`.

mod bot;
mod client;
mod keys;
mod practice_board;

pub use bot::Bot;
pub use client::{Client, Failure, Health, NoReplay};

/// What only Linefeud's own crates use. It is private: any release may change it.
#[doc(hidden)]
pub mod private {
    pub use crate::client::ClientExt;
    pub use crate::keys::{
        Bindings, Control, Controller, Handling, Key, KeyPhase, Keystroke, MAX_KEYS_PER_CONTROL, Playfield,
        Preset, Timing,
    };
    pub use crate::practice_board::PracticeBoard;
}
