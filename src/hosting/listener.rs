//! Opens the server's port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::{Result, anyhow};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

const BACKLOG: i32 = 1024;
const SEND_BUFFER_BYTES: usize = 64 * 1024;

/// Without `bind`, the server listens on every IPv4 address, and on every IPv6 address if the machine has
/// IPv6.
pub(super) fn open(bind: Option<IpAddr>, port: u16) -> Result<TcpListener> {
    let ip = bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    let opened = match bind {
        Some(_) => listen((ip, port).into()),
        None => listen((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
            // Falling back to IPv4 would send IPv6 players to the program that has the port.
            ErrorKind::AddrInUse => Err(error),
            _ => listen((ip, port).into()),
        }),
    };
    opened.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is in use; stop the program that has it, or pick another with --port")
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("{ip} is not an address of this machine; give --bind one that is")
        }
        ErrorKind::PermissionDenied => {
            anyhow!("this user may not listen on port {port}; pick one above 1023 with --port")
        }
        _ => anyhow!("cannot listen on {ip}, port {port}: {error}; try another --bind or --port"),
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        // Systems differ in whether an IPv6 socket takes IPv4 too by default.
        socket.set_only_v6(false)?;
    }
    // Reuse lets a restart go ahead without waiting for old connections. On Windows it would share a port in
    // use.
    socket.set_reuse_address(cfg!(unix))?;
    // Connections inherit this size. Without it, a peer that never reads could hold megabytes in the kernel.
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}
