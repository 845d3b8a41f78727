//! How a round ended, in words and figures.

use linefeud_core::{Stats, Tick};
use linefeud_protocol::{Outcome, PlayerId, Standing, Tallies, Tally};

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

/// A winning team's headline has its colour.
pub fn headline_tone(outcome: &Outcome) -> Tone {
    outcome.winners().next().map_or(Tone::Plain, |winner| winner.team.map_or(Tone::Good, Tone::from))
}

/// The heads of the rates, which come first among a result's figures. Without tallies, the VS score is unknown.
pub fn rate_heads(tallies: Option<&Tallies>) -> &'static [&'static str] {
    if tallies.is_some() { &["pps", "apm", "app", "VS"] } else { &["pps", "apm", "app"] }
}

/// A player's rates, the lines that they sent, cancelled and received, their best combo and their knock-outs.
pub fn figures(standing: &Standing, tallies: Option<&Tallies>) -> Vec<String> {
    let Standing { stats, played, .. } = standing;
    let mut figures = rates(stats, *played);
    figures.extend(tallies.map(|tallies| versus_score(tally_of(standing, &tallies.round))));
    let counts = [
        standing.sent,
        stats.cancelled,
        stats.received,
        standing.best_combo.into(),
        standing.knock_outs.into(),
    ];
    figures.extend(counts.iter().map(u32::to_string));
    figures
}

/// A player's rates over all the time that they have played in a set, so that a long round counts for more.
pub fn set_averages(standing: &Standing, tallies: Option<&Tallies>) -> Vec<String> {
    let Some(tally) = tallies.and_then(|tallies| tally_of(standing, &tallies.set)) else { return Vec::new() };
    let mut averages =
        rates(&Stats { pieces: tally.pieces, attack: tally.attack, ..Stats::default() }, tally.played);
    averages.push(versus_score(Some(tally)));
    averages
}

/// The standings with the most wins in the set first, and otherwise in the order of its last round.
pub fn by_set_wins(outcome: &Outcome) -> Vec<&Standing> {
    // A real sort would add much to the page's download.
    let mut standings: Vec<&Standing> = Vec::new();
    for standing in outcome.standings.iter() {
        standings.insert(standings.partition_point(|each| each.set_wins >= standing.set_wins), standing);
    }
    standings
}

fn rates(stats: &Stats, played: Tick) -> Vec<String> {
    vec![
        words::pieces_per_second(stats.pieces, played),
        words::attack_per_minute(stats, played),
        words::attack_per_piece(stats.attack, stats.pieces),
    ]
}

fn versus_score(tally: Option<&Tally>) -> String {
    tally.map_or_else(String::new, |tally| {
        words::versus_score(tally.attack, tally.garbage_cleared, tally.played)
    })
}

fn tally_of<'a>(standing: &Standing, tallies: &'a [Tally]) -> Option<&'a Tally> {
    tallies.iter().find(|tally| tally.player == standing.player)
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
