//! Writes cells in few bytes. A colour costs more than a jump, so cells that look alike go together.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, Colors, SetAttribute, SetColors};
use ratatui_core::buffer::Cell;
use ratatui_core::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, Attribute); 2] =
    [(Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)];
/// Moves the cursor down a row and back two columns: from one cell of a piece to the one below it.
const CELL_BELOW: &[u8] = b"\x1b[B\x08\x08";

/// The colours and attributes that the terminal writes with, which last from frame to frame.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pen {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl Pen {
    pub(super) fn reset(&mut self, out: &mut impl Write) -> io::Result<()> {
        *self = Self::default();
        queue!(out, SetAttribute(Attribute::Reset))
    }

    pub(super) fn write(
        &mut self,
        mut cells: Vec<(u16, u16, Cell)>,
        columns: u16,
        out: &mut impl Write,
    ) -> io::Result<()> {
        // Wide glyphs overlap their neighbours, so their order matters.
        if cells.iter().all(|(_, _, cell)| cell.symbol().width() == 1) {
            // Sorted by glyph, a piece comes between a blank and its ghost, and shares a colour with each.
            cells.sort_by(|a, b| a.2.symbol().cmp(b.2.symbol()));
            let mut pens = vec![*self];
            cells.sort_by_cached_key(|(x, y, cell)| {
                let turn = pens.iter().position(|&pen| pen == Self::of(cell)).unwrap_or(pens.len());
                pens.extend((turn == pens.len()).then(|| Self::of(cell)));
                (turn, *y, *x)
            });
        }
        let mut cursor = None;
        for (x, y, cell) in cells {
            match cursor {
                Some(at) if at == (x, y) => {}
                Some((column, row)) if (column, row + 1) == (x + 2, y) => out.write_all(CELL_BELOW)?,
                _ => queue!(out, MoveTo(x, y))?,
            }
            self.change_to(Self::of(&cell), out)?;
            out.write_all(cell.symbol().as_bytes())?;
            // Terminals differ on where the cursor is after a wide glyph, and after the last column.
            cursor = (cell.symbol().width() == 1 && x + 1 < columns).then_some((x + 1, y));
        }
        Ok(())
    }

    fn of(cell: &Cell) -> Self {
        Self { foreground: cell.fg, background: cell.bg, modifier: cell.modifier }
    }

    fn change_to(&mut self, wanted: Self, out: &mut impl Write) -> io::Result<()> {
        if !wanted.modifier.contains(self.modifier) {
            self.reset(out)?;
        }
        for (modifier, attribute) in ATTRIBUTES {
            if (wanted.modifier - self.modifier).contains(modifier) {
                queue!(out, SetAttribute(attribute))?;
            }
        }
        let [foreground, background] =
            [(self.foreground, wanted.foreground), (self.background, wanted.background)]
                .map(|(old, new)| (old != new).then(|| terminal_colour(new)));
        *self = wanted;
        queue!(out, SetColors(Colors { foreground, background }))
    }
}

/// The two crates give the same sixteen colours different names.
fn terminal_colour(colour: Color) -> crossterm::style::Color {
    use crossterm::style::Color as Terminal;
    match colour {
        Color::Reset => Terminal::Reset,
        Color::Black => Terminal::Black,
        Color::Red => Terminal::DarkRed,
        Color::Green => Terminal::DarkGreen,
        Color::Yellow => Terminal::DarkYellow,
        Color::Blue => Terminal::DarkBlue,
        Color::Magenta => Terminal::DarkMagenta,
        Color::Cyan => Terminal::DarkCyan,
        Color::Gray => Terminal::Grey,
        Color::DarkGray => Terminal::DarkGrey,
        Color::LightRed => Terminal::Red,
        Color::LightGreen => Terminal::Green,
        Color::LightYellow => Terminal::Yellow,
        Color::LightBlue => Terminal::Blue,
        Color::LightMagenta => Terminal::Magenta,
        Color::LightCyan => Terminal::Cyan,
        Color::White => Terminal::White,
        Color::Indexed(index) => Terminal::AnsiValue(index),
        Color::Rgb(r, g, b) => Terminal::Rgb { r, g, b },
    }
}
