//! A forwarded port, by whichever protocol the router speaks.

use std::time::Duration;

use super::gateway::Path;
use super::{ASK_EVERY, OpenPort, Problem, Wish, nat_pmp, upnp};

/// A router that grants next to no time must not make us ask without a pause.
const LEAST_RENEWAL_WAIT: Duration = Duration::from_secs(1);

pub(super) struct Lease {
    path: Path,
    mapping: Mapping,
}

enum Mapping {
    NatPmp(nat_pmp::Mapping),
    Upnp(upnp::Mapping),
}

impl Lease {
    /// Tries each protocol in turn. UPnP is last, as only its leases may be permanent. A request that may open
    /// the port is never given up halfway, or the port could not be closed again.
    pub(super) async fn ask(path: Path, outer_port: u16, wish: &mut Wish) -> Result<Self, Problem> {
        let mut problem = Problem::NoRouter;
        for protocol in [nat_pmp::Protocol::NatPmp, nat_pmp::Protocol::Pcp] {
            if path.is_from_inner_address && wish.stands() {
                match nat_pmp::Mapping::ask(protocol, path, outer_port).await {
                    Ok(mapping) => return Ok(Self { path, mapping: Mapping::NatPmp(mapping) }),
                    Err(next) => problem = problem.or_clearer(next),
                }
            }
        }
        if let Some(router) = wish.while_it_stands(upnp::find_router(path)).await.flatten() {
            match upnp::Mapping::ask(router, path.inner, outer_port).await {
                Ok(mapping) => return Ok(Self { path, mapping: Mapping::Upnp(mapping) }),
                Err(next) => problem = problem.or_clearer(next),
            }
        }
        let is_public = Problem::check_outer_address(*path.inner.ip()).is_ok();
        Err(if problem == Problem::NoRouter && is_public { Problem::AlreadyPublic } else { problem })
    }

    pub(super) fn path(&self) -> Path {
        self.path
    }

    pub(super) fn port(&self) -> OpenPort {
        match &self.mapping {
            Mapping::NatPmp(mapping) => mapping.port(),
            Mapping::Upnp(mapping) => mapping.port(),
        }
    }

    pub(super) fn renew_after(&self) -> Duration {
        match &self.mapping {
            Mapping::NatPmp(mapping) => (mapping.lifetime() / 2).clamp(LEAST_RENEWAL_WAIT, ASK_EVERY),
            Mapping::Upnp(_) => ASK_EVERY,
        }
    }

    pub(super) async fn renew(&mut self) -> Result<(), Problem> {
        match &mut self.mapping {
            Mapping::NatPmp(mapping) => mapping.renew().await,
            Mapping::Upnp(mapping) => mapping.renew().await,
        }
    }

    /// If the router does not hear this, the lease runs out by itself.
    pub(super) async fn end(self) {
        match self.mapping {
            Mapping::NatPmp(mapping) => mapping.end().await,
            Mapping::Upnp(mapping) => mapping.end().await,
        }
    }
}
