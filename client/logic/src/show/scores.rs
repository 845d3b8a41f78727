//! How a round ended, in words and figures.

use linefeud_protocol::{Outcome, PlayerId, Standing};

use super::tone::Tone;
use super::words;

pub fn headline(outcome: &Outcome) -> String {
    match outcome.winners().next() {
        Some(Standing { team: Some(team), .. }) => format!("Team {} wins", team.name()),
        Some(winner) => format!("{} wins", winner.name),
        None if outcome.standings.len() > 1 => "Draw".to_owned(),
        None => "Game over".to_owned(),
    }
}

/// A player's pace, their attack, the lines that they sent, cancelled and received, their best combo and their
/// knock-outs.
pub fn figures(standing: &Standing) -> [String; 7] {
    let Standing { stats, played, .. } = standing;
    [
        words::pieces_per_second(stats.pieces, *played),
        words::attack_per_minute(stats, *played),
        standing.sent.to_string(),
        stats.cancelled.to_string(),
        stats.received.to_string(),
        standing.best_combo.to_string(),
        standing.knock_outs.to_string(),
    ]
}

pub fn tone(standing: &Standing, me: Option<PlayerId>) -> Tone {
    standing.team.map_or(if me == Some(standing.player) { Tone::Accent } else { Tone::Plain }, Tone::from)
}

/// The tone of a stack of this height in a chart.
pub fn height_tone(height: u8) -> Tone {
    match height {
        16.. => Tone::Bad,
        11.. => Tone::Warning,
        _ => Tone::Good,
    }
}

/// The first `rows` standings, with the player's own among them.
pub fn fitting(mut standings: Vec<&Standing>, rows: usize, me: Option<PlayerId>) -> Vec<&Standing> {
    if let Some(mine) = standings.iter().skip(rows).position(|standing| me == Some(standing.player)) {
        standings.swap(rows.saturating_sub(1), rows + mine);
    }
    standings.truncate(rows);
    standings
}
