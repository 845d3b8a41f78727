//! Asks a newcomer what to call them.

use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};
use linefeud_protocol::Name;
use ratatui_core::text::Line;

use super::screen::{Context, Screen};
use super::widgets::{TextField, pressed};
use crate::draw::{Canvas, Tone, words};
use crate::input::{Input, KeyUse};

const COLUMNS: u16 = 44;

pub(crate) struct NamePrompt {
    field: TextField,
    /// Whether the field still holds the login, which typing replaces.
    is_untouched: bool,
    problem: Option<String>,
}

impl NamePrompt {
    pub(crate) fn new(login: &Name) -> Self {
        Self { field: TextField::new(login.to_string(), Name::MAX_CHARS), is_untouched: true, problem: None }
    }
}

impl Screen for NamePrompt {
    type Answer = Name;

    fn handle(&mut self, input: &Input, context: &Context) -> Option<Name> {
        match pressed(input) {
            Some(Key::Esc) => return Some(context.settings.name()),
            Some(Key::Enter) => match self.field.text.parse::<Name>() {
                Ok(name) => return Some(name),
                Err(problem) => self.problem = Some(words::capitalised(&format!("{problem}."))),
            },
            Some(_) => self.problem = None,
            None => {}
        }
        match input {
            Input::Key(Keystroke { phase: KeyPhase::Release, .. }) => {}
            Input::Paste(_) | Input::Key(Keystroke { text: Some(_), .. }) if self.is_untouched => {
                (self.field.text, self.is_untouched) = (String::new(), false);
            }
            Input::Key(Keystroke { key: Key::Backspace | Key::Char('h'), .. }) => self.is_untouched = false,
            _ => {}
        }
        self.field.handle(input);
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let (note, tone) = self
            .problem
            .as_deref()
            .map_or(("You can change it later, under Settings.", Tone::Quiet), |why| (why, Tone::Bad));
        let mut lines = vec![
            canvas.line("What name should other players see?", Tone::Plain),
            Line::default(),
            self.field.line(canvas, COLUMNS.into()),
            Line::default(),
        ];
        lines.extend(canvas.wrapped(note, tone, COLUMNS));
        canvas.dialog("Welcome to Linefeud", lines);
        canvas.status(canvas.line("Type a name · Enter keeps it", Tone::Quiet), "");
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Typing
    }
}
