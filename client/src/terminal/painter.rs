//! Writes the cells that changed, in one write.

use std::io::{self, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// A larger window is drawn in its top left corner.
const MAX_SIZE: (u16, u16) = (600, 200);

#[derive(Default)]
pub(super) struct Painter {
    shown: Buffer,
    next: Buffer,
    bytes: Vec<u8>,
}

impl Painter {
    /// Forgets what the terminal shows, so that the next frame draws everything.
    pub(super) fn reset(&mut self, (columns, rows): (u16, u16)) -> io::Result<()> {
        self.shown = Buffer::empty(Rect::new(0, 0, columns.min(MAX_SIZE.0), rows.min(MAX_SIZE.1)));
        self.next = self.shown.clone();
        queue!(self.bytes, Clear(ClearType::All))
    }

    pub(super) fn ring_bell(&mut self) {
        self.bytes.push(0x07);
    }

    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        queue!(self.bytes, CopyToClipboard::to_clipboard_from(text))
    }

    pub(super) fn paint(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.next.reset();
        draw(&mut self.next);
        let changes = self.shown.diff(&self.next);
        if changes.is_empty() && self.bytes.is_empty() {
            return Ok(());
        }
        let mut frame = Vec::with_capacity(1024);
        queue!(frame, BeginSynchronizedUpdate)?;
        frame.append(&mut self.bytes);
        CrosstermBackend::new(&mut frame).draw(changes.into_iter())?;
        queue!(frame, EndSynchronizedUpdate)?;
        std::mem::swap(&mut self.shown, &mut self.next);

        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}
