//! What is on show while a room stays with a result.

use linefeud_protocol::Outcome;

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
