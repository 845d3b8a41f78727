//! What friends must type to reach a server.

use std::net::SocketAddr;

use linefeud_protocol::{DEFAULT_PORT, Join, RoomName};

/// This ending makes a link an invite, which says that its room is protected and never makes it.
const LOCKED: &str = "?locked";

/// Gives the shortest text that a player can type for `address`.
pub(super) fn typed(address: SocketAddr) -> String {
    if address.port() == DEFAULT_PORT { address.ip().to_string() } else { address.to_string() }
}

pub(super) fn link(address: SocketAddr, room: &RoomName) -> String {
    format!("http://{address}/r/{room}")
}

/// Gives the link to a room that the host has joined with `join`.
pub(super) fn link_for(address: SocketAddr, room: &RoomName, join: &Join) -> String {
    link(address, room) + if join.room_password.is_some() { LOCKED } else { "" }
}

pub(super) fn join_command(address: SocketAddr, room: &RoomName, join: &Join) -> String {
    let is_protected = join.room_password.is_some();
    let target = if is_protected { format!("{}/r/{room}{LOCKED}", typed(address)) } else { typed(address) };
    let mut words = vec!["linefeud", "join", &target];
    if !is_protected && *room != RoomName::main() {
        words.extend(["--room", room.as_str()]);
    }
    for (flag, password) in [("--password", &join.password), ("--room-password", &join.room_password)] {
        words.extend(password.iter().flat_map(|password| [flag, password.as_str()]));
    }
    shlex::try_join(words).expect("checked text holds no NUL")
}

#[cfg(test)]
mod tests {
    use linefeud_protocol::{Name, Role};

    use super::*;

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
            "linefeud join 10.0.0.2:7000 --room den --password 'open sesame'"
        );
        (join.password, join.room_password) = (None, "mine".parse().ok());
        assert_eq!(
            join_command("10.0.0.2:4410".parse().unwrap(), &"den".parse().unwrap(), &join),
            "linefeud join '10.0.0.2/r/den?locked' --room-password mine"
        );
    }
}
