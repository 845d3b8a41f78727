//! What stands beside a well: hold, the last clear, the score and pace on the left, the queue on the right.

use linefeud_client_logic::private::Phrase;
use linefeud_core::private::rows_to_dig;
use linefeud_core::{Goal, Kind, Piece, Rules};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::text::Line;

use super::canvas::Canvas;
use super::grid::Grid;
use super::ink::Ink;
use super::large_type::LargeText;
use super::{BoardCard, Tone, words};

/// The queue has space for so many pieces, each in three rows of cells.
const QUEUE: u16 = linefeud_core::MAX_PREVIEWS as u16;

pub(super) fn draw_left(canvas: &mut Canvas<'_>, area: Rect, scale: u16, card: &BoardCard<'_>) {
    let top = area.y + scale / 2;
    canvas.write(Rect { y: top, ..area }, canvas.line("HOLD", Tone::Quiet).centered());
    let held = card.view.hold.filter(|_| !card.is_hidden);
    let ink = |kind| if card.view.hold_used || card.is_out() { Ink::Spent } else { Ink::Piece(kind) };
    draw_pieces(canvas, Rect { y: top + scale.div_ceil(2), ..area }, scale, held.as_slice(), ink);

    let figures = figures(canvas, scale, card);
    let height = figures.len() as u16;
    canvas.lines(
        Rect { y: area.bottom() - height, height, ..area },
        figures.into_iter().map(Line::right_aligned).collect(),
    );

    let y = top + 1 + scale + scale / 2;
    let between = Rect { y, height: (area.bottom() - height).saturating_sub(y), ..area };
    draw_phrases(canvas, between, scale, card.clear_names(), false);
    // A small board has its wins in its floor.
    if let Some(wins) = card.wins.filter(|_| scale > 2) {
        let score = vec![
            ("WINS".to_owned(), Tone::Quiet),
            (wins.to_string(), card.name_tone()),
            (String::new(), Tone::Quiet),
        ];
        draw_phrases(canvas, between, scale + 2, score, true);
    }
}

pub(super) fn draw_right(canvas: &mut Canvas<'_>, area: Rect, scale: u16, card: &BoardCard<'_>) {
    let top = area.y + scale / 2;
    canvas.write(Rect { y: top, ..area }, canvas.line("NEXT", Tone::Quiet).centered());
    if card.is_hidden {
        return;
    }
    let queue = Rect { y: top + scale.div_ceil(2), ..area };
    draw_pieces(canvas, queue, scale, &card.view.previews, |kind| {
        if card.is_out() { Ink::Spent } else { Ink::Piece(kind) }
    });
    let y = queue.y + ((3 * QUEUE - 1) * scale).div_ceil(2);
    draw_phrases(canvas, Rect { y, height: area.bottom() - y, ..area }, scale, card.warnings(), true);
}

/// Draws pieces one below the other, from the top of `area`, each in the middle of its row.
fn draw_pieces(canvas: &mut Canvas<'_>, area: Rect, scale: u16, kinds: &[Kind], ink: impl Fn(Kind) -> Ink) {
    for (index, &kind) in (0..).zip(kinds) {
        let spawned = Piece::spawned(kind);
        let cells = spawned.cells().map(|(x, y)| ((x - spawned.x) as u16, (y - 20) as u16));
        let columns = 1 + cells.iter().fold(0, |widest, cell| cell.0.max(widest));
        // A piece that would start in the middle of a line starts with its blank row, which starts on one.
        let blank_rows = u16::from(3 * index * scale % 2 == 1);
        let corner = Position::new(
            area.x + (area.width - columns * scale) / 2,
            area.y + (3 * index - blank_rows) * scale / 2,
        );
        Grid { corner, columns, rows: 2 + blank_rows, scale, ground: Ink::Blank }
            .paint(canvas, |x, y| if cells.contains(&(x, y)) { ink(kind) } else { Ink::Blank });
    }
}

/// Writes a phrase in each row, from the top of `area` or up from its bottom. Beside a large board a number is
/// in large type.
fn draw_phrases(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    scale: u16,
    mut phrases: Vec<Phrase>,
    is_at_the_bottom: bool,
) {
    if is_at_the_bottom {
        phrases.reverse();
    }
    for (text, tone) in phrases {
        let is_large = scale > 2 && text.parse::<u32>().is_ok();
        let large = is_large
            .then(|| (area.width, area.height.min(2 * scale - 3)))
            .and_then(|size| LargeText::fitting(canvas, &text, size));
        let height = large.as_ref().map_or(1, LargeText::height);
        let Some(rest) = area.height.checked_sub(height) else { return };
        let place = Rect { y: if is_at_the_bottom { area.y + rest } else { area.y }, height, ..area };
        match large {
            Some(large) => large.draw(canvas, place, canvas.theme.colour(tone)),
            None => {
                canvas.write(place, canvas.line(words::shortened(&text, area.width.into()), tone).centered())
            }
        }
        area = Rect { y: if is_at_the_bottom { area.y } else { place.bottom() }, height: rest, ..area };
    }
}

fn figures(canvas: &Canvas<'_>, scale: u16, card: &BoardCard<'_>) -> Vec<Line<'static>> {
    let figure = |value: String, unit: &str| {
        Line::from(vec![canvas.span(value, Tone::Strong), canvas.span(unit, Tone::Quiet)])
    };
    let (stats, played) = card.figures();
    let mut lines = Vec::new();
    for (label, unit, value) in card.solo.map_or_else(Vec::new, |rules| solo_figures(&rules, card)) {
        // Half blocks leave no rows for labels.
        lines.extend((scale > 1).then(|| canvas.line(label, Tone::Quiet)));
        let unit = if scale > 1 || value.len() + unit.len() > 8 { "" } else { unit };
        lines.push(figure(value, unit));
    }
    lines.extend((card.solo.is_some() && scale > 1).then(Line::default));
    lines.push(figure(words::pieces_per_second(stats.pieces, played), " pps"));
    lines.extend(card.solo.is_none().then(|| figure(words::attack_per_minute(&stats, played), " apm")));
    lines.push(match card.solo.map(|rules| rules.goal) {
        Some(Goal::Until(end)) => figure(words::minutes(end.back(played.0) + 59), ""),
        _ => figure(words::minutes(played), ""),
    });
    lines
}

/// Each figure comes after its label and its unit.
fn solo_figures(rules: &Rules, card: &BoardCard<'_>) -> Vec<(&'static str, &'static str, String)> {
    let stats = &card.view.stats;
    let lines = match rules.goal {
        Goal::Lines(goal) => format!("{}/{goal}", stats.lines),
        _ => stats.lines.to_string(),
    };
    let to_dig = rows_to_dig(rules.goal, stats, card.garbage_rows() as u32)
        .map(|rows| ("TO DIG", " dig", rows.to_string()));
    let figures = [
        ("SCORE", " pts", stats.score.to_string()),
        ("LEVEL", " lvl", rules.level(stats.lines).to_string()),
        ("LINES", " ln", lines),
    ];
    figures.into_iter().chain(to_dig).collect()
}
