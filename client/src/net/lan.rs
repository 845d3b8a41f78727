//! Listens for servers that announce themselves by mDNS. Anyone on the LAN can say anything here.

use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::time::Duration;

use linefeud_protocol::Name;
use mdns_sd::{HostnameResolutionEvent, Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};

/// The most addresses that we keep for one server.
const MAX_ADDRESSES: usize = 8;

/// The time in which a server that does not answer must announce itself again, or count as gone.
const VERIFYING_TIME: Duration = Duration::from_secs(5);

pub(super) enum LanEvent {
    /// `sockets` holds at least one address, and has the likeliest first.
    Seen {
        id: String,
        name: Name,
        sockets: Vec<SocketAddr>,
    },
    Gone {
        id: String,
    },
}

/// A search of the LAN, which goes on until it is dropped.
pub struct Lan {
    daemon: Daemon,
    events: Receiver<ServiceEvent>,
}

impl Lan {
    pub const SERVICE: &str = "_linefeud._tcp.local.";

    /// The key in the TXT record for what people call the server.
    pub const NAME_KEY: &str = "name";

    /// Whether this program may announce a server on the LAN, and look for others.
    pub fn is_on() -> bool {
        std::env::var_os("LINEFEUD_NO_LAN").is_none_or(|value| value.is_empty() || value == "0")
    }

    /// Starts the search. The error tells a player why it cannot start.
    pub(super) fn browse() -> Result<Self, String> {
        if !Self::is_on() {
            return Err("LINEFEUD_NO_LAN turns looking on your network off".to_owned());
        }
        let start = || {
            let daemon = Daemon(ServiceDaemon::new()?);
            mdns_sd::Result::Ok(Self { events: daemon.0.browse(Self::SERVICE)?, daemon })
        };
        start().map_err(|error| format!("this machine cannot look on your network ({error})"))
    }

    /// Waits until a server is seen or is gone. It is cancel-safe.
    pub(super) async fn next(&self) -> LanEvent {
        while let Ok(event) = self.events.recv_async().await {
            match event {
                // Each such event holds all the addresses that have been heard so far.
                ServiceEvent::ServiceResolved(service) => {
                    if let Some(seen) = read(&service) {
                        return seen;
                    }
                }
                ServiceEvent::ServiceRemoved(_, id) => return LanEvent::Gone { id },
                _ => {}
            }
        }
        std::future::pending().await
    }

    /// Has the server reported as gone unless it announces itself again: one that was killed said no goodbye.
    pub(super) fn verify(&self, id: &str) {
        self.daemon.0.verify(id.to_owned(), VERIFYING_TIME).ok();
    }
}

/// The thread that speaks mDNS, which would outlive its handle.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

/// Waits until a machine answers to `name`, such as `box.local.`. It returns no address if it cannot ask.
pub(super) async fn resolve(name: &str, port: u16) -> Vec<SocketAddr> {
    let Some(Ok(daemon)) = Lan::is_on().then(|| ServiceDaemon::new().map(Daemon)) else { return Vec::new() };
    let Ok(events) = daemon.0.resolve_hostname(name, None) else { return Vec::new() };
    while let Ok(event) = events.recv_async().await {
        if let HostnameResolutionEvent::AddressesFound(_, addresses) = event {
            return ranked(addresses.iter().map(|ip| socket(ip, port)).collect());
        }
    }
    Vec::new()
}

fn socket(ip: &ScopedIp, port: u16) -> SocketAddr {
    match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), port, 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), port),
    }
}

fn read(service: &ResolvedService) -> Option<LanEvent> {
    let sockets = ranked(service.addresses.iter().map(|ip| socket(ip, service.port)).collect());
    let name = Name::salvage(service.get_property_val_str(Lan::NAME_KEY).unwrap_or("server"));
    (!sockets.is_empty()).then(|| LanEvent::Seen { id: service.fullname.clone(), name, sockets })
}

/// Puts IPv4 before IPv6 and link-local addresses last. Loopback stays only if there is nothing else.
fn ranked(mut sockets: Vec<SocketAddr>) -> Vec<SocketAddr> {
    sockets
        .retain(|socket| socket.port() != 0 && !socket.ip().is_unspecified() && !socket.ip().is_multicast());
    if sockets.iter().any(|socket| !socket.ip().is_loopback()) {
        sockets.retain(|socket| !socket.ip().is_loopback());
    }
    sockets.sort_by_key(|&socket| match socket.ip() {
        IpAddr::V4(ip) => (ip.is_link_local(), socket),
        IpAddr::V6(ip) => (ip.is_unicast_link_local(), socket),
    });
    sockets.dedup();
    sockets.truncate(MAX_ADDRESSES);
    sockets
}

#[cfg(test)]
mod tests {
    use mdns_sd::ServiceInfo;

    use super::*;

    fn heard(name: &str, addresses: &str, port: u16) -> Option<(String, Vec<String>)> {
        let text = [(Lan::NAME_KEY, name)];
        let service = ServiceInfo::new(Lan::SERVICE, "id", "id.local.", addresses, port, &text[..]).unwrap();
        let LanEvent::Seen { name, sockets, .. } = read(&service.as_resolved_service())? else { return None };
        Some((name.to_string(), sockets.iter().map(|socket| socket.ip().to_string()).collect()))
    }

    #[test]
    fn ipv4_comes_first_and_link_local_last() {
        let (_, addresses) =
            heard("ada", "fe80::1,127.0.0.1,fd00::1,169.254.1.1,192.168.1.20", 4410).unwrap();
        assert_eq!(addresses, ["192.168.1.20", "fd00::1", "169.254.1.1", "fe80::1"]);
    }

    #[test]
    fn an_announcement_is_cleaned_and_bounded() {
        let many: Vec<_> = (1..100).map(|last| format!("10.0.0.{last}")).collect();
        let (name, addresses) = heard(&"\x1b[2J\u{202e}x".repeat(20), &many.join(","), 4410).unwrap();
        assert_eq!((name, addresses.len()), ("[2Jx".repeat(5), MAX_ADDRESSES));
        assert_eq!(heard("ada", "0.0.0.0,224.0.0.251", 4410), None);
        assert_eq!(heard("ada", "10.0.0.1", 0), None);
    }
}
