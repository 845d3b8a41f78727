//! Asks where the server is.

use crossterm::event::KeyCode;
use ratatui::text::Line;

use super::widgets::{TextField, pressed};
use super::{Context, Screen};
use crate::draw::{Canvas, Tone};
use crate::net::{Address, BadAddress};
use crate::terminal::Input;

const COLUMNS: u16 = 50;

pub(crate) struct AddressPrompt {
    field: TextField,
    problem: Option<BadAddress>,
}

impl Default for AddressPrompt {
    fn default() -> Self {
        Self { field: TextField::new(String::new(), 512), problem: None }
    }
}

impl Screen for AddressPrompt {
    /// `None` for going back.
    type Answer = Option<Address>;

    fn handle(&mut self, input: &Input, _: &mut Context) -> Option<Self::Answer> {
        match pressed(input) {
            Some(KeyCode::Esc) => return Some(None),
            // The host's screen shows a whole command, and people paste all of it.
            Some(KeyCode::Enter) => {
                match self.field.text.trim().trim_start_matches("linefeud join").parse() {
                    Ok(address) => return Some(Some(address)),
                    Err(problem) => self.problem = Some(problem),
                }
            }
            Some(_) => self.problem = None,
            None => {}
        }
        self.field.handle(input);
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let mut lines = vec![self.field.line(canvas, COLUMNS.into()), Line::default()];
        lines.extend(match &self.problem {
            Some(problem) => canvas.wrapped(&problem.to_string(), Tone::Bad, COLUMNS),
            None => canvas.wrapped(
                "The host's lobby shows it. It looks like 192.168.1.20, or games.example:4410.",
                Tone::Quiet,
                COLUMNS,
            ),
        });
        canvas.dialog("The server's address", lines);
        canvas.status(canvas.line("Enter connects · Esc goes back", Tone::Quiet), "");
    }

    fn is_typing(&self) -> bool {
        true
    }
}
