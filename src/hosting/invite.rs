//! What friends must type to reach a server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use linefeud_protocol::{DEFAULT_PORT, Join, RoomName};

const MAX_ADDRESSES: usize = 8;

/// This ending makes a link an invite, which says that its room is protected and never makes it.
const LOCKED: &str = "?locked";

/// The interfaces of containers, virtual machines and VPNs have names that start with one of these.
const VIRTUAL_INTERFACE_PREFIXES: [&str; 19] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "podman",
    "cni",
    "lxc",
    "lxd",
    "tun",
    "utun",
    "tap",
    "ppp",
    "wg",
    "tailscale",
    "zt",
    "zerotier",
];

/// Finds where a server that listens on `bound` can be reached. Returns the likeliest address, and the
/// others.
pub(super) fn addresses(bound: SocketAddr) -> (SocketAddr, Vec<SocketAddr>) {
    if !bound.ip().is_unspecified() {
        return (bound, Vec::new());
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let candidates = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up() && (bound.is_ipv6() || interface.ip().is_ipv4()))
        .map(|interface| (interface.name.as_str(), interface.ip()));
    let mut addresses = ranked(candidates).into_iter().map(|ip| SocketAddr::new(ip, bound.port()));
    (addresses.next().unwrap_or((Ipv4Addr::LOCALHOST, bound.port()).into()), addresses.collect())
}

/// Prefers a private IPv4 address on real hardware to those of containers and VPNs.
fn ranked<'a>(candidates: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<IpAddr> {
    let drawbacks = |(name, ip): (&str, IpAddr)| {
        let is_virtual =
            VIRTUAL_INTERFACE_PREFIXES.iter().any(|prefix| name.to_ascii_lowercase().starts_with(prefix));
        match ip {
            _ if ip.is_loopback() => None,
            IpAddr::V4(v4) => Some(((v4.is_link_local(), is_virtual, false, !v4.is_private()), ip)),
            // A link-local address would need the name of the friend's own interface.
            IpAddr::V6(v6) if v6.is_unicast_link_local() => None,
            IpAddr::V6(v6) => Some(((false, is_virtual, true, !v6.is_unique_local()), ip)),
        }
    };
    let mut candidates: Vec<_> = candidates.filter_map(drawbacks).collect();
    candidates.sort_by_key(|&(drawbacks, _)| drawbacks);
    candidates.into_iter().map(|(_, ip)| ip).take(MAX_ADDRESSES).collect()
}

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
    fn the_invite_prefers_the_real_lan() {
        let interfaces = [
            ("eth1", "169.254.3.3"),
            ("tailscale0", "100.101.102.103"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "2001:db8::20"),
            ("wlan0", "192.168.1.20"),
        ];
        let useless = [("lo", "127.0.0.1"), ("lo", "::1"), ("wlan0", "fe80::1")];
        let candidates = useless.iter().chain(&interfaces).map(|(name, ip)| (*name, ip.parse().unwrap()));
        let worst_first: Vec<_> = ranked(candidates).iter().rev().map(IpAddr::to_string).collect();
        assert_eq!(worst_first, interfaces.map(|(_, ip)| ip));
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
            "linefeud join 10.0.0.2:7000 --room den --password 'open sesame'"
        );
        (join.password, join.room_password) = (None, "mine".parse().ok());
        assert_eq!(
            join_command("10.0.0.2:4410".parse().unwrap(), &"den".parse().unwrap(), &join),
            "linefeud join '10.0.0.2/r/den?locked' --room-password mine"
        );
    }
}
