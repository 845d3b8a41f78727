//! Turns a server's name into the addresses to try.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::lookup_host;
use tokio::time::timeout;

use super::lan;

/// The time in which a machine on the LAN must answer to its name.
const MDNS_TIME: Duration = Duration::from_secs(2);

/// Gives the system `patience`, and returns no address if nobody knows the name.
pub(super) async fn addresses(host: &str, port: u16, patience: Duration) -> Vec<SocketAddr> {
    let found: Vec<_> =
        timeout(patience, lookup_host((host, port))).await.into_iter().flatten().flatten().collect();
    // A static Linux binary cannot load the system's plug-in for these names, and some systems have none.
    match mdns_name(host) {
        Some(name) if found.is_empty() => {
            timeout(MDNS_TIME, lan::resolve(&name, port)).await.unwrap_or_default()
        }
        _ => found,
    }
}

/// Spells a name such as `Box.local` as mDNS does. Other names give `None`.
pub(super) fn mdns_name(host: &str) -> Option<String> {
    let name = format!("{}.", host.trim_end_matches('.').to_ascii_lowercase());
    name.ends_with(".local.").then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_under_local_are_asked_for_on_the_lan() {
        for host in ["box.local", "Box.LOCAL."] {
            assert_eq!(mdns_name(host).as_deref(), Some("box.local."));
        }
        for host in ["box", "local", "box.local.example", "nonlocal", "192.168.1.20"] {
            assert_eq!(mdns_name(host), None);
        }
    }
}
