//! A round's result for scripts, whether it was just played or is replayed.

use linefeud_protocol::{Name, Outcome, RoomName};
use serde::Serialize;

/// The line of `--json`.
#[derive(Serialize)]
pub(crate) struct RoundReport<'a> {
    room: &'a RoomName,
    winners: Vec<&'a Name>,
    players: Vec<PlayerReport<'a>>,
}

#[derive(Serialize)]
struct PlayerReport<'a> {
    name: &'a Name,
    place: u8,
    pieces: u32,
    lines: u32,
    attack: u32,
    received: u32,
}

impl<'a> RoundReport<'a> {
    pub(crate) fn new(room: &'a RoomName, outcome: &'a Outcome) -> Self {
        let players = outcome.standings.iter().map(|standing| {
            let linefeud_core::Stats { pieces, lines, attack, received, .. } = standing.stats;
            PlayerReport { name: &standing.name, place: standing.place, pieces, lines, attack, received }
        });
        Self {
            room,
            winners: outcome.winners().map(|winner| &winner.name).collect(),
            players: players.collect(),
        }
    }
}

/// The line for people.
pub(crate) fn summary(room: &RoomName, outcome: &Outcome) -> String {
    let winner = outcome.winners().next().map_or("nobody", |winner| winner.name.as_str());
    format!("{room}, round {}: {winner} wins", outcome.round)
}
