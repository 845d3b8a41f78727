//! What Esc opens in a room. It never forfeits by itself.

use crossterm::event::KeyCode;
use ratatui::layout::Alignment;
use ratatui::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::screens::widgets::{move_cursor, pressed};
use crate::terminal::Input;

const COLUMNS: u16 = 30;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    Back,
    Restart,
    Help,
    Settings,
    Quit,
    QuitAnyway,
}

pub(super) struct Menu {
    entries: &'static [(Entry, &'static str)],
    /// What quitting would cost.
    question: Option<String>,
    cursor: usize,
}

impl Menu {
    pub(super) fn new(is_solo: bool) -> Self {
        use Entry::*;
        let entries: &[_] = if is_solo {
            &[
                (Back, "Back to the game"),
                (Restart, "Restart"),
                (Help, "Help"),
                (Settings, "Settings"),
                (Quit, "Quit"),
            ]
        } else {
            &[(Back, "Back to the game"), (Help, "Help"), (Settings, "Settings"), (Quit, "Quit")]
        };
        Self { entries, question: None, cursor: 0 }
    }

    pub(super) fn asking(question: String) -> Self {
        Self {
            entries: &[(Entry::Back, "No, stay"), (Entry::QuitAnyway, "Yes, quit")],
            question: Some(question),
            cursor: 0,
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<Entry> {
        match (pressed(input)?, self.question.is_some()) {
            (KeyCode::Enter, _) => return Some(self.entries[self.cursor].0),
            (KeyCode::Esc, _) | (KeyCode::Char('n'), true) => return Some(Entry::Back),
            (KeyCode::Char('q'), false) => return Some(Entry::Quit),
            (KeyCode::Char('y'), true) => return Some(Entry::QuitAnyway),
            (key, _) => move_cursor(&mut self.cursor, self.entries.len(), key),
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, alignment: Alignment) {
        let mut lines = Vec::new();
        if let Some(question) = &self.question {
            lines = canvas.wrapped(question, Tone::Warning, COLUMNS);
            lines.push(Line::default());
        }
        for (index, (_, label)) in self.entries.iter().enumerate() {
            lines.push(
                canvas.item(&words::column(label, usize::from(COLUMNS) - 3), index == self.cursor).into(),
            );
        }
        canvas.panel(canvas.body(), alignment, if self.question.is_some() { "Quit?" } else { "Menu" }, lines);
    }
}
