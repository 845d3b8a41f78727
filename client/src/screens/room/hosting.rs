//! What the player who runs the server sees of it.

use linefeud_client_logic::private::Key;
use ratatui::layout::Alignment;
use ratatui::text::Line;

use super::menu::{Entry, Menu};
use crate::draw::{Canvas, Tone, draw_qr_code, words};
use crate::screens::widgets::pressed;
use crate::screens::{Context, Screen};
use crate::terminal::Input;

/// Unless the player has bound it.
pub(super) const INVITE_KEY: Key = Key::Char('i');

pub struct Hosting {
    /// Who can join, leading up to the command.
    pub audience: String,
    pub command: String,
    /// For a browser. It holds no password.
    pub link: String,
    /// The machine's other addresses, for when the first does not work.
    pub others: Vec<String>,
    /// Counts the connections that are in a room, the host's included.
    pub connections: Box<dyn Fn() -> usize>,
}

impl Hosting {
    pub(super) fn lines(&self, canvas: &Canvas<'_>, columns: u16) -> Vec<Line<'static>> {
        let mut lines = canvas.wrapped(&self.audience, Tone::Plain, columns);
        lines.extend(canvas.wrapped(&self.command, Tone::Accent, columns));
        lines.extend(canvas.wrapped("or in a browser (QR code: press I):", Tone::Plain, columns));
        lines.extend(canvas.wrapped(&self.link, Tone::Accent, columns));
        if !self.others.is_empty() {
            let others = canvas.wrapped(&format!("also at {}", self.others.join(", ")), Tone::Quiet, columns);
            lines.extend(others.into_iter().take(usize::from(canvas.body().height / 10)));
        }
        lines
    }

    pub(super) fn draw_code(&self, canvas: &mut Canvas<'_>) {
        draw_qr_code(canvas, &self.link);
        canvas.status(canvas.line(&self.link, Tone::Accent), "Esc goes back");
    }

    /// What quitting would cost, if anything.
    pub(super) fn question(&self, own_connections: usize) -> Option<String> {
        let guests = (self.connections)().saturating_sub(own_connections) as u32;
        (guests > 0).then(|| {
            format!("Quitting ends the server, and the game of your {}.", words::counted(guests, "guest"))
        })
    }
}

/// The screen of a host who has left the room.
pub(crate) struct Serving<'a> {
    hosting: &'a Hosting,
    /// Why, if it was not their choice.
    reason: Option<String>,
    asking: Option<Menu>,
    shows_code: bool,
}

impl<'a> Serving<'a> {
    pub(crate) fn new(hosting: &'a Hosting, reason: Option<String>) -> Self {
        Self { hosting, reason, asking: None, shows_code: false }
    }
}

impl Screen for Serving<'_> {
    /// Whether to go back into the room.
    type Answer = bool;

    fn handle(&mut self, input: &Input, _: &mut Context) -> Option<bool> {
        if let Some(menu) = &mut self.asking {
            let is_sure = menu.handle(input)? == Entry::QuitAnyway;
            self.asking = None;
            return is_sure.then_some(false);
        }
        match pressed(input)? {
            key if self.shows_code || key == INVITE_KEY => {
                self.shows_code ^= true;
                None
            }
            Key::Enter => Some(true),
            Key::Char('q') => {
                self.asking =
                    self.hosting.question(0).map(|question| Menu::asking(question, Entry::QuitAnyway));
                self.asking.is_none().then_some(false)
            }
            _ => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        if let Some(menu) = &self.asking {
            return menu.draw(canvas, Alignment::Center);
        } else if self.shows_code {
            return self.hosting.draw_code(canvas);
        }
        let mut lines: Vec<_> =
            self.reason.iter().flat_map(|reason| canvas.wrapped(reason, Tone::Warning, 50)).collect();
        lines.extend(self.hosting.lines(canvas, 50));
        canvas.dialog("The server is still running", lines);
        canvas.status(canvas.line("Enter goes back into the room · Q ends the server", Tone::Quiet), "");
    }
}
