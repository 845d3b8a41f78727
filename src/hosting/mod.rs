//! Runs a server on a port.

mod announcement;
mod config;
mod config_rooms;
mod config_values;
mod flags;
mod invite;
mod listener;
mod serve;

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use linefeud_client::{Home, Hosting, Route};
use linefeud_protocol::{Goodbye, Join, Name, Password, RoomName};
use linefeud_server::private::reachable_addresses;
use linefeud_server::{Limits, RoomOptions, Server};
use tokio::task::JoinHandle;
use tracing::warn;

use self::announcement::Announcement;
use self::config::Config;
pub(crate) use self::flags::{ServeFlags, ServerFlags};
pub(crate) use self::serve::serve;

/// The file descriptors that are set aside for the databases, the replays and the program itself.
const SPARE_DESCRIPTORS: u64 = 48;

pub(crate) struct ListeningServer {
    pub(crate) server: Server,
    pub(crate) password: Option<Password>,
    address: SocketAddr,
    accepting: JoinHandle<()>,
    announcement: Option<Announcement>,
}

impl ListeningServer {
    /// Starts the server of a player who hosts.
    pub(crate) fn host(flags: &ServerFlags, name: &Name, home: &Home) -> Result<Self> {
        let mut config = flags.apply_to(Config::default().with_environment()?);
        config.server.is_hosted = true;
        Self::start(config, name, home)
    }

    /// Starts a server, and announces it to the LAN as `name`.
    fn start(config: Config, name: &Name, home: &Home) -> Result<Self> {
        config.check()?;
        let (listener, mut options) = (listener::open(config.bind, config.port)?, config.server);
        let address = listener.local_addr()?;
        (options.home, options.port) = (Some(home.data().to_owned()), address.port());
        fit_to_descriptors(&mut options.limits);
        let (password, server) = (options.password.clone(), Server::new(options)?);
        let accepting = tokio::spawn(server.clone().listen(listener));
        Ok(Self { server, password, address, accepting, announcement: Announcement::start(address, name) })
    }

    pub(crate) async fn close(self, goodbye: Goodbye) {
        if let Some(announcement) = self.announcement {
            announcement.withdraw().await;
        }
        self.accepting.abort();
        self.accepting.await.ok();
        self.server.close(goodbye).await;
    }

    /// Gathers what the screen shows to a host who has joined `room` with `join`.
    pub(crate) fn hosting(&self, room: &RoomName, join: &Join) -> Hosting {
        let (likeliest, others) = reachable_addresses(self.address);
        let audience = if likeliest.ip().is_loopback() {
            "Only this machine can join, with:"
        } else {
            "Friends on your network join with:"
        };
        let server = self.server.clone();
        Hosting {
            audience: audience.to_owned(),
            command: invite::join_command(likeliest, room, join),
            link: invite::link_for(likeliest, room, join),
            others: others.into_iter().map(invite::typed).collect(),
            connections: Box::new(move || server.guests()),
        }
    }
}

pub(crate) fn route_to(server: &Server) -> Route {
    let server = server.clone();
    Route::Local(Arc::new(move || server.connect()))
}

impl Config {
    /// Finds the mistakes that lie between settings, which are each valid alone.
    fn check(&self) -> Result<()> {
        let RoomOptions { seats, min_players, .. } = self.server.room;
        ensure!(
            min_players <= seats,
            "no round could start with --min-players {min_players} and --seats {seats}; change one"
        );
        Ok(())
    }
}

/// Raises the process's limit on open files. Where that falls short it lowers the server's limits, so that a
/// crowd gets a clear refusal and results can still be written.
fn fit_to_descriptors(limits: &mut Limits) {
    let wanted = u64::from(limits.connections) + u64::from(limits.handshakes);
    let granted = rlimit::increase_nofile_limit(wanted + SPARE_DESCRIPTORS).unwrap_or(u64::MAX);
    if let Ok(available) = u32::try_from(granted.saturating_sub(SPARE_DESCRIPTORS))
        && u64::from(available) < wanted
    {
        limits.handshakes = limits.handshakes.min(available / 4).max(1);
        limits.connections = limits.connections.min(available.saturating_sub(limits.handshakes));
        warn!(
            descriptors = granted,
            connections = limits.connections,
            "the system allows too few open files, so fewer can connect"
        );
    }
}
