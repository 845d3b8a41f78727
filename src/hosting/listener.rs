//! Opens the server's port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::{Error, Result, anyhow};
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
    opened.map_err(|error| explain(&error, ip, port, cfg!(windows)))
}

fn explain(error: &io::Error, ip: IpAddr, port: u16, is_windows: bool) -> Error {
    match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is in use; stop the program that has it, or pick another with --port")
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("{ip} is not an address of this machine; give --bind one that is")
        }
        // Windows keeps no ports for administrators. It refuses those that are set aside for something else.
        ErrorKind::PermissionDenied if is_windows => anyhow!(
            "Windows has reserved port {port}, usually for Hyper-V, WSL2 or Docker; pick one with --port that \
             `netsh interface ipv4 show excludedportrange protocol=tcp` does not list"
        ),
        ErrorKind::PermissionDenied if (1..=1023).contains(&port) => {
            anyhow!("this user may not listen on port {port}; pick one above 1023 with --port")
        }
        _ => anyhow!("cannot listen on {ip}, port {port}: {error}; try another --bind or --port"),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forbidden_port_is_blamed_on_what_forbids_it() {
        let refusal = |port, is_windows| {
            explain(&ErrorKind::PermissionDenied.into(), Ipv4Addr::LOCALHOST.into(), port, is_windows)
                .to_string()
        };
        for port in [80, 4410] {
            assert!(
                refusal(port, true)
                    .starts_with(&format!("Windows has reserved port {port}, usually for Hyper-V"))
            );
        }
        assert_eq!(
            refusal(80, false),
            "this user may not listen on port 80; pick one above 1023 with --port"
        );
        assert_eq!(
            refusal(4410, false),
            "cannot listen on 127.0.0.1, port 4410: permission denied; try another --bind or --port"
        );
    }
}
