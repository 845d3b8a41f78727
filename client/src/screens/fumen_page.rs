//! Shows a fumen that has been copied.

use ratatui_core::layout::Rect;
use ratatui_core::text::Line;

use crate::draw::{Canvas, Tone};

/// Draws a fumen without a frame, so that selecting it with the mouse takes nothing else.
pub(super) fn draw_fumen(canvas: &mut Canvas<'_>, fumen: &str) {
    let area = canvas.body();
    let about = "This fumen is on your clipboard, if the terminal allows that. Paste it into a fumen editor.";
    let mut lines = canvas.wrapped(about, Tone::Plain, area.width);
    lines.push(Line::default());
    let rows = fumen.as_bytes().chunks(area.width.into());
    lines.extend(rows.map(|row| canvas.line(String::from_utf8_lossy(row), Tone::Accent)));
    canvas.lines(Rect { y: 2, height: area.height - 2, ..area }, lines);
}
