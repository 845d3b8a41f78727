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
pub(super) fn ticks_of_the_result(client: &Client) -> Option<u32> {
    shown(client).map(|(_, shown_ms)| shown_ms * Tick::PER_SECOND / 1000)
}

/// For how many ticks a result's present phase has been on show.
pub fn ticks_of_the_phase(client: &Client) -> Option<u32> {
    let (phase, shown_ms) = shown(client)?;
    let began_ms = match phase {
        ResultPhase::Boards => 0,
        ResultPhase::Table => BOARDS_MS,
        ResultPhase::Set => Outcome::SHOWN_MS,
    };
    Some((shown_ms - began_ms) * Tick::PER_SECOND / 1000)
}

/// The phase of the result on show, and the milliseconds since the round ended.
fn shown(client: &Client) -> Option<(ResultPhase, u32)> {
    let (Stage::Result { left_ms }, Some(outcome)) = (client.stage(), client.outcome()) else { return None };
    let whole_ms = Outcome::SHOWN_MS << u32::from(outcome.ends_set());
    Some((ResultPhase::of(outcome, left_ms), whole_ms.saturating_sub(left_ms)))
}
