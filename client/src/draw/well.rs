//! A board between its walls, with the garbage meter.

use std::ops::Range;

use linefeud_core::{Cell, WIDTH};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Modifier;

use super::canvas::Canvas;
use super::effects::Effects;
use super::grid::{Cells, Grid, paint_quarters};
use super::ink::{FIELD_ROWS, Ink, Inks, SHOWN_ROWS};
use super::own_well::{self, OwnWell};
use super::{BoardCard, Tone};

/// The digits 1 to 3, four cells wide and five high, from the top.
const DIGITS: [[u8; 5]; 3] = [[6, 14, 6, 6, 15], [15, 1, 15, 8, 15], [15, 1, 7, 1, 15]];
const DIGIT_CORNER: (usize, usize) = (3, 14);

/// Draws so many rows of a well, at that size.
pub(super) fn draw_well(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (cells, rows): (Cells, u16),
    card: &BoardCard<'_>,
) {
    let (inks, inside) = (inks(card), Rect { x: area.x + 1, width: area.width - 2, ..area });
    let ink = |x: u16, y: u16| inks[usize::from(y)][usize::from(x)];
    if let Cells::Scaled(scale) = cells {
        let (effects, corner) = (Effects::of(card, &canvas.theme), inside.as_position());
        grid(corner, rows, scale).paint_glowing(canvas, |x, y| (ink(x, y), effects.at(x, y)));
        if card.is_mine && rows == SHOWN_ROWS {
            canvas.own_well = Some(OwnWell { corner, scale, inks, piece: own_well::piece(&card.view) });
        }
    } else {
        paint_quarters(canvas, inside, rows, ink);
    }

    for line in 0..area.height {
        let [row, next_row] = [line, line + 1].map(|line| u32::from(line * rows / area.height));
        if row < FIELD_ROWS.into() {
            draw_walls(canvas, area, area.bottom() - 1 - line, row..next_row, card);
        }
    }
    if card.is_hidden && rows == SHOWN_ROWS {
        canvas.write(
            Rect { y: area.y + area.height / 2, ..area },
            canvas.line("PAUSED", Tone::Warning).centered(),
        );
    }
    if card.has_won && rows == SHOWN_ROWS {
        // The banner goes above the field, where it hides nothing of the stack.
        let banner = canvas.line(format!("{:^1$}", "★ WINNER ★", area.width.into()), Tone::Good);
        let y = area.y + cells.size(SHOWN_ROWS - FIELD_ROWS).1 - 1;
        canvas.write(Rect { y, ..area }, banner.patch_style(Modifier::REVERSED));
    }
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
                inks[DIGIT_CORNER.1 - down][DIGIT_CORNER.0 + right] = Ink::Countdown;
            }
        }
    }
    for (y, (inks, row)) in inks.iter_mut().zip(card.view.rows.iter()).enumerate() {
        for (ink, cell) in inks.iter_mut().zip(row) {
            *ink = match cell {
                Cell::Empty => *ink,
                _ if card.is_out() => Ink::Spent,
                Cell::Garbage => Ink::Garbage { is_dark: y % 2 == 1 },
                Cell::Piece(kind) => Ink::Locked(kind),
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

/// Draws one line of both walls. `rows` are those of the well whose top is in that line, so in a large well a
/// line may have none. The left wall is the meter, and takes no other colour, so that it can always be read.
fn draw_walls(canvas: &mut Canvas<'_>, area: Rect, y: u16, rows: Range<u32>, card: &BoardCard<'_>) {
    let glyph = |fancy, ascii| if canvas.theme.is_ascii { ascii } else { fancy };
    let is_flashing = card.flash().is_some_and(|(cleared, _)| {
        (rows.start..rows.end.max(rows.start + 1)).any(|row| cleared >> row & 1 == 1)
    });
    let flash = (glyph('█', '*'), Tone::Strong);
    let right = match card.frame_tone() {
        _ if is_flashing => flash,
        Tone::Bad => (glyph('┃', '!'), Tone::Bad),
        tone => ('│', tone),
    };
    // Each row of the meter has a seam, or is half a line, so that the rows can be counted.
    let bar = |lines: u32| match rows.len() {
        0 => '█',
        1 => '▇',
        _ => {
            if lines <= rows.start + rows.len() as u32 / 2 {
                '▄'
            } else {
                '█'
            }
        }
    };
    let left = if card.is_live() && rows.start < card.view.garbage_due {
        (glyph(bar(card.incoming()), '@'), Tone::Bad)
    } else if card.is_live() && rows.start < card.incoming() {
        (glyph(bar(card.incoming()), '+'), Tone::Warning)
    } else if is_flashing {
        flash
    } else {
        ('│', if matches!(right.1, Tone::Bad | Tone::Warning) { Tone::Frame } else { right.1 })
    };
    for (x, (glyph, tone)) in [(area.x, left), (area.right() - 1, right)] {
        canvas.put(x, y, glyph, canvas.theme.style(tone));
    }
}
