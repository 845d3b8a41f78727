//! A round's result for scripts, whether it was just played or is replayed.

use linefeud_protocol::{Name, Outcome, RoomName, Standing};
use serde::Serialize;

/// The line that `--json` prints for a round.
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

/// Gives the line that people read for a round.
pub(crate) fn summary(room: &RoomName, outcome: &Outcome) -> String {
    let verdict = match outcome.winners().next() {
        Some(Standing { team: Some(team), .. }) => format!("team {} wins", team.name()),
        Some(winner) => format!("{} wins", winner.name),
        None if outcome.standings.len() > 1 => "a draw".to_owned(),
        None => "a solo game".to_owned(),
    };
    format!("{room}, round {}: {verdict}", outcome.round)
}
