//! Writes the cells that changed, in one write.

use std::io::{self, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::{Position, Rect};

use super::pen::Pen;

/// A larger window is drawn in its top left corner.
const MAX_SIZE: (u16, u16) = (600, 200);

#[derive(Default)]
pub(super) struct Painter {
    shown: Buffer,
    next: Buffer,
    pen: Pen,
    bytes: Vec<u8>,
}

impl Painter {
    /// Forgets what the terminal shows, so that the next frame draws everything.
    pub(super) fn reset(&mut self, (columns, rows): (u16, u16)) -> io::Result<()> {
        self.shown = Buffer::empty(Rect::new(0, 0, columns.min(MAX_SIZE.0), rows.min(MAX_SIZE.1)));
        self.next = self.shown.clone();
        self.pen.reset(&mut self.bytes)?;
        queue!(self.bytes, Clear(ClearType::All))
    }

    pub(super) fn area(&self) -> Rect {
        self.next.area
    }

    pub(super) fn ring_bell(&mut self) {
        self.bytes.push(0x07);
    }

    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        queue!(self.bytes, CopyToClipboard::to_clipboard_from(text))
    }

    /// Paints a frame. `draw` gets an older frame, and must set every cell.
    pub(super) fn paint(&mut self, out: &mut impl Write, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        draw(&mut self.next);
        let changes = self.changes();
        std::mem::swap(&mut self.shown, &mut self.next);
        self.write(changes, out)
    }

    /// Paints part of a frame. `draw` changes a few cells of the frame on show, and returns which.
    pub(super) fn touch_up(
        &mut self,
        out: &mut impl Write,
        draw: impl FnOnce(&mut Buffer) -> Vec<Position>,
    ) -> io::Result<()> {
        let touched = draw(&mut self.shown).into_iter();
        self.write(touched.filter_map(|at| Some((at.x, at.y, self.shown.cell(at)?.clone()))).collect(), out)
    }

    fn write(&mut self, changes: Vec<(u16, u16, Cell)>, out: &mut impl Write) -> io::Result<()> {
        if changes.is_empty() && self.bytes.is_empty() {
            return Ok(());
        }
        let mut frame = Vec::with_capacity(1024);
        queue!(frame, BeginSynchronizedUpdate)?;
        frame.append(&mut self.bytes);
        self.pen.write(changes, self.shown.area.width, &mut frame)?;
        queue!(frame, EndSynchronizedUpdate)?;
        out.write_all(&frame)?;
        out.flush()
    }

    /// Ratatui's diff measures every glyph, so it gets only the rows that differ.
    fn changes(&self) -> Vec<(u16, u16, Cell)> {
        let width = usize::from(self.next.area.width).max(1);
        let rows =
            self.next.area.rows().zip(self.shown.content.chunks(width).zip(self.next.content.chunks(width)));
        let mut changes = Vec::new();
        for (area, (shown, next)) in rows.filter(|(_, (shown, next))| shown != next) {
            let [shown, next] = [shown, next].map(|row| Buffer { area, content: row.to_vec() });
            changes.extend(shown.diff(&next).into_iter().map(|(x, y, cell)| (x, y, cell.clone())));
        }
        changes
    }
}

#[cfg(test)]
mod tests;
