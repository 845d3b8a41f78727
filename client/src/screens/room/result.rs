//! How a round ended.

use linefeud_core::Ending;
use linefeud_protocol::{Outcome, Standing};
use ratatui::text::Line;

use crate::client::Client;
use crate::draw::{Canvas, Tone, words};

pub(super) fn headline(outcome: &Outcome) -> String {
    match outcome.winners().next() {
        Some(winner) => format!("{} wins", winner.name),
        None if outcome.standings.len() > 1 => "Draw".to_owned(),
        None => "Game over".to_owned(),
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome) {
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
            seat.map_or_else(|| "-".to_owned(), |seat| seat.wins.to_string()),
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
        let tone = if client.me() == Some(standing.player) { Tone::Accent } else { Tone::Plain };
        canvas.line(row(&words::ordinal(standing.place), standing.name.as_str(), figures, note), tone)
    };

    let heads = ["wins", "pps", "apm", "pieces", "lines", "attack", "time"].map(str::to_owned);
    let mut lines = vec![
        canvas.line(format!("★ {} ★", headline(outcome)), Tone::Good).centered(),
        Line::default(),
        canvas.line(row("", "", heads, ""), Tone::Quiet),
    ];
    lines.extend(outcome.standings.iter().map(standing_row));
    canvas.dialog(&format!("Round {}", outcome.round), lines);
}
