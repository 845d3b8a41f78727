//! UPnP. The crate's calls block, each for at most 10 s, because its async client would bring in HTTP/2.

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::{AddPortError, Gateway, GetExternalIpError, RequestError, SearchOptions};
use tokio::task::spawn_blocking;

use super::gateway::Path;
use super::{LEASE_SECONDS, OpenPort, Problem};

/// A search lets routers wait 3 s before they answer.
const SEARCH_TIME: Duration = Duration::from_secs(4);
/// The most outer ports that we ask for before we take it as a refusal.
const MAX_PORTS_TRIED: u16 = 8;
/// Further ports lie this far apart, which keeps them clear of the ones that neighbouring servers want first.
const PORT_STEP: u16 = 1000;
const FIRST_UNPRIVILEGED_PORT: u16 = 1024;
/// The router's settings page shows this beside the port.
const DESCRIPTION: &str = "Linefeud";

#[derive(Clone)]
pub(super) struct Mapping {
    router: Box<Gateway>,
    inner: SocketAddrV4,
    port: OpenPort,
}

pub(super) async fn find_router(path: Path) -> Option<Gateway> {
    let mut options = SearchOptions::default();
    (options.bind_addr, options.timeout) = ((*path.inner.ip(), 0).into(), Some(SEARCH_TIME));
    spawn_blocking(|| igd_next::search_gateway(options)).await.ok()?.ok()
}

impl Mapping {
    pub(super) async fn ask(router: Gateway, inner: SocketAddrV4, outer_port: u16) -> Result<Self, Problem> {
        // The ports are the same each time, so that a server which was killed takes over its old mapping.
        let others = (1..MAX_PORTS_TRIED)
            .map(move |step| inner.port().wrapping_add(step * PORT_STEP).max(FIRST_UNPRIVILEGED_PORT));
        Self::add(Box::new(router), inner, std::iter::once(outer_port).chain(others).collect()).await
    }

    pub(super) fn port(&self) -> OpenPort {
        self.port
    }

    pub(super) async fn renew(&mut self) -> Result<(), Problem> {
        let renewed = Self::add(self.router.clone(), self.inner, vec![self.port.outer.port()]).await;
        match renewed {
            Ok(renewed) => *self = renewed,
            // Some of these routers take a second request for a conflict, and the first still holds.
            Err(Problem::Refused) if self.port.is_permanent => {}
            Err(problem) => return Err(problem),
        }
        Ok(())
    }

    pub(super) async fn end(self) {
        spawn_blocking(move || self.router.remove_port(TCP, self.port.outer.port()).is_ok()).await.ok();
    }

    /// Maps the first of `outer_ports` that the router grants.
    async fn add(router: Box<Gateway>, inner: SocketAddrV4, outer_ports: Vec<u16>) -> Result<Self, Problem> {
        let add = move || {
            let outer_ip = outer_address(&router)?;
            for outer_port in outer_ports {
                match add_port(&router, inner, SocketAddrV4::new(outer_ip, outer_port)) {
                    Err(Problem::Refused) => {}
                    added => return added.map(|port| Self { router, inner, port }),
                }
            }
            Err(Problem::Refused)
        };
        spawn_blocking(add).await.unwrap_or(Err(Problem::NoRouter))
    }
}

fn outer_address(router: &Gateway) -> Result<Ipv4Addr, Problem> {
    use GetExternalIpError::{ActionNotAuthorized, RequestError as Failed};
    match router.get_external_ip() {
        Ok(IpAddr::V4(ip)) => Problem::check_outer_address(ip).map(|()| ip),
        // A router without a public address answers with an empty one, or with an error.
        Ok(IpAddr::V6(_)) | Err(Failed(RequestError::InvalidResponse(_) | RequestError::ErrorCode(..))) => {
            Err(Problem::NoPublicAddress)
        }
        Err(ActionNotAuthorized) => Err(Problem::Refused),
        Err(Failed(_)) => Err(Problem::NoRouter),
    }
}

fn add_port(router: &Gateway, inner: SocketAddrV4, outer: SocketAddrV4) -> Result<OpenPort, Problem> {
    let add = |seconds| router.add_port(TCP, outer.port(), inner.into(), seconds, DESCRIPTION);
    let first = add(LEASE_SECONDS);
    let is_permanent = matches!(first, Err(AddPortError::OnlyPermanentLeasesSupported));
    match if is_permanent { add(0) } else { first } {
        Ok(()) => Ok(OpenPort { outer, is_permanent }),
        Err(AddPortError::RequestError(RequestError::AttoHttpError(_) | RequestError::IoError(_))) => {
            Err(Problem::NoRouter)
        }
        Err(_) => Err(Problem::Refused),
    }
}

#[cfg(test)]
mod tests;
