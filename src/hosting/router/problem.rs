//! Why no port is open. Each reason is a sentence of our own, so nothing that a router says is ever shown.

use std::net::Ipv4Addr;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(in crate::hosting) enum Problem {
    #[error(
        "The router was not asked, as LINEFEUD_NO_LAN is set; unset it to let friends in from elsewhere."
    )]
    LanIsOff,
    #[error("The router was not asked, as the server listens only on this machine; leave out --bind.")]
    BoundToLoopback,
    #[error("The router was not asked, as the server listens only on IPv6; leave out --bind.")]
    BoundToIpv6,
    #[error(
        "No router answered; turn on UPnP in its settings, forward the port by hand, or use a tunnel or a VPN."
    )]
    NoRouter,
    #[error(
        "No router answered, but this machine's address is public, so friends elsewhere can try it as it is."
    )]
    AlreadyPublic,
    #[error(
        "The router refused to open the port; allow that in its settings, forward it by hand, or use a tunnel or a VPN."
    )]
    Refused,
    #[error(
        "The router has no public address, so it is offline or behind another NAT; use a tunnel or a VPN."
    )]
    NoPublicAddress,
    #[error(
        "The router's own address, {0}, is private, so it is behind another router; use a tunnel or a VPN."
    )]
    PrivateAddress(Ipv4Addr),
    #[error(
        "The router's address, {0}, is behind your provider's NAT, which it cannot open; use a tunnel or a VPN."
    )]
    ProvidersNat(Ipv4Addr),
}

impl Problem {
    /// Fails unless the internet can reach a router that has this outer address.
    pub(super) fn check_outer_address(ip: Ipv4Addr) -> Result<(), Self> {
        match ip.octets() {
            // Providers use the first range for their NAT, and the second for DS-Lite.
            [100, 64..128, ..] | [192, 0, 0, _] => Err(Self::ProvidersNat(ip)),
            _ if ip.is_private() => Err(Self::PrivateAddress(ip)),
            [0 | 127 | 224.., ..] | [169, 254, ..] => Err(Self::NoPublicAddress),
            _ => Ok(()),
        }
    }

    /// Of two protocols' problems, picks the one that tells the host more.
    pub(super) fn or_clearer(self, other: Self) -> Self {
        let clarity = |problem| match problem {
            Self::NoRouter => 0,
            Self::Refused => 1,
            Self::NoPublicAddress => 2,
            _ => 3,
        };
        if clarity(other) > clarity(self) { other } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outer_address_is_judged_by_its_range() {
        let check = |text: &str| Problem::check_outer_address(text.parse().unwrap());
        for public in ["100.63.255.255", "100.128.0.0", "172.32.0.1", "203.0.113.7"] {
            assert_eq!(check(public), Ok(()));
        }
        for shared in ["100.64.0.0", "100.127.255.255", "192.0.0.2"] {
            assert!(matches!(check(shared), Err(Problem::ProvidersNat(_))), "{shared}");
        }
        for private in ["10.1.2.3", "172.16.0.1", "192.168.0.2"] {
            assert!(matches!(check(private), Err(Problem::PrivateAddress(_))), "{private}");
        }
        for none in ["0.0.0.0", "127.0.0.1", "169.254.1.1", "255.255.255.255"] {
            assert_eq!(check(none), Err(Problem::NoPublicAddress));
        }
    }
}
