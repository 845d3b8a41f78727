//! A server's address, in the forms that people type and paste.

use std::fmt;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

use linefeud_protocol::{BadText, DEFAULT_PORT, RoomName};
use tokio_tungstenite::tungstenite::http::Uri;

const MAX_LENGTH: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// Whether the server is reached through TLS.
    is_secure: bool,
    /// The machine's name or IP address. An IPv6 address has its brackets.
    host: String,
    port: u16,
    /// The path at which a proxy serves the server: empty, or starting with a slash.
    prefix: String,
    room: Option<LinkedRoom>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct LinkedRoom {
    name: RoomName,
    /// Whether the link is an invite: it says that the room is protected, and must never make it.
    is_invite: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadAddress {
    #[error("that is no address; type a name or an IP address, as in 192.168.1.20 or games.example:4410")]
    Unreadable,
    #[error("a port is a number from 1 to 65535")]
    Port,
    #[error("only ws, wss, http and https links work; type the server's own address and port")]
    Scheme,
    #[error(transparent)]
    Room(#[from] BadText),
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        // An invite is shown in quotes, for the shells that expand `?`, and not every shell removes them.
        let text = text.trim().trim_matches(['\'', '"']).trim_end_matches('/');
        let (is_secure, default_port, rest) =
            match text.split_once("://").filter(|(scheme, _)| !scheme.contains('/')) {
                None => (false, DEFAULT_PORT, text),
                Some((scheme, rest)) => match scheme.to_ascii_lowercase().as_str() {
                    "ws" | "http" => (false, 80, rest),
                    "wss" | "https" => (true, 443, rest),
                    _ => return Err(BadAddress::Scheme),
                },
            };
        let (machine, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let machine = machine.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        let is_bare_ipv6 = machine.matches(':').count() > 1 && !machine.contains('[');
        let link =
            if is_bare_ipv6 { format!("ws://[{machine}]{path}") } else { format!("ws://{machine}{path}") };
        let uri: Uri = link.parse().map_err(|_| BadAddress::Unreadable)?;
        let (Some(host), Some(authority)) = (uri.host(), uri.authority()) else {
            return Err(BadAddress::Unreadable);
        };
        let port = match authority.as_str().strip_prefix(host) {
            _ if host.is_empty() || text.len() > MAX_LENGTH => return Err(BadAddress::Unreadable),
            None => return Err(BadAddress::Unreadable),
            Some("") => default_port,
            Some(_) => uri.port_u16().filter(|&port| port != 0).ok_or(BadAddress::Port)?,
        };

        let path: String = uri
            .path()
            .split('/')
            .filter(|segment| !segment.is_empty())
            .flat_map(|segment| ["/", segment])
            .collect();
        let path = path.as_str();
        let room_link = path.rsplit_once('/').and_then(|(before, room)| {
            let (prefix, marker) = before.rsplit_once('/')?;
            is_room_marker(marker).then_some((prefix, room))
        });
        let (prefix, room) = match room_link {
            Some((prefix, room)) => (
                prefix,
                Some(LinkedRoom { name: room.parse()?, is_invite: uri.query().is_some_and(says_locked) }),
            ),
            None if path.to_ascii_lowercase().ends_with("/ws") => (&path[..path.len() - "/ws".len()], None),
            None => (path, None),
        };
        if !prefix.is_ascii() {
            return Err(BadAddress::Unreadable);
        }
        // The zone of a link-local address names an interface, whose capitals count.
        let (name, zone) = host.split_at(host.find('%').unwrap_or(host.len()));
        let is_ipv6 = host.ends_with(']')
            && name.strip_prefix('[').is_some_and(|ip| ip.trim_end_matches(']').parse::<Ipv6Addr>().is_ok());
        if !is_ipv6 && host.contains(['[', ']']) {
            return Err(BadAddress::Unreadable);
        }
        Ok(Self { is_secure, host: name.to_ascii_lowercase() + zone, port, prefix: prefix.to_owned(), room })
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        let host = match socket {
            SocketAddr::V4(socket) => socket.ip().to_string(),
            SocketAddr::V6(socket) if socket.scope_id() == 0 => format!("[{}]", socket.ip()),
            SocketAddr::V6(socket) => format!("[{}%{}]", socket.ip(), socket.scope_id()),
        };
        Self { is_secure: false, host, port: socket.port(), prefix: String::new(), room: None }
    }
}

impl Address {
    /// The room that the link names, if it names one.
    pub fn room(&self) -> Option<&RoomName> {
        self.room.as_ref().map(|room| &room.name)
    }

    /// Whether this is an invite to `room`: a link that ends in `?locked`, and so never makes the room.
    pub(crate) fn is_invite_to(&self, room: &RoomName) -> bool {
        self.room.as_ref().is_some_and(|linked| linked.is_invite && linked.name == *room)
    }

    pub(crate) fn with_room(&self, room: Option<RoomName>) -> Self {
        Self { room: room.map(|name| LinkedRoom { name, is_invite: false }), ..self.clone() }
    }

    pub(crate) fn with_invite_to(&self, name: RoomName) -> Self {
        Self { room: Some(LinkedRoom { name, is_invite: true }), ..self.clone() }
    }

    /// The value of a request's `Host` header, and the path under which the server's routes lie.
    pub(crate) fn authority_and_prefix(&self) -> (String, &str) {
        (format!("{}:{}", self.host, self.port), &self.prefix)
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.is_secure
    }

    pub fn host_and_port(&self) -> (&str, u16) {
        (self.host.trim_matches(['[', ']']), self.port)
    }

    /// The room's page.
    pub(crate) fn link(&self, room: &RoomName) -> String {
        let (scheme, usual_port) = if self.is_secure { ("https", 443) } else { ("http", 80) };
        let port = if self.port == usual_port { String::new() } else { format!(":{}", self.port) };
        format!("{scheme}://{}{port}{}/r/{room}", self.host, self.prefix)
    }

    pub(crate) fn socket_url(&self, room: &RoomName) -> String {
        format!(
            "{}://{}:{}{}/ws/{room}",
            if self.is_secure { "wss" } else { "ws" },
            self.host,
            self.port,
            self.prefix
        )
    }
}

/// Shows the server without the room, in a form that parses back.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}:{}{}",
            if self.is_secure { "wss://" } else { "" },
            self.host,
            self.port,
            self.prefix
        )?;
        // Without a room after it, the end of such a proxy's path would itself parse as a room.
        if self.prefix.rsplit('/').take(2).any(is_room_marker) { f.write_str("/r/main") } else { Ok(()) }
    }
}

/// Messengers and sentences add to the end of a link, and none of that may turn an invite into a plain link.
fn says_locked(query: &str) -> bool {
    query.split(['&', '?']).any(|pair| {
        pair.split(|each: char| !each.is_ascii_alphanumeric())
            .next()
            .is_some_and(|key| key.eq_ignore_ascii_case("locked"))
    })
}

fn is_room_marker(segment: &str) -> bool {
    ["r", "ws"].iter().any(|marker| marker.eq_ignore_ascii_case(segment))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Result<String, BadAddress> {
        let address: Address = text.parse()?;
        Ok(address.socket_url(address.room().unwrap_or(&RoomName::main())))
    }

    #[test]
    fn every_form_leads_to_its_socket() {
        for (text, expected) in [
            ("box", "ws://box:4410/ws/main"),
            ("  Box.Local:7000/ \n", "ws://box.local:7000/ws/main"),
            ("127.0.0.1", "ws://127.0.0.1:4410/ws/main"),
            ("::1", "ws://[::1]:4410/ws/main"),
            ("[::1]", "ws://[::1]:4410/ws/main"),
            ("[FE80::1]:7000", "ws://[fe80::1]:7000/ws/main"),
            ("ws://box:7000", "ws://box:7000/ws/main"),
            ("ws://box:7000/ws", "ws://box:7000/ws/main"),
            ("box/r/den", "ws://box:4410/ws/den"),
            ("HTTP://BOX:7000/R/Den/", "ws://box:7000/ws/den"),
            ("http://box/games/r/den?overlay", "ws://box:80/games/ws/den"),
            ("box : 7000 /", "ws://box:7000/ws/main"),
            ("box/WS/", "ws://box:4410/ws/main"),
            ("fd00::2/r/den", "ws://[fd00::2]:4410/ws/den"),
            ("FE80::1%enP2s0", "ws://[fe80::1%enP2s0]:4410/ws/main"),
            ("http://[::1]:7000/r/den", "ws://[::1]:7000/ws/den"),
            ("wss://box", "wss://box:443/ws/main"),
            (" HTTPS://Box:8443/games/r/Den/ ", "wss://box:8443/games/ws/den"),
        ] {
            assert_eq!(url(text).as_deref(), Ok(expected), "{text}");
            let address: Address = text.parse().unwrap();
            assert_eq!(address.to_string().parse(), Ok(address.with_room(None)), "{text}");
        }
    }

    #[test]
    fn an_invite_is_known_however_it_is_pasted() {
        let den = "den".parse().unwrap();
        let is_invite = |text: &str| text.parse::<Address>().unwrap().is_invite_to(&den);
        for text in [
            "box/r/den?locked",
            " HTTPS://Box/games/r/Den/?LOCKED/ ",
            "'http://box/r/den?locked'",
            "\"http://box/r/den?locked\"",
            "http://box/r/den?overlay&locked=",
            "http://box/r/den?locked&from=chat#top",
            "http://box/r/den?locked).",
            "ws://[::1]:7000/ws/den?locked",
        ] {
            assert!(is_invite(text), "{text}");
        }
        for text in
            ["box/r/den", "box/r/den?overlay", "box/r/den?unlocked", "box/r/lair?locked", "box?locked"]
        {
            assert!(!is_invite(text), "{text}");
        }
    }

    #[test]
    fn a_bad_address_is_told_what_is_wrong() {
        for text in ["", "two words", ":4410", "me@box", "a\x1b[2J", "box/\u{9b}2J"] {
            assert_eq!(url(text), Err(BadAddress::Unreadable), "{text}");
        }
        for text in ["box:0", "box:65536", "box:port", "box:"] {
            assert_eq!(url(text), Err(BadAddress::Port), "{text}");
        }
        assert_eq!(url("ftp://box"), Err(BadAddress::Scheme));
        assert_eq!(url("box/r/a.b"), Err(BadAddress::Room(BadText::RoomName)));
    }
}
