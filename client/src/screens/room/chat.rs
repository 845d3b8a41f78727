//! Reading and writing a room's chat.

use std::time::Duration;

use linefeud_client_logic::private::{ClientExt, Key, Mutes, Phrase};
use linefeud_client_logic::{Client, Health};
use linefeud_protocol::{ChatLine, Sentence};
use ratatui_core::layout::Alignment;
use ratatui_core::text::Line;

use crate::draw::{Canvas, Tone};
use crate::input::Input;
use crate::screens::widgets::{TextField, pressed};

const COLUMNS: u16 = 37;

/// The chat outlives its panel, so that a draft survives the start of a round.
pub(super) struct Chat {
    draft: TextField,
    /// How many of the newest messages are scrolled out of view.
    scrolled: usize,
    pub(super) mutes: Mutes,
}

impl Default for Chat {
    fn default() -> Self {
        Self {
            draft: TextField::new(String::new(), Sentence::MAX_CHARS),
            scrolled: 0,
            mutes: Mutes::default(),
        }
    }
}

pub(super) fn written(line: &ChatLine) -> Phrase {
    match &line.from {
        Some(name) => (format!("{name}: {}", line.text), Tone::Plain),
        None => (format!("· {}", line.text), Tone::Warning),
    }
}

/// Wraps messages, which come newest first, and returns the last `rows` lines in reading order.
fn last_rows<'a>(
    canvas: &Canvas<'_>,
    messages: impl Iterator<Item = &'a ChatLine>,
    rows: usize,
) -> Vec<Line<'static>> {
    let wrap = |line| {
        let (text, tone) = written(line);
        canvas.wrapped(&text, tone, COLUMNS).into_iter().rev()
    };
    let mut lines: Vec<_> = messages.flat_map(wrap).take(rows).collect();
    lines.reverse();
    lines
}

impl Chat {
    /// Takes an input, and returns whether the panel should close.
    pub(super) fn handle(&mut self, input: &Input, client: &mut Client) -> bool {
        match pressed(input) {
            Some(Key::Esc) => return true,
            // While the link is down, Enter does nothing and the draft is kept.
            Some(Key::Enter) if client.health() == Health::Good => {
                client.say(&std::mem::take(&mut self.draft.text));
                self.scrolled = 0;
                return true;
            }
            Some(Key::Up | Key::PageUp) => {
                self.scrolled = (self.scrolled + 1).min(self.heard(client).count().saturating_sub(1))
            }
            Some(Key::Down | Key::PageDown) => self.scrolled = self.scrolled.saturating_sub(1),
            _ => self.draft.handle(input),
        }
        false
    }

    fn heard<'a>(
        &self,
        client: &'a Client,
    ) -> impl DoubleEndedIterator<Item = (&'a ChatLine, Option<Duration>)> {
        client.chat().filter(|(line, _)| self.mutes.lets_through(line))
    }

    /// The last `rows` lines of what is still current, as the lobby draws them.
    pub(super) fn tail(&self, canvas: &Canvas<'_>, client: &Client, rows: usize) -> Vec<Line<'static>> {
        last_rows(canvas, client.current_chat().rev().filter(|line| self.mutes.lets_through(line)), rows)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, alignment: Alignment, client: &Client) {
        let rows = usize::from(canvas.body().height.min(40)) - 4;
        let history =
            last_rows(canvas, self.heard(client).rev().skip(self.scrolled).map(|(line, _)| line), rows);
        let mut lines = vec![Line::default(); rows - history.len()];
        lines.extend(history);
        lines.extend([
            canvas.line("─".repeat(COLUMNS.into()), Tone::Frame),
            self.draft.line(canvas, COLUMNS.into()),
        ]);
        canvas.panel(canvas.body(), alignment, "Chat · Enter sends · Up scrolls", lines);
    }
}
