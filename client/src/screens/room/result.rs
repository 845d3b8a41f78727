//! How a round ended.

use std::cmp::Reverse;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ResultPhase, scores};
use linefeud_protocol::Outcome;
use ratatui::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::screens::scoresheet::Scoresheet;

pub(super) fn sheet<'a>(client: &'a Client, outcome: &'a Outcome) -> Scoresheet<'a> {
    Scoresheet { outcome, me: client.me(), roster: Some(client.roster()) }
}

/// Draws the result, or returns false while the boards should still be shown.
pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome, left_ms: u32) -> bool {
    match ResultPhase::of(outcome, left_ms) {
        ResultPhase::Boards => return false,
        ResultPhase::Table => sheet(client, outcome).draw(canvas),
        ResultPhase::Set => draw_set(canvas, client, outcome),
    }
    true
}

fn draw_set(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome) {
    let mut standings: Vec<_> = outcome.standings.iter().collect();
    standings.sort_by_key(|standing| Reverse(standing.set_wins));
    let mut lines = vec![
        canvas.line(format!("★ {} the set ★", scores::headline(outcome)), Tone::Good).centered(),
        Line::default(),
    ];
    for standing in scores::fitting(standings, usize::from(canvas.body().height) - 6, client.me()) {
        let stars = "★".repeat(standing.set_wins.min(outcome.first_to).into());
        let row =
            format!("{} {:>2}  {stars:<8}", words::column(standing.name.as_str(), 20), standing.set_wins);
        lines.push(canvas.line(row, scores::tone(standing, client.me())));
    }
    canvas.dialog(&format!("First to {}", outcome.first_to), lines);
}
