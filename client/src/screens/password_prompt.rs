//! Asks for a password, without showing it.

use linefeud_client_logic::private::Key;
use linefeud_protocol::Password;
use ratatui_core::text::Line;
use unicode_segmentation::UnicodeSegmentation;

use super::screen::{Context, Picked, Screen};
use super::widgets::{TextField, pressed};
use crate::draw::{Canvas, Tone};
use crate::input::{Input, KeyUse};

const COLUMNS: u16 = 50;

/// The field takes more than a password may have, so that one that is too long is refused and not cut.
const MAX_CHARS: usize = 256;

pub(crate) struct PasswordPrompt {
    /// The server or room that wants the password.
    owner: String,
    field: TextField,
    problem: Option<String>,
}

impl PasswordPrompt {
    pub(crate) fn new(owner: String, was_wrong: bool) -> Self {
        let problem = was_wrong.then(|| "That is the wrong password; ask the host for it.".to_owned());
        Self { owner, field: TextField::new(String::new(), MAX_CHARS), problem }
    }
}

impl Screen for PasswordPrompt {
    type Answer = Picked<Password>;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<Self::Answer> {
        match pressed(input) {
            Some(Key::Esc) => return Some(Picked::Back),
            Some(Key::Enter) => match self.field.text.parse::<Password>() {
                Ok(password) => return Some(Picked::Chosen(password)),
                Err(problem) => self.problem = Some(problem.to_string()),
            },
            Some(_) => self.problem = None,
            None => {}
        }
        self.field.handle(input);
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let masked = TextField::new("*".repeat(self.field.text.graphemes(true).count()), MAX_CHARS);
        let mut lines = canvas.wrapped(&format!("{} needs a password.", self.owner), Tone::Plain, COLUMNS);
        lines.extend([Line::default(), masked.line(canvas, COLUMNS.into()), Line::default()]);
        lines.extend(match &self.problem {
            Some(problem) => canvas.wrapped(problem, Tone::Bad, COLUMNS),
            None => vec![canvas.line("Ask the host for it.", Tone::Quiet)],
        });
        canvas.dialog("Password", lines);
        canvas.status(canvas.line("Enter connects · Esc goes back", Tone::Quiet), "");
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Typing
    }
}
