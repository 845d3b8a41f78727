//! What stands beside a well: hold, the last clear and pace on the left, the queue on the right.

use linefeud_client_logic::private::Phrase;
use linefeud_core::private::rows_to_dig;
use linefeud_core::{Goal, Kind, Piece, Rules};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::BoardCard;
use super::Tone;
use super::canvas::Canvas;
use super::grid::Grid;
use super::ink::Ink;
use super::words;

pub(super) fn draw_left(canvas: &mut Canvas<'_>, area: Rect, scale: u16, card: &BoardCard<'_>) {
    let top = area.y + scale / 2;
    canvas.write(Rect { y: top, ..area }, canvas.line("HOLD", Tone::Quiet).centered());
    if let Some(kind) = card.view.hold.filter(|_| !card.is_hidden) {
        let ink = if card.view.hold_used || card.is_out() { Ink::Spent } else { Ink::Piece(kind) };
        draw_piece(canvas, Position::new(area.x, top + scale / 2), scale, kind, ink);
    }

    let clear =
        card.clear_names().into_iter().map(|(text, tone)| canvas.line(text, tone).centered()).collect();
    canvas.lines(Rect { y: top + 1 + scale + scale / 2, height: 5, ..area }, clear);

    let (stats, played) = card.figures();
    let mut figures = card.solo.map_or_else(Vec::new, |rules| solo_figures(canvas, &rules, card));
    let figure = |value: String, unit: &str| {
        Line::from(vec![canvas.span(value, Tone::Strong), canvas.span(unit, Tone::Quiet)])
    };
    figures.push(figure(words::pieces_per_second(stats.pieces, played), " pps"));
    if card.solo.is_none() {
        figures.push(figure(words::attack_per_minute(&stats, played), " apm"));
    }
    figures.push(match card.solo.map(|rules| rules.goal) {
        Some(Goal::Until(end)) => figure(words::minutes(end.back(played.0) + 59), ""),
        _ => figure(words::minutes(played), ""),
    });
    let height = figures.len() as u16;
    let figures = figures.into_iter().map(Line::right_aligned).collect();
    canvas.lines(Rect { y: area.bottom() - 1 - height, height, ..area }, figures);
}

pub(super) fn draw_right(canvas: &mut Canvas<'_>, area: Rect, scale: u16, card: &BoardCard<'_>) {
    let top = area.y + scale / 2;
    canvas.write(Rect { y: top, ..area }, canvas.line("NEXT", Tone::Quiet).centered());
    if card.is_hidden {
        return;
    }
    for (index, &kind) in (0..).zip(card.view.previews.iter()) {
        let corner = Position::new(area.x, top + scale / 2 + index * (scale + scale.div_ceil(2)));
        draw_piece(canvas, corner, scale, kind, if card.is_out() { Ink::Spent } else { Ink::Piece(kind) });
    }

    let line =
        |(text, tone): Phrase| canvas.line(words::shortened(&text, area.width.into()), tone).centered();
    let notes: Vec<_> = card.warnings().into_iter().map(line).collect();
    let height = notes.len() as u16;
    canvas.lines(Rect { y: area.bottom() - 1 - height, height, ..area }, notes);
}

/// Draws a piece in a space of four cells by two.
fn draw_piece(canvas: &mut Canvas<'_>, corner: Position, scale: u16, kind: Kind, ink: Ink) {
    let spawned = Piece::spawned(kind);
    let cells = spawned.cells().map(|(x, y)| ((x - spawned.x) as u16, (y - 20) as u16));
    let columns = 1 + cells.iter().fold(0, |widest, cell| cell.0.max(widest));
    let corner = Position { x: corner.x + (4 - columns) * scale / 2, ..corner };
    Grid { corner, columns, rows: 2, scale, ground: Ink::Blank }
        .paint(canvas, |x, y| if cells.contains(&(x, y)) { ink } else { Ink::Blank });
}

fn solo_figures(canvas: &Canvas<'_>, rules: &Rules, card: &BoardCard<'_>) -> Vec<Line<'static>> {
    let stats = &card.view.stats;
    let lines = match rules.goal {
        Goal::Lines(goal) => format!("{}/{goal}", stats.lines),
        _ => stats.lines.to_string(),
    };
    let to_dig =
        rows_to_dig(rules.goal, stats, card.garbage_rows() as u32).map(|rows| ("TO DIG", rows.to_string()));
    let figures = [
        ("SCORE", stats.score.to_string()),
        ("LEVEL", rules.level(stats.lines).to_string()),
        ("LINES", lines),
    ];
    let pair = |(label, value)| [canvas.line(label, Tone::Quiet), canvas.line(value, Tone::Strong)];
    figures.into_iter().chain(to_dig).flat_map(pair).chain([Line::default()]).collect()
}
