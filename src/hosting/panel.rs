//! What the host's screen shows of the server.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use linefeud_client::Hosting;
use linefeud_client::private::{HostPanel, HostedServer, Invite};
use linefeud_protocol::{Join, RoomName};
use linefeud_server::private::reachable_addresses;
use tokio::sync::{Mutex, watch};

use super::ListeningServer;
use super::invite::{self, Entrance};
use super::router::PortState;

const CMD_QUOTES: &str = "In cmd.exe, use \" in place of '.";

pub(crate) struct WatchedServer<'a> {
    server: &'a ListeningServer,
    /// This receiver remembers which state of the port the screen has last been told of.
    shown_state: Mutex<watch::Receiver<PortState>>,
}

impl<'a> WatchedServer<'a> {
    pub(crate) fn new(server: &'a ListeningServer) -> Self {
        Self { server, shown_state: Mutex::new(server.opener.state()) }
    }
}

impl HostedServer for WatchedServer<'_> {
    fn panel(&self, room: &RoomName, join: &Join) -> HostPanel {
        let listening = self.server;
        // The host may have joined before the server had a password.
        let join = Join { password: listening.password().cloned(), ..join.clone() };
        let invite_by = |entrance: Entrance<'_>| Invite {
            command: entrance.join_command(room, &join),
            link: entrance.link_for(room, &join),
        };
        let (likeliest, others) = reachable_addresses(listening.address);
        let state = *listening.opener.state().borrow();
        let (near, outside) = (Entrance::Direct(likeliest), listening.outer_entrance(state));
        let (audience, first, outside) = match (likeliest.ip().is_loopback(), outside) {
            (true, None) => ("Only this machine can join, with:", near, None),
            (true, Some(outside)) => ("Friends join with:", outside, None),
            (false, outside) => ("Friends on your network join with:", near, outside),
        };
        let (Invite { command, link }, server) = (invite_by(first), listening.server.clone());
        let quotes = (!invite::suits_every_shell(&join)).then(|| CMD_QUOTES.to_owned());
        HostPanel {
            lan: Hosting {
                audience: audience.to_owned(),
                command,
                link,
                others: others.into_iter().map(invite::typed).collect(),
                connections: Box::new(move || server.guests()),
            },
            outside: outside.map(invite_by),
            notes: quotes.into_iter().chain(listening.remark_on(state)).collect(),
            // A tunnel's guests all come from one address, so a late password could not tell them apart.
            is_public: listening.public_url.is_none().then(|| listening.opener.is_wanted()),
        }
    }

    fn connection_counter(&self) -> Option<Box<dyn Fn() -> usize + Send + Sync>> {
        let server = self.server.server.clone();
        Some(Box::new(move || server.guests()))
    }

    fn changed(&self) -> LocalBoxFuture<'_, ()> {
        let changed = async {
            if self.shown_state.lock().await.changed().await.is_err() {
                std::future::pending().await
            }
        };
        changed.boxed_local()
    }

    fn set_public(&self, is_public: bool) {
        self.server.set_public(is_public);
    }
}
