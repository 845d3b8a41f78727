//! Finds the router, and the address to which it must forward. This sends nothing.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};

use linefeud_client::Lan;
use tokio::task::spawn_blocking;

use super::Problem;

/// The way from the router to the server.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Path {
    pub(super) router: Ipv4Addr,
    pub(super) inner: SocketAddrV4,
    /// Whether what we send to the router comes from `inner`. NAT-PMP and PCP forward only to the sender.
    pub(super) is_from_inner_address: bool,
}

impl Path {
    /// Every request to a router needs a path, so this is where asking is ruled out.
    pub(super) async fn to(bound: SocketAddr) -> Result<Self, Problem> {
        let bound_ip = match bound.ip().to_canonical() {
            _ if !Lan::is_on() => return Err(Problem::LanIsOff),
            ip if ip.is_loopback() => return Err(Problem::BoundToLoopback),
            ip if ip.is_unspecified() => None,
            IpAddr::V4(ip) => Some(ip),
            IpAddr::V6(_) => return Err(Problem::BoundToIpv6),
        };
        let router = spawn_blocking(default_gateway).await.ok().flatten().ok_or(Problem::NoRouter)?;
        let sender = own_address_towards(router).ok_or(Problem::NoRouter)?;
        let inner = SocketAddrV4::new(bound_ip.unwrap_or(sender), bound.port());
        Ok(Self { router, inner, is_from_inner_address: *inner.ip() == sender })
    }
}

fn own_address_towards(router: Ipv4Addr) -> Option<Ipv4Addr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((router, crab_nat::GATEWAY_PORT)).ok()?;
    if let IpAddr::V4(ip) = socket.local_addr().ok()?.ip() { Some(ip) } else { None }
}

#[cfg(not(target_os = "linux"))]
fn default_gateway() -> Option<Ipv4Addr> {
    netdev::get_default_gateway().ok()?.ipv4.first().copied()
}

#[cfg(target_os = "linux")]
fn default_gateway() -> Option<Ipv4Addr> {
    let routes = std::fs::read_to_string("/proc/net/route").ok()?;
    let gateways =
        routes.lines().filter_map(|route| match route.split_whitespace().collect::<Vec<_>>()[..] {
            [_name, "00000000", gateway, _flags, _references, _uses, metric, "00000000", ..] => {
                let gateway = u32::from_str_radix(gateway, 16).ok().filter(|&gateway| gateway != 0)?;
                Some((metric.parse::<u32>().ok()?, Ipv4Addr::from(gateway.to_ne_bytes())))
            }
            _ => None,
        });
    gateways.min().map(|(_, gateway)| gateway)
}
