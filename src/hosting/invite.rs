//! What friends must type to reach a server.

use std::net::SocketAddr;

use linefeud_protocol::{DEFAULT_PORT, Join, Password, RoomName};
use linefeud_server::private::PublicUrl;

use super::quoting;

/// This ending makes a link an invite, which says that its room is protected and never makes it.
const LOCKED: &str = "?locked";

/// Gives the shortest text that a player can type for `address`.
pub(super) fn typed(address: SocketAddr) -> String {
    if address.port() == DEFAULT_PORT { address.ip().to_string() } else { address.to_string() }
}

/// A way to reach the server.
#[derive(Clone, Copy)]
pub(super) enum Entrance<'a> {
    Direct(SocketAddr),
    Url(&'a PublicUrl),
}

impl Entrance<'_> {
    pub(super) fn typed(self) -> String {
        match self {
            Self::Direct(address) => typed(address),
            Self::Url(url) => url.to_string(),
        }
    }

    pub(super) fn link(self, room: &RoomName) -> String {
        match self {
            Self::Direct(address) => format!("http://{address}/r/{room}"),
            Self::Url(url) => format!("{url}/r/{room}"),
        }
    }

    /// Gives the link to a room that the host has joined with `join`.
    pub(super) fn link_for(self, room: &RoomName, join: &Join) -> String {
        self.link(room) + if join.room_password.is_some() { LOCKED } else { "" }
    }

    pub(super) fn join_command(self, room: &RoomName, join: &Join) -> String {
        let is_protected = join.room_password.is_some();
        let target = if is_protected { format!("{}/r/{room}{LOCKED}", self.typed()) } else { self.typed() };
        let mut command = format!("linefeud join {}", quoting::for_most_shells(&target));
        for (flag, value) in [
            ("--room", (!is_protected && *room != RoomName::main()).then(|| room.as_str())),
            ("--password", join.password.as_ref().map(Password::as_str)),
            ("--room-password", join.room_password.as_ref().map(Password::as_str)),
        ] {
            if let Some(value) = value {
                // Standing alone, a value that starts with a hyphen would be taken for a flag.
                let joint = if value.starts_with('-') { '=' } else { ' ' };
                command += &format!(" {flag}{joint}{}", quoting::for_most_shells(value));
            }
        }
        command
    }
}

/// Whether the command with these passwords also works in cmd.exe as it is shown.
pub(super) fn suits_every_shell(join: &Join) -> bool {
    let mut passwords = join.password.iter().chain(&join.room_password);
    passwords.all(|password| quoting::for_every_shell(password.as_str()).is_some())
}

#[cfg(test)]
mod tests {
    use linefeud_protocol::{Name, Role};

    use super::*;

    fn join_command(address: SocketAddr, room: &RoomName, join: &Join) -> String {
        Entrance::Direct(address).join_command(room, join)
    }

    #[test]
    fn the_command_holds_all_that_a_friend_needs() {
        let mut join = Join::new(Name::salvage("ada"), Role::Player);
        assert_eq!(
            join_command("10.0.0.2:4410".parse().unwrap(), &RoomName::main(), &join),
            "linefeud join 10.0.0.2"
        );
        join.password = "open sesame".parse().ok();
        assert_eq!(
            join_command("10.0.0.2:7000".parse().unwrap(), &"den".parse().unwrap(), &join),
            "linefeud join 10.0.0.2:7000 --room den --password \"open sesame\""
        );
        (join.password, join.room_password) = (None, "-mine!".parse().ok());
        assert_eq!(
            join_command("10.0.0.2:4410".parse().unwrap(), &"den".parse().unwrap(), &join),
            "linefeud join \"10.0.0.2/r/den?locked\" --room-password=-mine!"
        );
    }
}
