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

/// Windows names an adapter for people, as in "VMware Network Adapter VMnet8", so these may stand anywhere in
/// it. A star marks its own virtual adapters in every language, as in "Local Area Connection* 2".
const VIRTUAL_ADAPTER_WORDS: [&str; 12] = [
    "vmware",
    "virtual",
    "hyper-v",
    "vpn",
    "wintun",
    "wireguard",
    "hamachi",
    "nordlynx",
    "mullvad",
    "cloudflarewarp",
    "loopback",
    "*",
];

/// VirtualBox gives its host this address, on an adapter that Windows may call just "Ethernet 2".
const VIRTUALBOX_HOST: Ipv4Addr = Ipv4Addr::new(192, 168, 56, 1);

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
        let is_virtual = is_virtual(name) || ip == VIRTUALBOX_HOST;
        match ip {
            _ if ip.is_loopback() => None,
            IpAddr::V4(v4) => {
                // On a real LAN the first address is the router's. A machine that has it made that network
                // itself, whatever the adapter is called.
                let is_first = v4.octets()[3] == 1;
                Some(((v4.is_link_local(), is_virtual, false, !v4.is_private(), is_first), ip))
            }
            // A link-local address would need the name of the friend's own interface.
            IpAddr::V6(v6) if v6.is_unicast_link_local() => None,
            IpAddr::V6(v6) => Some(((false, is_virtual, true, !v6.is_unique_local(), false), ip)),
        }
    };
    let mut candidates: Vec<_> = candidates.filter_map(drawbacks).collect();
    candidates.sort_by_key(|&(drawbacks, _)| drawbacks);
    candidates.into_iter().map(|(_, ip)| ip).take(MAX_ADDRESSES).collect()
}

fn is_virtual(interface: &str) -> bool {
    let name = interface.to_ascii_lowercase();
    VIRTUAL_INTERFACE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || VIRTUAL_ADAPTER_WORDS.iter().any(|word| name.contains(word))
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

    fn likeliest(interfaces: [(&str, &str); 2]) -> String {
        ranked(interfaces.into_iter().map(|(name, ip)| (name, ip.parse().unwrap())))[0].to_string()
    }

    #[test]
    fn on_windows_the_invite_prefers_wi_fi_to_every_virtual_adapter() {
        for adapter in [
            ("VMware Network Adapter VMnet8", "192.168.80.1"),
            ("VirtualBox Host-Only Network", "192.168.99.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("vEthernet (WSL (Hyper-V firewall))", "172.28.16.1"),
            ("LAN-Verbindung* 10", "192.168.137.1"),
            ("OpenVPN Data Channel Offload", "10.8.0.6"),
            ("NordLynx", "10.5.0.2"),
        ] {
            // A campus gives out public addresses.
            for wi_fi in ["192.168.1.20", "198.51.100.20"] {
                assert_eq!(likeliest([adapter, ("Wi-Fi", wi_fi)]), wi_fi, "beside {adapter:?}");
            }
        }
    }

    #[test]
    fn where_names_tell_nothing_a_network_that_this_machine_made_comes_last() {
        assert_eq!(likeliest([("Ethernet 3", "192.168.80.1"), ("Ethernet", "10.0.0.7")]), "10.0.0.7");
        // With an external switch, Hyper-V moves the real address to an adapter of its own.
        let switches = [("vEthernet (Default Switch)", "172.20.0.1"), ("vEthernet (External)", "10.0.0.7")];
        assert_eq!(likeliest(switches), "10.0.0.7");
    }
}
