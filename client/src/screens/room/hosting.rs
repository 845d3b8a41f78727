//! What the player who runs the server sees of it.

use linefeud_client_logic::private::Key;
use ratatui::text::Line;

use crate::draw::{Canvas, Tone, draw_qr_code, words};

/// The key that shows the QR code, unless the player has bound it to something else.
pub(super) const INVITE_KEY: Key = Key::Char('i');

pub struct Hosting {
    /// The words that lead up to the command, and say who can join.
    pub audience: String,
    pub command: String,
    /// The link for a browser. It holds no password.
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
        // A long link breaks before its path, since an invite that is cut later could make its room.
        let path = self.link.rfind("/r/").filter(|_| self.link.len() > columns.into());
        let (server, path) = self.link.split_at(path.unwrap_or_default());
        for part in [server, path].into_iter().filter(|part| !part.is_empty()) {
            lines.extend(canvas.wrapped(part, Tone::Accent, columns));
        }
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

    /// The warning about what quitting would cost, if it would cost anything.
    pub(super) fn question(&self, own_connections: usize) -> Option<String> {
        let guests = (self.connections)().saturating_sub(own_connections) as u32;
        (guests > 0).then(|| {
            format!("Quitting ends the server, and the game of your {}.", words::counted(guests, "guest"))
        })
    }
}
