//! The floor of a well, which holds the player's name and what most needs saying about them.

use linefeud_protocol::Share;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::large_type::LargeText;
use super::{BoardCard, Tone, words};

/// The rows of a plate whose name is in large type.
pub(super) const LARGE_ROWS: u16 = 3;
/// A floor with so many columns between its corners has spaces around the name.
const ROOMY: usize = 20;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, card: &BoardCard<'_>) {
    let inside = usize::from(area.width) - 2;
    if area.height < LARGE_ROWS {
        canvas.write(area, canvas.line(format!("└{}┘", "─".repeat(inside)), card.frame_tone()));
        // The smallest boards give their corners to the name.
        let columns = if inside < 10 { inside + 2 } else { inside };
        let mut plate = small_plate(canvas, card, columns);
        if plate.width() == inside + 1 {
            // One corner alone would look like a part of the name.
            plate.push_span(" ");
        }
        return canvas.write(area, plate.centered());
    }
    canvas.set_style(area, Style::new().bg(canvas.theme.plate));
    // Nobody needs to be told their own name in a solo game.
    let text = card.solo.map_or_else(|| card.name.to_owned(), |_| card.view.stats.score.to_string());
    let (marks, note) =
        (Line::from(marks(canvas, card)), note(card, false).map(|(text, tone)| canvas.line(text, tone)));
    let margin = 1 + marks.width().max(note.as_ref().map_or(0, Line::width)) as u16;
    let middle = Rect { x: area.x + 1, y: area.y + 1, width: inside as u16, height: 1 };
    match LargeText::fitting(canvas, &text, (area.width - 2 * margin, LARGE_ROWS)) {
        Some(large) => {
            large.draw(canvas, area, canvas.theme.colour(card.name_tone()));
            canvas.write(middle, marks);
            note.into_iter().for_each(|note| canvas.write(middle, note.right_aligned()));
        }
        None => canvas.write(middle, small_plate(canvas, card, inside).centered()),
    }
}

/// The marks, the name and the note, in at most so many columns. A note that only counts wins gives way first.
fn small_plate(canvas: &Canvas<'_>, card: &BoardCard<'_>, columns: usize) -> Line<'static> {
    let marks = marks(canvas, card);
    let columns = columns - marks.len() - if columns >= ROOMY { 2 } else { 0 };
    let note = note(card, columns + 2 + marks.len() >= ROOMY || card.share == Share::FULL);
    let is_weighty = note.as_ref().is_some_and(|(_, tone)| *tone != Tone::Quiet) || card.share != Share::FULL;
    let fits = |(text, _): &(String, Tone)| {
        let least = if is_weighty || columns + 2 + marks.len() >= ROOMY {
            card.name.width().min(4)
        } else {
            card.name.width()
        };
        least + 1 + text.width() <= columns
    };
    // A fate that does not fit still colours the name.
    let tone = note
        .as_ref()
        .filter(|note| !fits(note) && note.1 != Tone::Quiet)
        .map_or(card.name_tone(), |note| note.1);
    let note = note.filter(fits).map(|(text, tone)| canvas.span(format!(" {text}"), tone));
    let name = canvas.span(words::shortened(card.name, columns - note.as_ref().map_or(0, Span::width)), tone);
    let has_space = columns + 2 + marks.len() >= ROOMY
        || name.width() + note.as_ref().map_or(0, Span::width) + 2 <= columns;
    let space = has_space.then(|| Span::from(" "));
    space.clone().into_iter().chain(marks).chain([name]).chain(note).chain(space).collect()
}

/// The marks of the viewer's target, allies and attackers. They lead the name, so that none can be taken for
/// a neighbour's.
fn marks(canvas: &Canvas<'_>, card: &BoardCard<'_>) -> Vec<Span<'static>> {
    let marks = [
        (card.is_target, "►", Tone::Warning),
        (card.is_ally, "=", Tone::Good),
        (card.is_attacker, "!", Tone::Bad),
    ];
    marks.into_iter().filter(|mark| mark.0).map(|(_, mark, tone)| canvas.span(mark, tone)).collect()
}

/// The player's fate, or else their wins and their attack share.
fn note(card: &BoardCard<'_>, has_wins: bool) -> Option<(String, Tone)> {
    let share = (card.share != Share::FULL).then(|| format!("{}%", card.share.0));
    let wins = card.wins.filter(|_| has_wins).map(|wins| format!("★ {wins}"));
    let figures = wins.into_iter().chain(share).reduce(|wins, share| format!("{wins} {share}"));
    card.fate().or(figures.map(|figures| (figures, Tone::Quiet)))
}
