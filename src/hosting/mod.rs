//! Runs a server on a port.

mod announcement;
mod config;
mod config_rooms;
mod config_values;
mod flags;
mod invite;
mod listener;
mod outside;
mod panel;
mod passphrase;
mod quoting;
mod router;
mod serve;

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use linefeud_client::{Home, Route};
use linefeud_protocol::{Goodbye, Name, Password};
use linefeud_server::private::{PublicUrl, ServerOptionsExt};
use linefeud_server::{Limits, RoomOptions, Server};
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tracing::warn;

use self::announcement::Announcement;
use self::config::Config;
pub(crate) use self::flags::{ServeFlags, ServerFlags};
pub(crate) use self::panel::WatchedServer;
use self::router::PortOpener;
pub(crate) use self::serve::serve;
use crate::workers::workers;

/// The file descriptors that are set aside for the databases, the replays and the program itself.
const SPARE_DESCRIPTORS: u64 = 48;

pub(crate) struct ListeningServer {
    pub(crate) server: Server,
    password: OnceLock<Password>,
    address: SocketAddr,
    public_url: Option<PublicUrl>,
    opener: PortOpener,
    accepting: JoinHandle<()>,
    announcement: OnceLock<Option<Announcement>>,
}

impl ListeningServer {
    /// Starts the server of a player who hosts.
    pub(crate) fn host(flags: &ServerFlags, home: &Home) -> Result<Self> {
        let mut config = flags.apply_to(Config::default().with_environment()?);
        config.server.is_hosted = true;
        Self::start(config, home)
    }

    fn start(config: Config, home: &Home) -> Result<Self> {
        config.check()?;
        let _on_workers = workers()?.enter();
        let (listener, mut options) = (listener::open(config.bind, config.port)?, config.server);
        let address = listener.local_addr()?;
        options.home = Some(home.data().to_owned());
        options.set_port(address.port());
        fit_to_descriptors(&mut options.limits);
        options.set_public_url(config.public_url.clone());
        options.password = options.password.or_else(|| config.is_public.then(passphrase::make_up));
        let password = options.password.clone().map_or_else(OnceLock::new, OnceLock::from);
        let server = Server::new(options)?;
        let accepting = tokio::spawn(server.clone().listen(listener));
        let listening = Self {
            server,
            password,
            address,
            public_url: config.public_url,
            opener: PortOpener::new(address),
            accepting,
            announcement: OnceLock::new(),
        };
        listening.set_public(config.is_public);
        Ok(listening)
    }

    /// Tells the LAN of the server as `name`, unless that has been done.
    pub(crate) fn announce(&self, name: &Name) {
        self.announcement.get_or_init(|| Announcement::start(self.address, name));
    }

    pub(crate) fn password(&self) -> Option<&Password> {
        self.password.get()
    }

    pub(crate) async fn close(self, goodbye: Goodbye) {
        if let Some(announcement) = self.announcement.into_inner().flatten() {
            announcement.withdraw().await;
        }
        self.accepting.abort();
        self.accepting.await.ok();
        self.server.close(goodbye).await;
        // The port closes last, since a router may cut the connections that carry the goodbyes.
        self.opener.close().await;
    }
}

/// The way to a server in this process, which serves each connection on one of `workers`.
pub(crate) fn route_to(server: &Server, workers: &'static Handle) -> Route {
    let server = server.clone();
    Route::Local(Arc::new(move || {
        let _on_workers = workers.enter();
        server.connect()
    }))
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
