//! A server's address, in the forms that people type and paste.

use std::fmt;
use std::str::FromStr;

use linefeud_protocol::{BadText, DEFAULT_PORT, RoomName};
use tokio_tungstenite::tungstenite::http::Uri;

const MAX_LENGTH: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// With brackets if it is an IPv6 address.
    host: String,
    port: u16,
    /// The path at which a proxy serves the server: empty, or starting with a slash.
    prefix: String,
    room: Option<RoomName>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAddress {
    #[error("that is no address; type a name or an IP address, as in 192.168.1.20 or games.example:4410")]
    Unreadable,
    #[error("a port is a number from 1 to 65535")]
    Port,
    #[error("only ws:// and http:// links work; type the server's own address and port")]
    Scheme,
    #[error(transparent)]
    Room(#[from] BadText),
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let text = text.trim().trim_end_matches('/');
        let (default_port, rest) = match text.split_once("://") {
            None => (DEFAULT_PORT, text),
            Some((scheme, rest)) if ["ws", "http"].contains(&scheme.to_ascii_lowercase().as_str()) => {
                (80, rest)
            }
            Some(_) => return Err(BadAddress::Scheme),
        };
        let is_bare_ipv6 = rest.matches(':').count() > 1 && !rest.contains(['[', '/']);
        let link = if is_bare_ipv6 { format!("ws://[{rest}]") } else { format!("ws://{rest}") };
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

        let path = uri.path().trim_end_matches('/');
        let room_link = path.rsplit_once('/').and_then(|(before, room)| {
            let (prefix, marker) = before.rsplit_once('/')?;
            ["r", "ws"].contains(&marker.to_ascii_lowercase().as_str()).then_some((prefix, room))
        });
        let (prefix, room) = match room_link {
            Some((prefix, room)) => (prefix, Some(room.parse()?)),
            None => (path.strip_suffix("/ws").unwrap_or(path), None),
        };
        Ok(Self { host: host.to_ascii_lowercase(), port, prefix: prefix.to_owned(), room })
    }
}

impl Address {
    /// The room that the link names, if it names one.
    pub fn room(&self) -> Option<&RoomName> {
        self.room.as_ref()
    }

    pub(super) fn host_and_port(&self) -> (&str, u16) {
        (self.host.trim_matches(['[', ']']), self.port)
    }

    pub(super) fn socket_url(&self, room: &RoomName) -> String {
        format!("ws://{self}{}/ws/{room}", self.prefix)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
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
        ] {
            assert_eq!(url(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_bad_address_is_told_what_is_wrong() {
        for text in ["", "two words", ":4410", "me@box", "a\x1b[2J"] {
            assert_eq!(url(text), Err(BadAddress::Unreadable), "{text}");
        }
        for text in ["box:0", "box:65536", "box:port", "box:"] {
            assert_eq!(url(text), Err(BadAddress::Port), "{text}");
        }
        assert_eq!(url("ftp://box"), Err(BadAddress::Scheme));
        assert_eq!(url("box/r/a.b"), Err(BadAddress::Room(BadText::RoomName)));
    }
}
