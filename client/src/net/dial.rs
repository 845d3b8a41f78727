//! One attempt to open a websocket to a room.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::select_ok;
use linefeud_client_logic::Failure;
use linefeud_protocol::{MAX_SERVER_PACKET, RoomName};
use tokio::io::{AsyncRead, AsyncWrite, DuplexStream};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::lookup;
use super::tls::{self, TlsError};
use crate::address::Address;

/// The time for one round trip: to look up a name, to connect, or to be answered. Each step has its own, so
/// that a slow link gets through all of them, while a dead address still fails at the first.
pub(super) const STEP_TIME: Duration = Duration::from_secs(5);

/// The head start that each of a name's addresses gets on the next, as in RFC 8305.
pub(super) const HEAD_START: Duration = Duration::from_millis(250);

/// From macOS 15, a program reaches the LAN only if the app that started it has this permission.
pub(super) const LOCAL_NETWORK_ADVICE: &str = "allow your terminal app under System Settings > Privacy & Security > \
    Local Network, and start it again";

/// The way to a server.
#[derive(Clone)]
#[non_exhaustive]
pub enum Route {
    Remote(Address),
    /// Opens a connection to a server in this process.
    Local(Arc<dyn Fn() -> DuplexStream + Send + Sync>),
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectError {
    #[error("no machine of that name was found; check the spelling, or type its IP address")]
    UnknownHost,
    #[error("nobody is listening there; check the address and port, and that the host has started the game")]
    Refused,
    #[error(
        "nothing answered, which usually means the host's firewall, guest Wi-Fi, WSL2 or NAT; type the \
         address that the host's lobby shows, or from another network their VPN address or forwarded port"
    )]
    NoAnswer,
    #[error("{0}; check the address and your network")]
    Network(ErrorKind),
    #[error(
        "it accepted the connection but did not answer as a Linefeud server; check the address and the port"
    )]
    Mute,
    #[error("its proxy answers with status {0}, so the server behind it is down; tell the host")]
    Gateway(u16),
    #[error(transparent)]
    Tls(#[from] TlsError),
    #[error(transparent)]
    Failed(#[from] Failure),
    /// macOS could not reach a machine on the LAN. It reports a missing permission and a missing machine alike.
    #[error(
        "macOS cannot reach it; {LOCAL_NETWORK_ADVICE}, or else check the address and the host's firewall"
    )]
    LocalNetwork,
}

pub(super) trait Transport: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Transport for T {}

pub(super) type WebSocket = WebSocketStream<Box<dyn Transport>>;

/// With `is_invite`, the server is told that joining must not make the room.
pub(super) async fn dial(route: Route, room: RoomName, is_invite: bool) -> Result<WebSocket, ConnectError> {
    let (url, stream): (_, Box<dyn Transport>) = match &route {
        Route::Remote(address) => (address.socket_url(&room), open_stream(address).await?),
        Route::Local(open) => (format!("ws://localhost/ws/{room}"), Box::new(open())),
    };
    let url = if is_invite { url + "?locked" } else { url };
    let config = WebSocketConfig::default()
        .read_buffer_size(4 * 1024)
        .max_write_buffer_size(MAX_SERVER_PACKET)
        .max_message_size(Some(MAX_SERVER_PACKET))
        .max_frame_size(Some(MAX_SERVER_PACKET));
    match timeout(STEP_TIME, tokio_tungstenite::client_async_with_config(url, stream, Some(config))).await {
        Ok(Ok((socket, _))) => Ok(socket),
        Ok(Err(Error::Http(reply))) if reply.status().is_server_error() => {
            Err(ConnectError::Gateway(reply.status().as_u16()))
        }
        Ok(Err(_)) => Err(Failure::NotLinefeud.into()),
        Err(_) => Err(ConnectError::Mute),
    }
}

pub(super) async fn open_stream(address: &Address) -> Result<Box<dyn Transport>, ConnectError> {
    let started = Instant::now();
    let stream = connect(address).await?;
    if !address.is_secure() {
        return Ok(Box::new(stream));
    }
    // TLS 1.2 takes a second round trip, which lasts about as long as connecting did.
    let securing = timeout(STEP_TIME + started.elapsed(), tls::secure(stream, address.host_and_port().0));
    Ok(Box::new(securing.await.map_err(|_| ConnectError::Mute)??))
}

async fn connect(address: &Address) -> Result<TcpStream, ConnectError> {
    let (host, port) = address.host_and_port();
    let targets = lookup::addresses(host, port, STEP_TIME).await;
    let needs_permission = cfg!(target_os = "macos") && is_on_lan(host, &targets);
    if targets.is_empty() {
        return Err(if needs_permission { ConnectError::LocalNetwork } else { ConnectError::UnknownHost });
    }
    let attempt = |(order, target): (u32, SocketAddr)| {
        Box::pin(async move {
            if order > 0 {
                sleep(HEAD_START * order).await;
            }
            let stream = TcpStream::connect(target).await?;
            stream.set_nodelay(true)?;
            io::Result::Ok(stream)
        })
    };
    match timeout(STEP_TIME, select_ok((0..).zip(targets).map(attempt))).await {
        Ok(Ok((stream, _))) => Ok(stream),
        Ok(Err(error)) => Err(explain(error.kind(), needs_permission)),
        Err(_) => Err(ConnectError::NoAnswer),
    }
}

fn is_on_lan(host: &str, targets: &[SocketAddr]) -> bool {
    let is_local = |target: &SocketAddr| match target.ip().to_canonical() {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    lookup::mdns_name(host).is_some() || targets.iter().any(is_local)
}

fn explain(failure: ErrorKind, needs_permission: bool) -> ConnectError {
    match failure {
        ErrorKind::ConnectionRefused => ConnectError::Refused,
        ErrorKind::HostUnreachable if needs_permission => ConnectError::LocalNetwork,
        // This error comes from a firewall that rejects, or from a Wi-Fi that keeps its guests apart.
        ErrorKind::HostUnreachable => ConnectError::NoAnswer,
        other => ConnectError::Network(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unreachable_host_names_the_permission_only_where_one_is_needed() {
        let words = |failure, needs_permission| explain(failure, needs_permission).to_string();
        assert!(words(ErrorKind::HostUnreachable, true).contains("Privacy & Security > Local Network"));
        assert!(words(ErrorKind::HostUnreachable, false).starts_with("nothing answered"));
        assert!(words(ErrorKind::ConnectionRefused, true).starts_with("nobody is listening"));
    }

    #[test]
    fn the_permission_guards_the_lan_and_neither_loopback_nor_the_internet() {
        let is_guarded = |ip: &str| is_on_lan("box", &[(ip.parse::<IpAddr>().unwrap(), 4410).into()]);
        assert_eq!(["192.168.1.20", "169.254.1.1", "fd00::20", "fe80::20"].map(is_guarded), [true; 4]);
        assert_eq!(["127.0.0.1", "::1", "198.51.100.20", "2001:db8::20"].map(is_guarded), [false; 4]);
        assert!(is_on_lan("box.local", &[]) && !is_on_lan("games.example", &[]));
    }
}
