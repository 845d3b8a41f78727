//! Runs a server on a port.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Result, ensure};
use linefeud_client::{Home, Hosting, Route};
use linefeud_protocol::{Goodbye, Join, Name, RoomName};
use linefeud_server::{Door, RoomOptions, Server, ServerOptions};
use tokio::task::JoinHandle;
use tracing::info;

use crate::announcement::Announcement;
use crate::cli::ServerFlags;
use crate::{invite, listener};

pub(crate) struct Listening {
    pub(crate) server: Server,
    address: SocketAddr,
    accepting: JoinHandle<()>,
    announcement: Option<Announcement>,
}

impl Listening {
    /// The LAN hears of it as `name`.
    pub(crate) fn start(flags: &ServerFlags, name: &Name, home: &Home) -> Result<Self> {
        let &ServerFlags { bind, port, seats, min_players, .. } = flags;
        ensure!(
            min_players <= seats,
            "no round could start with --min-players {min_players} and --seats {seats}; change one"
        );
        let listener = listener::open(bind, port)?;
        let room = RoomOptions { seats, min_players, ..RoomOptions::default() };
        let server = Server::new(ServerOptions {
            door: Door { password: flags.password.clone() },
            room,
            home: Some(home.data().to_owned()),
            replays: flags.replays,
        });
        let address = listener.local_addr()?;
        let accepting = tokio::spawn(server.clone().listen(listener));
        Ok(Self { server, address, accepting, announcement: Announcement::start(address, name) })
    }

    pub(crate) async fn close(self, goodbye: Goodbye) {
        if let Some(announcement) = self.announcement {
            announcement.withdraw().await;
        }
        self.accepting.abort();
        self.accepting.await.ok();
        self.server.close(goodbye).await;
    }

    /// What the host's screen needs, for a host who has joined `room` with `join`.
    pub(crate) fn hosting(&self, room: &RoomName, join: &Join) -> Hosting {
        let (likeliest, others) = invite::addresses(self.address);
        let audience = if likeliest.ip().is_loopback() {
            "Only this machine can join, with:"
        } else {
            "Friends on your network join with:"
        };
        let server = self.server.clone();
        Hosting {
            audience: audience.to_owned(),
            command: invite::join_command(likeliest, room, join),
            others: others.into_iter().map(invite::typed).collect(),
            connections: Box::new(move || server.guests()),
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
    let machine = hostname::get().unwrap_or_else(|_| "server".into());
    let listening = Listening::start(flags, &Name::salvage(&machine.to_string_lossy()), &Home::find()?)?;
    // Scripts connect to what this line says, and `[::]` leads nowhere if IPv6 is off.
    let shown = SocketAddr::new(flags.bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), listening.address.port());
    writeln!(std::io::stdout(), "listening on ws://{shown}")?;
    let (likeliest, others) = invite::addresses(listening.address);
    info!("players join with: linefeud join {}", invite::typed(likeliest));
    others.into_iter().for_each(|other| info!("another address: {}", invite::typed(other)));
    stop.await;
    listening.close(Goodbye::for_now("the server has stopped")).await;
    Ok(())
}
