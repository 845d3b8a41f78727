//! Tells the LAN of a server, by mDNS.

use std::net::SocketAddr;
use std::time::Duration;

use linefeud_client::Lan;
use linefeud_protocol::Name;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use tracing::warn;

/// How long closing waits for the goodbye to go out.
const GOODBYE_TIME: Duration = Duration::from_millis(500);

/// A server's entry in mDNS, which says goodbye when it is dropped.
pub(super) struct Announcement(ServiceDaemon);

impl Announcement {
    /// Returns `None` if the server should not or cannot be announced. Players can still type its address.
    pub(super) fn start(bound: SocketAddr, name: &Name) -> Option<Self> {
        if !Lan::is_on() || bound.ip().to_canonical().is_loopback() {
            return None;
        }
        Self::register(bound, name)
            .inspect_err(|error| warn!(%error, "cannot announce this server; players must type its address"))
            .ok()
    }

    /// Waits for the goodbye, which a process that ends at once would cut off.
    pub(super) async fn withdraw(self) {
        if let Ok(done) = self.0.shutdown() {
            tokio::time::timeout(GOODBYE_TIME, done.recv_async()).await.ok();
        }
    }

    fn register(bound: SocketAddr, name: &Name) -> mdns_sd::Result<Self> {
        // The id is random, so that it clashes neither with another server nor with the machine's own
        // responder.
        let id = format!("linefeud-{:016x}", rand::random::<u64>());
        let (host, text) = (format!("{id}.local."), [(Lan::NAME_KEY, name.as_str())]);
        let mut service = if bound.ip().is_unspecified() {
            ServiceInfo::new(Lan::SERVICE, &id, &host, (), bound.port(), &text[..])?.enable_addr_auto()
        } else {
            ServiceInfo::new(Lan::SERVICE, &id, &host, bound.ip(), bound.port(), &text[..])?
        };
        if bound.is_ipv4() {
            service.set_interfaces(vec![IfKind::IPv4]);
        }
        service.set_requires_probe(false);
        let announcement = Self(ServiceDaemon::new()?);
        announcement.0.register(service)?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}
