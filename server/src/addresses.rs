//! Where friends can reach a server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

const MAX_ADDRESSES: usize = 8;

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
pub fn reachable_addresses(bound: SocketAddr) -> (SocketAddr, Vec<SocketAddr>) {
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

#[cfg(test)]
mod tests {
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
}
