//! How a round ended.

use std::cmp::Reverse;

use linefeud_core::Ending;
use linefeud_protocol::{Outcome, Standing};
use ratatui::text::Line;

use crate::client::Client;
use crate::draw::{Canvas, Tone, words};

/// For how long a result's boards stay as they ended, and then its table.
const BOARDS_MS: u32 = 1200;
const SCREEN_MS: u32 = 5000;

pub(super) fn headline(outcome: &Outcome) -> String {
    match outcome.winners().next() {
        Some(Standing { team: Some(team), .. }) => format!("Team {} wins", team.name()),
        Some(winner) => format!("{} wins", winner.name),
        None if outcome.standings.len() > 1 => "Draw".to_owned(),
        None => "Game over".to_owned(),
    }
}

/// Returns false while the boards should still be shown.
pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome, left_ms: u32) -> bool {
    let for_set = if outcome.ends_set() { SCREEN_MS } else { 0 };
    match left_ms.checked_sub(for_set) {
        None => draw_set(canvas, client, outcome),
        Some(left_ms) if left_ms <= SCREEN_MS - BOARDS_MS => draw_round(canvas, client, outcome),
        Some(_) => return false,
    }
    true
}

/// As many of the best as fit, and the player's own among them.
fn fitting<'a>(canvas: &Canvas<'_>, client: &Client, mut standings: Vec<&'a Standing>) -> Vec<&'a Standing> {
    let rows = usize::from(canvas.body().height) - 8;
    if let Some(mine) = standings.iter().skip(rows).position(|standing| client.me() == Some(standing.player))
    {
        standings.swap(rows - 1, rows + mine);
    }
    standings.truncate(rows);
    standings
}

fn tone(client: &Client, standing: &Standing) -> Tone {
    standing
        .team
        .map_or(if client.me() == Some(standing.player) { Tone::Accent } else { Tone::Plain }, Tone::from)
}

fn draw_set(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome) {
    let mut standings: Vec<_> = outcome.standings.iter().collect();
    standings.sort_by_key(|standing| Reverse(standing.set_wins));
    let mut lines = vec![
        canvas.line(format!("★ {} the set ★", headline(outcome)), Tone::Good).centered(),
        Line::default(),
    ];
    for standing in fitting(canvas, client, standings) {
        let stars = "★".repeat(standing.set_wins.min(outcome.first_to).into());
        let row =
            format!("{} {:>2}  {stars:<8}", words::column(standing.name.as_str(), 20), standing.set_wins);
        lines.push(canvas.line(row, tone(client, standing)));
    }
    canvas.dialog(&format!("First to {}", outcome.first_to), lines);
}

fn draw_round(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome) {
    // The figures that a narrow window has room for, and what is left for names.
    let shown = if canvas.body().width >= 80 { 7 } else { 3 };
    let name_columns = usize::from(canvas.body().width.min(84)) - 16 - 7 * shown;
    let row = |place: &str, name: &str, figures: [String; 7], note: &str| {
        let figures: String = figures[..shown].iter().map(|figure| format!("{figure:>7}")).collect();
        format!("{place:5}{}{figures}  {note:5}", words::column(name, name_columns))
    };
    let standing_row = |standing: &Standing| {
        let Standing { stats, played, .. } = standing;
        let seat = client.seat(standing.player);
        let figures = [
            match seat {
                _ if outcome.first_to > 1 => format!("{}/{}", standing.set_wins, outcome.first_to),
                Some(seat) => seat.wins.to_string(),
                None => "-".to_owned(),
            },
            words::pieces_per_second(stats.pieces, *played),
            words::attack_per_minute(stats, *played),
            stats.pieces.to_string(),
            stats.lines.to_string(),
            stats.attack.to_string(),
            words::minutes(*played),
        ];
        let note = match seat {
            Some(seat) if seat.ready => "ready",
            Some(_) if standing.ending == Some(Ending::Forfeited) => "away",
            Some(_) => "",
            None => "left",
        };
        canvas.line(
            row(&words::ordinal(standing.place), standing.name.as_str(), figures, note),
            tone(client, standing),
        )
    };

    let heads = ["wins", "pps", "apm", "pieces", "lines", "attack", "time"].map(str::to_owned);
    let mut lines = vec![
        canvas.line(format!("★ {} ★", headline(outcome)), Tone::Good).centered(),
        Line::default(),
        canvas.line(row("", "", heads, ""), Tone::Quiet),
    ];
    lines.extend(fitting(canvas, client, outcome.standings.iter().collect()).into_iter().map(standing_row));
    canvas.dialog(&format!("Round {}", outcome.round), lines);
}
