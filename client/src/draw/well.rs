//! A board between its walls, with the garbage meter and the player's name.

use linefeud_core::{Cell, WIDTH};
use linefeud_protocol::Share;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::BoardCard;
use super::Tone;
use super::canvas::Canvas;
use super::grid::{Grid, paint_dots};
use super::ink::{Ink, Inks, SHOWN_ROWS};
use super::own_well::{self, OwnWell};
use super::words;

const FIELD_ROWS: u16 = 20;

/// The digits 1 to 3, four cells wide and five high, from the top.
const DIGITS: [[u8; 5]; 3] = [[6, 14, 6, 6, 15], [15, 1, 15, 8, 15], [15, 1, 7, 1, 15]];
const DIGIT_CORNER: (usize, usize) = (3, 14);

/// Draws a well. Scale 0 is Braille, and scales below 2 leave out the rows above the field.
pub(super) fn draw_well(canvas: &mut Canvas<'_>, area: Rect, scale: u16, card: &BoardCard<'_>) {
    let inks = inks(card);
    let ink = |x: u16, y: u16| inks[usize::from(y)][usize::from(x)];
    let rows = if scale < 2 { FIELD_ROWS } else { SHOWN_ROWS };
    let (corner, size) = (Position::new(area.x + 1, area.y), (WIDTH as u16, rows));
    if scale == 0 {
        paint_dots(canvas, corner, size, ink);
    } else {
        grid(corner, rows, scale).paint(canvas, ink);
        if card.is_mine && rows == SHOWN_ROWS {
            canvas.own_well = Some(OwnWell { corner, scale, inks, piece: own_well::piece(&card.view) });
        }
    }

    let lines = area.height - 1;
    for line in 0..lines {
        let row = u32::from(line * rows / lines);
        if row < FIELD_ROWS.into() {
            draw_walls(canvas, area, area.y + lines - 1 - line, row, card);
        }
    }
    if card.is_hidden && scale >= 2 {
        canvas.write(Rect { y: area.y + lines / 2, ..area }, canvas.line("PAUSED", Tone::Warning).centered());
    }
    if card.has_won && scale >= 2 {
        // The banner goes above the field, where it hides nothing of the stack.
        let banner = canvas.line(format!("{:^1$}", "★ WINNER ★", area.width.into()), Tone::Good);
        canvas.write(Rect { y: area.y + scale - 1, ..area }, banner.patch_style(Modifier::REVERSED));
    }
    draw_floor(canvas, Rect { y: area.y + lines, ..area }, card);
}

pub(super) fn grid(corner: Position, rows: u16, scale: u16) -> Grid {
    Grid { corner, columns: WIDTH as u16, rows, scale, ground: Ink::Empty }
}

pub(super) fn inks(card: &BoardCard<'_>) -> Inks {
    let mut inks: Inks =
        std::array::from_fn(|y| [if y < FIELD_ROWS.into() { Ink::Empty } else { Ink::Blank }; WIDTH]);
    if card.is_hidden {
        return [[Ink::Blank; WIDTH]; SHOWN_ROWS as usize];
    }
    // The countdown goes in first, so that it never covers a cell.
    if let Some(digit) = card.countdown.and_then(|seconds| DIGITS.get(seconds.wrapping_sub(1) as usize)) {
        for (down, bits) in digit.iter().enumerate() {
            for right in (0..4).filter(|right| bits << right & 8 != 0) {
                inks[DIGIT_CORNER.1 - down][DIGIT_CORNER.0 + right] = Ink::Watermark;
            }
        }
    }
    for (inks, row) in inks.iter_mut().zip(card.view.rows.iter()) {
        for (ink, cell) in inks.iter_mut().zip(row) {
            *ink = match cell {
                Cell::Empty => *ink,
                _ if card.is_out() => Ink::Spent,
                Cell::Garbage => Ink::Garbage,
                Cell::Piece(kind) => Ink::Piece(kind),
            };
        }
    }
    if let Some(shape) = card.view.falling {
        let cells = shape.ghost.map(|cell| (cell, Ink::Ghost(shape.kind)));
        for ((x, y), ink) in cells.into_iter().chain(shape.cells.map(|cell| (cell, Ink::Piece(shape.kind)))) {
            if let Some(cell) = inks.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
                *cell = ink;
            }
        }
    }
    inks
}

fn draw_walls(canvas: &mut Canvas<'_>, area: Rect, y: u16, row: u32, card: &BoardCard<'_>) {
    let glyph = |fancy, ascii| if canvas.theme.is_ascii { ascii } else { fancy };
    let is_live = card.is_live();
    let is_flashing = card.flash().is_some_and(|(rows, _)| rows >> row & 1 == 1);
    let right = match card.frame_tone() {
        _ if is_flashing => (glyph('█', '*'), Tone::Strong),
        Tone::Bad => (glyph('┃', '!'), Tone::Bad),
        tone => ('│', tone),
    };
    let left = if is_live && row < card.view.garbage_due {
        (glyph('█', '@'), Tone::Bad)
    } else if is_live && row < card.incoming() {
        (glyph('▐', '+'), Tone::Warning)
    } else {
        right
    };
    for (x, (glyph, tone)) in [(area.x, left), (area.right() - 1, right)] {
        canvas.put(x, y, glyph, canvas.theme.style(tone));
    }
}

/// Draws the floor, with the name in it and what most needs saying about the player. Its corners mark the
/// viewer's target, allies and attackers.
fn draw_floor(canvas: &mut Canvas<'_>, area: Rect, card: &BoardCard<'_>) {
    let inside = usize::from(area.width) - 2;
    canvas.write(area, canvas.line(format!("└{}┘", "─".repeat(inside)), card.frame_tone()));
    let share = (card.share != Share::FULL).then(|| format!("{}%", card.share.0));
    let (note, note_tone) = card.fate().unwrap_or_else(|| {
        let wins = card.wins.filter(|_| inside >= 20 || share.is_none()).map(|wins| format!("★ {wins}"));
        (wins.into_iter().chain(share).collect::<Vec<_>>().join(" "), Tone::Quiet)
    });
    let name_tone = card.name_tone();
    let room_for_name = inside.saturating_sub(note.width() + 1);
    let plate = if inside >= 20 && !note.is_empty() {
        let name = words::shortened(card.name, room_for_name - 2);
        Line::from(vec![canvas.span(format!(" {name} "), name_tone), canvas.span(note + " ", note_tone)])
    } else if !note.is_empty()
        && (card.name.width() <= room_for_name
            || room_for_name >= 4 && (note_tone != Tone::Quiet || card.share != Share::FULL))
    {
        Line::from(vec![
            canvas.span(words::shortened(card.name, room_for_name) + " ", name_tone),
            canvas.span(note, note_tone),
        ])
    } else if note_tone == Tone::Quiet {
        let name = words::shortened(card.name, inside);
        canvas.line(if name.width() + 2 <= inside { format!(" {name} ") } else { name }, name_tone)
    } else {
        canvas.line(words::shortened(card.name, inside), note_tone)
    };
    canvas.write(area, plate.centered());

    let marks = [
        (card.is_target, area.x, '►', Tone::Warning),
        (card.is_ally, area.x, '=', Tone::Good),
        (card.is_attacker, area.right() - 1, '!', Tone::Bad),
    ];
    for (_, x, mark, tone) in marks.into_iter().filter(|mark| mark.0) {
        canvas.put(x, area.y, mark, canvas.theme.style(tone));
    }
}
