//! The parts of the player's side that need no terminal, socket or disk. [`Client`] holds the netcode,
//! and a [`Bot`] can play it. The caller supplies the time and any seed, so the crate also builds for
//! `wasm32-unknown-unknown`.
//!
//! Depend on `linefeud-client`, not on this crate. Only what `linefeud-client` re-exports is promised, and only
//! under its paths there. Any release may change the rest.

// A module imports only from the groups above its own. The workspace's `tests/layers.rs` checks that.
mod keys;

mod client;
mod show;

mod practice;

mod bot;
mod replay;
mod room;

#[doc(hidden)]
pub mod private;

pub use bot::Bot;
pub use client::{Client, Failure, Health, NoReplay};
