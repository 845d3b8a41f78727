//! What is on show while a room stays with a result.

use linefeud_core::Tick;
use linefeud_protocol::{Outcome, Stage};

use crate::client::Client;

/// How long the boards stay as they ended, before the table.
const BOARDS_MS: u32 = 1200;

#[derive(Clone, Copy, PartialEq)]
pub enum ResultPhase {
    Boards,
    Table,
    /// The set that the round has ended.
    Set,
}

impl ResultPhase {
    pub fn of(outcome: &Outcome, left_ms: u32) -> Self {
        match left_ms.checked_sub(if outcome.ends_set() { Outcome::SHOWN_MS } else { 0 }) {
            None => Self::Set,
            Some(left_ms) if left_ms <= Outcome::SHOWN_MS - BOARDS_MS => Self::Table,
            Some(_) => Self::Boards,
        }
    }
}

/// For how many ticks a result has been on show.
pub fn ticks_of_the_result(client: &Client) -> Option<u32> {
    let (Stage::Result { left_ms }, Some(outcome)) = (client.stage(), client.outcome()) else { return None };
    let shown_ms = (Outcome::SHOWN_MS << u32::from(outcome.ends_set())).saturating_sub(left_ms);
    Some(shown_ms * Tick::PER_SECOND / 1000)
}
