//! How a round ended.

use std::cmp::Reverse;

use linefeud_client_logic::Client;
use linefeud_protocol::Outcome;
use ratatui::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::screens::scoresheet::{Scoresheet, headline};

/// How long a result's boards stay as they ended, before its table.
const BOARDS_MS: u32 = 1200;

pub(super) fn sheet<'a>(client: &'a Client, outcome: &'a Outcome) -> Scoresheet<'a> {
    Scoresheet { outcome, me: client.me(), roster: Some(client.roster()) }
}

/// Draws the result, or returns false while the boards should still be shown.
pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome, left_ms: u32) -> bool {
    let for_set = if outcome.ends_set() { Outcome::SHOWN_MS } else { 0 };
    match left_ms.checked_sub(for_set) {
        None => draw_set(canvas, client, outcome),
        Some(left_ms) if left_ms <= Outcome::SHOWN_MS - BOARDS_MS => sheet(client, outcome).draw(canvas),
        Some(_) => return false,
    }
    true
}

fn draw_set(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome) {
    let mut standings: Vec<_> = outcome.standings.iter().collect();
    standings.sort_by_key(|standing| Reverse(standing.set_wins));
    let mut lines = vec![
        canvas.line(format!("★ {} the set ★", headline(outcome)), Tone::Good).centered(),
        Line::default(),
    ];
    let sheet = sheet(client, outcome);
    for standing in sheet.fitting(standings, usize::from(canvas.body().height) - 6) {
        let stars = "★".repeat(standing.set_wins.min(outcome.first_to).into());
        let row =
            format!("{} {:>2}  {stars:<8}", words::column(standing.name.as_str(), 20), standing.set_wins);
        lines.push(canvas.line(row, sheet.tone(standing)));
    }
    canvas.dialog(&format!("First to {}", outcome.first_to), lines);
}
