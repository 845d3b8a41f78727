//! Where a connection comes from.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Caller {
    ThisProcess,
    /// Loopback is free of the limits on one address, since whoever is on this machine could stop the server
    /// anyway.
    Loopback(IpAddr),
    Remote(IpAddr),
}

impl Caller {
    /// A peer that is no proxy.
    pub(crate) fn direct(ip: IpAddr) -> Self {
        if ip.is_loopback() { Self::Loopback(ip) } else { Self::Remote(ip) }
    }

    /// The address that limits and bans go by.
    pub(crate) fn address(self) -> Option<IpAddr> {
        match self {
            Self::ThisProcess => None,
            Self::Loopback(ip) | Self::Remote(ip) => Some(network(ip)),
        }
    }

    pub(crate) fn limited_address(self) -> Option<IpAddr> {
        self.address().filter(|_| matches!(self, Self::Remote(_)))
    }
}

/// One IPv6 machine can have a whole network of 64 bits.
pub(crate) fn network(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ThisProcess => f.write_str("host"),
            Self::Loopback(ip) | Self::Remote(ip) => ip.fmt(f),
        }
    }
}
