//! Starts a server on a port, and works out what friends must type to reach it.

use std::io::{ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use linefeud_client::{Hosting, Route};
use linefeud_protocol::{DEFAULT_PORT, Goodbye, Join, RoomName};
use linefeud_server::{Door, RoomOptions, Server, ServerOptions};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::cli::ServerFlags;

pub(crate) struct Listening {
    pub(crate) server: Server,
    address: SocketAddr,
    accepting: JoinHandle<()>,
}

impl Listening {
    pub(crate) async fn start(flags: &ServerFlags) -> Result<Self> {
        let &ServerFlags { bind, port, seats, min_players, .. } = flags;
        ensure!(
            min_players <= seats,
            "no round could start with --min-players {min_players} and --seats {seats}; change one"
        );
        let listener = TcpListener::bind((bind, port)).await.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is in use; stop the program that has it, or pick another with --port")
            }
            ErrorKind::AddrNotAvailable => {
                anyhow!("{bind} is not an address of this machine; give --bind one that is")
            }
            ErrorKind::PermissionDenied => {
                anyhow!("this user may not listen on port {port}; pick one above 1023 with --port")
            }
            _ => anyhow!("cannot listen on {bind}, port {port}: {error}; try another --bind or --port"),
        })?;
        let room = RoomOptions { seats, min_players, ..RoomOptions::default() };
        let server = Server::new(ServerOptions { door: Door { password: flags.password.clone() }, room });
        let address = listener.local_addr()?;
        Ok(Self { accepting: tokio::spawn(server.clone().listen(listener)), server, address })
    }

    pub(crate) async fn close(self, goodbye: Goodbye) {
        self.accepting.abort();
        self.accepting.await.ok();
        self.server.close(goodbye).await;
    }

    /// What the host's screen needs, for a host who has joined `room` with `join`.
    pub(crate) fn hosting(&self, room: &RoomName, join: &Join) -> Hosting {
        let ip = if self.address.ip().is_unspecified() { lan_address() } else { self.address.ip() };
        let audience = if ip.is_loopback() {
            "Only this machine can join, with:"
        } else {
            "Friends on your network join with:"
        };
        let server = self.server.clone();
        Hosting {
            audience: audience.to_owned(),
            command: join_command(SocketAddr::new(ip, self.address.port()), room, join),
            guests: Box::new(move || server.guests().saturating_sub(1)),
        }
    }
}

pub(crate) fn route_to(server: &Server) -> Route {
    let server = server.clone();
    Route::Local(Arc::new(move || server.connect()))
}

pub(crate) async fn serve(flags: &ServerFlags) -> Result<()> {
    let stop = crate::stop_signal()?;
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    let listening = Listening::start(flags).await?;
    writeln!(std::io::stdout(), "listening on ws://{}", listening.address)?;
    stop.await;
    listening.close(Goodbye::for_now("the server has stopped")).await;
    Ok(())
}

fn lan_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let candidates =
        interfaces.iter().filter(|interface| interface.is_oper_up()).filter_map(|interface| match interface
            .ip()
        {
            IpAddr::V4(ip) => Some((interface.name.as_str(), ip)),
            IpAddr::V6(_) => None,
        });
    likeliest(candidates).into()
}

/// Prefers a private address on real hardware to those of containers, VPNs and the machine itself.
fn likeliest<'a>(candidates: impl Iterator<Item = (&'a str, Ipv4Addr)>) -> Ipv4Addr {
    const VIRTUAL: [&str; 11] =
        ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale", "zt"];
    let doubts = |&(name, ip): &(&str, Ipv4Addr)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_ascii_lowercase().starts_with(prefix));
        (ip.is_loopback(), ip.is_link_local(), is_virtual, !ip.is_private())
    };
    candidates.min_by_key(doubts).map_or(Ipv4Addr::LOCALHOST, |(_, ip)| ip)
}

fn join_command(address: SocketAddr, room: &RoomName, join: &Join) -> String {
    let target = if address.port() == DEFAULT_PORT { address.ip().to_string() } else { address.to_string() };
    let mut words = vec!["linefeud", "join", &target];
    if *room != RoomName::main() {
        words.extend(["--room", room.as_str()]);
    }
    for (flag, password) in [("--password", &join.password), ("--room-password", &join.room_password)] {
        words.extend(password.iter().flat_map(|password| [flag, password.as_str()]));
    }
    shlex::try_join(words).expect("checked text holds no NUL")
}

#[cfg(test)]
mod tests {
    use linefeud_protocol::{Name, Role};

    use super::*;

    #[test]
    fn the_invite_prefers_the_real_lan() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("eth1", "169.254.3.3"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "192.168.1.20"),
        ];
        for count in 1..=interfaces.len() {
            let candidates = interfaces[..count].iter().map(|(name, ip)| (*name, ip.parse().unwrap()));
            assert_eq!(likeliest(candidates).to_string(), interfaces[count - 1].1);
        }
    }

    #[test]
    fn the_command_holds_all_that_a_friend_needs() {
        let mut join = Join::new(Name::salvage("ada"), Role::Player);
        assert_eq!(
            join_command("10.0.0.2:4410".parse().unwrap(), &RoomName::main(), &join),
            "linefeud join 10.0.0.2"
        );
        join.password = "open sesame".parse().ok();
        assert_eq!(
            join_command("10.0.0.2:7000".parse().unwrap(), &"den".parse().unwrap(), &join),
            "linefeud join 10.0.0.2:7000 --room den --password 'open sesame'"
        );
    }
}
