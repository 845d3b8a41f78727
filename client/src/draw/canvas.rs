//! A screen's worth of cells. Whatever falls outside it is left out, so any size is safe.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::{Alignment, Margin, Position, Rect};
use ratatui_core::style::{Modifier, Style};
use ratatui_core::text::{Line, Span};
use ratatui_core::widgets::Widget;

use super::Tone;
use super::own_well::OwnWell;
use super::theme::Theme;
use super::words;

/// The smallest window holds a board in half blocks, and a panel beside it.
const MIN_SIZE: (u16, u16) = (56, 15);

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(crate) theme: Theme,
    /// The player's own well, if it has been drawn and nothing has covered it since.
    pub(super) own_well: Option<OwnWell>,
}

impl<'a> Canvas<'a> {
    pub(super) fn over(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { buffer, theme, own_well: None }
    }

    /// Draws a screen, or says that the window is too small for one.
    pub(crate) fn fill(
        buffer: &mut Buffer,
        theme: Theme,
        draw: impl FnOnce(&mut Canvas<'_>),
    ) -> Option<OwnWell> {
        let area = buffer.area;
        let mut canvas = Canvas::over(buffer, theme);
        canvas.clear(area);
        if Self::fits(area.width, area.height) {
            draw(&mut canvas);
        } else {
            let (columns, rows) = MIN_SIZE;
            let text = format!(
                "Window too small: it needs {columns}x{rows}, and 80x24 for full size. It is {}x{}.",
                area.width, area.height
            );
            let lines = canvas.wrapped(&text, Tone::Warning, area.width);
            canvas.lines(area, lines);
        }
        if theme.is_ascii {
            canvas.reduce_to_ascii();
        }
        canvas.own_well
    }

    pub(crate) fn fits(columns: u16, rows: u16) -> bool {
        columns >= MIN_SIZE.0 && rows >= MIN_SIZE.1
    }

    /// The whole window except its status line.
    pub(crate) fn body(&self) -> Rect {
        Self::body_of(self.buffer.area)
    }

    /// The body without its first and last column, so that nothing that is drawn there touches the window's edge.
    pub(crate) fn stage(&self) -> Rect {
        self.body().inner(Margin::new(1, 0))
    }

    pub(crate) fn body_of(window: Rect) -> Rect {
        Rect { height: window.height.saturating_sub(1), ..window }
    }

    pub(crate) fn span(&self, text: impl Into<String>, tone: Tone) -> Span<'static> {
        Span::styled(text.into(), self.theme.style(tone))
    }

    pub(crate) fn line(&self, text: impl Into<String>, tone: Tone) -> Line<'static> {
        self.span(text, tone).into()
    }

    /// A row of a list, marked if the cursor is on it.
    pub(crate) fn item(&self, text: &str, is_chosen: bool) -> Span<'static> {
        if is_chosen {
            self.span(format!("> {text} "), Tone::Accent).patch_style(Modifier::REVERSED)
        } else {
            self.span(format!("  {text} "), Tone::Plain)
        }
    }

    pub(crate) fn wrapped(&self, text: &str, tone: Tone, width: u16) -> Vec<Line<'static>> {
        words::wrapped(text, width).into_iter().map(|line| self.line(line, tone)).collect()
    }

    pub(crate) fn lines(&mut self, area: Rect, lines: Vec<Line<'_>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.write(row, line));
    }

    /// Writes one line in the top row of `area`.
    pub(crate) fn write(&mut self, area: Rect, line: Line<'_>) {
        line.render(Rect { height: 1, ..area }.intersection(self.buffer.area), self.buffer);
    }

    pub(super) fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(Position { x, y }) {
            cell.set_char(glyph).set_style(style);
        }
    }

    pub(super) fn set_style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Writes the bottom line. The right part is left out if both do not fit.
    pub(crate) fn status(&mut self, left: Line<'_>, right: &str) {
        let area =
            Rect { x: 1, y: self.body().height, width: self.body().width.saturating_sub(2), height: 1 };
        let right = self.line(right, Tone::Quiet);
        if left.width() + right.width() < area.width.into() {
            self.write(area, right.right_aligned());
        }
        self.write(area, left);
    }

    /// Draws a framed box around `lines`, over whatever is in `area`.
    pub(crate) fn panel(&mut self, area: Rect, alignment: Alignment, title: &str, lines: Vec<Line<'_>>) {
        let title = self.line(format!(" {title} "), Tone::Strong);
        let width = lines.iter().chain([&title]).map(Line::width).max().unwrap_or(0) as u16;
        let rows = lines.len() as u16;
        let padding = if rows + 4 <= area.height { 1 } else { 0 };
        let mut frame = centred(area, width + 4, rows + 2 + 2 * padding);
        if alignment == Alignment::Right {
            frame.x = area.right() - frame.width;
        }
        self.clear(frame);
        self.outline(frame);
        self.write(frame.inner(Margin::new(1, 0)), title);
        self.lines(frame.inner(Margin::new(2, 1 + padding)), lines);
    }

    fn outline(&mut self, frame: Rect) {
        let style = self.theme.style(Tone::Frame);
        for Position { x, y } in frame.positions() {
            let (is_left, is_right) = (x == frame.left(), x + 1 == frame.right());
            let glyph = match (y == frame.top(), y + 1 == frame.bottom()) {
                (true, _) if is_left => '╭',
                (true, _) if is_right => '╮',
                (_, true) if is_left => '╰',
                (_, true) if is_right => '╯',
                (true, _) | (_, true) => '─',
                _ if is_left || is_right => '│',
                _ => continue,
            };
            self.put(x, y, glyph, style);
        }
    }

    pub(crate) fn dialog(&mut self, title: &str, lines: Vec<Line<'_>>) {
        self.panel(self.body(), Alignment::Center, title, lines);
    }

    pub(crate) fn clear(&mut self, area: Rect) {
        self.own_well = None;
        let mut blank = Cell::EMPTY;
        blank.set_style(self.theme.style(Tone::Plain).bg(self.theme.background));
        for row in area.intersection(self.buffer.area).rows().filter(|row| !row.is_empty()) {
            let start = self.buffer.index_of(row.x, row.y);
            self.buffer.content[start..][..row.width.into()].fill(blank.clone());
        }
    }

    /// Replaces the game's own ornaments. Players' names stay as they are.
    fn reduce_to_ascii(&mut self) {
        for cell in &mut self.buffer.content {
            let plain = match cell.symbol() {
                "│" => '|',
                "─" | "·" | "–" => '-',
                "╭" | "╮" | "╰" | "╯" | "└" | "┘" | "┐" | "┴" | "┬" => '+',
                "…" => '~',
                "★" | "•" => '*',
                "▁" | "▂" => '_',
                "▃" | "▄" => 'o',
                "▅" | "▆" | "▇" | "█" => '#',
                "━" => '=',
                "►" => '>',
                _ => continue,
            };
            cell.set_char(plain);
        }
    }
}

/// A rectangle in the middle of `area`, as large as asked or as `area` allows.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
