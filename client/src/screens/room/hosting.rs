//! What the player who runs the server sees of it, and the invites that lead to it.

use linefeud_client_logic::private::Key;
use linefeud_protocol::RoomName;
use ratatui_core::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::address::Address;
use crate::draw::{Canvas, Tone, draw_qr_code, words};

/// The key that shows the QR code, unless the player has bound it to something else.
pub(super) const INVITE_KEY: Key = Key::Char('i');
/// The key that goes from one QR code to the other.
pub(super) const OTHER_CODE_KEY: Key = Key::Tab;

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

/// All that the host is shown. The released [`Hosting`] cannot grow, and is the part for the LAN.
pub struct HostPanel {
    pub lan: Hosting,
    /// The invite for friends on other networks.
    pub outside: Option<Invite>,
    /// Sentences for under the invites, such as why the router has opened no port.
    pub notes: Vec<String>,
    /// Whether the router is being asked for a port, or `None` if the menu offers no such choice.
    pub is_public: Option<bool>,
}

pub struct Invite {
    pub command: String,
    pub link: String,
}

impl Invite {
    /// An invite that holds no password.
    pub(crate) fn to(address: &Address, room: &RoomName, is_protected: bool) -> Self {
        let link = address.link(room) + if is_protected { "?locked" } else { "" };
        let target = match (is_protected, *room == RoomName::main()) {
            (true, _) => format!("\"{link}\""),
            (false, true) => address.to_string(),
            (false, false) => format!("{address} --room {room}"),
        };
        Self { command: format!("linefeud join {target}"), link }
    }

    pub(super) fn lines(&self, canvas: &Canvas<'_>, columns: u16) -> Vec<Line<'static>> {
        let accented = |parts: Vec<&str>| {
            parts.into_iter().flat_map(|part| canvas.wrapped(part, Tone::Accent, columns)).collect()
        };
        let plain = |text| canvas.wrapped(text, Tone::Plain, columns);
        [
            plain("Others join with:"),
            accented(command_parts(&self.command, columns)),
            plain("or in a browser:"),
            accented(link_parts(&self.link, columns)),
        ]
        .concat()
    }
}

/// Which QR code is on show, where there are two.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Code {
    #[default]
    Outside,
    Lan,
}

impl Code {
    pub(super) fn other(self) -> Self {
        if self == Self::Outside { Self::Lan } else { Self::Outside }
    }
}

impl From<Hosting> for HostPanel {
    fn from(lan: Hosting) -> Self {
        Self { lan, outside: None, notes: Vec::new(), is_public: None }
    }
}

impl HostPanel {
    pub(super) fn lines(&self, canvas: &Canvas<'_>, columns: u16) -> Vec<Line<'static>> {
        let plain = |text| canvas.wrapped(text, Tone::Plain, columns);
        let accented = |parts: Vec<&str>| {
            parts.into_iter().flat_map(|part| canvas.wrapped(part, Tone::Accent, columns)).collect()
        };
        let (lan, mut sections) = (&self.lan, Vec::new());
        sections.extend([plain(&lan.audience), accented(command_parts(&lan.command, columns))]);
        match &self.outside {
            None => sections.extend([
                plain("or in a browser (QR code: press I):"),
                accented(link_parts(&lan.link, columns)),
            ]),
            Some(outside) => sections.extend([
                accented(link_parts(&lan.link, columns)),
                plain("Friends elsewhere (QR code: press I):"),
                accented(command_parts(&outside.command, columns)),
                accented(link_parts(&outside.link, columns)),
            ]),
        }
        sections.extend(self.notes.iter().map(|note| canvas.wrapped(note, Tone::Warning, columns)));
        let mut lines = sections.concat();
        // The other addresses are the first to give way, so that the seats and the chat keep their rows.
        let height = usize::from(canvas.body().height);
        let spare_rows = (height / 10).min((height * 2 / 5).saturating_sub(lines.len()));
        if !lan.others.is_empty() {
            let others = canvas.wrapped(&format!("also at {}", lan.others.join(", ")), Tone::Quiet, columns);
            lines.extend(others.into_iter().take(spare_rows));
        }
        lines
    }

    pub(super) fn draw_code(&self, canvas: &mut Canvas<'_>, code: Code) {
        let (link, keys) = match (&self.outside, code) {
            (None, _) => (&self.lan.link, "Esc goes back"),
            (Some(outside), Code::Outside) => (&outside.link, "Tab: your network"),
            (Some(_), Code::Lan) => (&self.lan.link, "Tab: elsewhere"),
        };
        draw_qr_code(canvas, link);
        canvas.status(canvas.line(link, Tone::Accent), keys);
    }

    /// The warning about what quitting would cost, if it would cost anything.
    pub(crate) fn question(&self, own_connections: usize) -> Option<String> {
        Self::question_about((self.lan.connections)(), own_connections)
    }

    /// The same warning, for a server that has this many `connections`.
    pub(crate) fn question_about(connections: usize, own_connections: usize) -> Option<String> {
        let guests = connections.saturating_sub(own_connections) as u32;
        (guests > 0).then(|| {
            format!("Quitting ends the server, and the game of your {}.", words::counted(guests, "guest"))
        })
    }
}

/// A long command breaks before its flags, so that no line ends at a hyphen inside a password.
fn command_parts(command: &str, columns: u16) -> Vec<&str> {
    let (mut parts, mut rest) = (Vec::new(), command);
    while rest.width() > columns.into() {
        let breaks = || rest.match_indices(" --").map(|(at, _)| at);
        let last_fitting = breaks().take_while(|&at| rest[..at].width() <= columns.into()).last();
        let Some(at) = last_fitting.or_else(|| breaks().next()) else { break };
        parts.push(&rest[..at]);
        rest = &rest[at + 1..];
    }
    parts.push(rest);
    parts
}

/// A long link breaks before its path, since an invite that is cut later could make its room.
fn link_parts(link: &str, columns: u16) -> Vec<&str> {
    match link.rfind("/r/").filter(|_| link.len() > columns.into()) {
        Some(path) => vec![&link[..path], &link[path..]],
        None => vec![link],
    }
}
