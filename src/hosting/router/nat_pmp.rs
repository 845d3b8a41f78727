//! NAT-PMP, and its successor PCP. With both, the router picks another outer port if ours is taken.

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::num::NonZeroU16;
use std::time::Duration;

use crab_nat::InternetProtocol::Tcp;
use crab_nat::{PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp, pcp};

use super::gateway::Path;
use super::{LEASE_SECONDS, OpenPort, Problem};

/// A request is sent three times, and given up after about 1.75 s.
const PATIENCE: TimeoutConfig =
    TimeoutConfig { initial_timeout: Duration::from_millis(250), max_retries: 2, max_retry_timeout: None };

#[derive(Clone, Copy)]
pub(super) enum Protocol {
    NatPmp,
    Pcp,
}

pub(super) struct Mapping {
    path: Path,
    granted: PortMapping,
    outer_ip: Ipv4Addr,
}

impl Mapping {
    pub(super) async fn ask(protocol: Protocol, path: Path, outer_port: u16) -> Result<Self, Problem> {
        match protocol {
            // A router that gives its address and then falls silent has refused. miniupnpd takes that long.
            Protocol::NatPmp => Self::by_nat_pmp(path, outer_port, Problem::Refused).await,
            Protocol::Pcp => Self::by_pcp(path, outer_port, None).await,
        }
    }

    pub(super) fn port(&self) -> OpenPort {
        let outer = SocketAddrV4::new(self.outer_ip, self.granted.external_port().get());
        OpenPort { outer, is_permanent: false }
    }

    pub(super) fn lifetime(&self) -> Duration {
        Duration::from_secs(self.granted.lifetime().into())
    }

    /// The crate's own renewal would ask for whatever time was last granted, and miss a new outer address.
    pub(super) async fn renew(&mut self) -> Result<(), Problem> {
        let outer_port = self.granted.external_port().get();
        *self = match self.granted.mapping_type() {
            PortMappingType::NatPmp => Self::by_nat_pmp(self.path, outer_port, Problem::NoRouter).await?,
            PortMappingType::Pcp { nonce, .. } => Self::by_pcp(self.path, outer_port, Some(nonce)).await?,
        };
        Ok(())
    }

    pub(super) async fn end(self) {
        self.granted.try_drop().await.ok();
    }

    /// `silence` is what it means if the router does not answer the request for the port.
    async fn by_nat_pmp(path: Path, outer_port: u16, silence: Problem) -> Result<Self, Problem> {
        let outer_ip = natpmp::external_address(path.router.into(), Some(PATIENCE)).await?;
        Problem::check_outer_address(outer_ip)?;
        let granted = natpmp::port_mapping(path.router.into(), Tcp, inner_port(path), options(outer_port));
        let granted = granted.await.map_err(|failure| silence.or_clearer(failure.into()))?;
        Ok(Self { path, granted, outer_ip })
    }

    async fn by_pcp(path: Path, outer_port: u16, nonce: Option<pcp::Nonce>) -> Result<Self, Problem> {
        let request =
            pcp::BaseMapRequest::new(path.router.into(), (*path.inner.ip()).into(), Tcp, inner_port(path));
        let granted = pcp::port_mapping(request, nonce, None, options(outer_port)).await?;
        let outer_ip = match granted.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } if let IpAddr::V4(ip) = external_ip.to_canonical() => ip,
            _ => Ipv4Addr::UNSPECIFIED,
        };
        Ok(Self { path, granted, outer_ip })
    }
}

fn inner_port(path: Path) -> NonZeroU16 {
    NonZeroU16::new(path.inner.port()).expect("a listener has a port")
}

fn options(outer_port: u16) -> PortMappingOptions {
    PortMappingOptions {
        external_port: NonZeroU16::new(outer_port),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: Some(PATIENCE),
    }
}

impl From<natpmp::Failure> for Problem {
    fn from(failure: natpmp::Failure) -> Self {
        use natpmp::Failure::{InvalidResponse, NetworkFailure, Socket, Timeout, UnsupportedVersion};
        match failure {
            Socket(_) | Timeout | InvalidResponse(_) | UnsupportedVersion(_) => Self::NoRouter,
            NetworkFailure => Self::NoPublicAddress,
            _ => Self::Refused,
        }
    }
}

impl From<pcp::Failure> for Problem {
    fn from(failure: pcp::Failure) -> Self {
        use pcp::Failure::{InvalidResponse, NetworkFailure, Nonce, Socket, Timeout, UnsupportedVersion};
        match failure {
            Socket(_) | Timeout | Nonce | InvalidResponse(_) | UnsupportedVersion(_) => Self::NoRouter,
            NetworkFailure(_) => Self::NoPublicAddress,
            _ => Self::Refused,
        }
    }
}
