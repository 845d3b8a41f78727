//! Runs the screens of a player who hosts, in a room and out of one.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use linefeud_protocol::{Join, RoomName};

use super::Ui;
use super::room::RoomEnd;
use crate::net::{ConnectError, Session};
use crate::screens::{HostPanel, Hosting, RoomExit, ServingScreen};
use crate::terminal::{Quit, QuitGuard};

/// The server that runs in the host's own process.
pub trait HostedServer {
    /// Gathers what is shown to a host who has joined `room` with `join`.
    fn panel(&self, room: &RoomName, join: &Join) -> HostPanel;

    /// Gives a function that counts the connections in rooms. Without one, Ctrl-C quits with no warning.
    fn connection_counter(&self) -> Option<Box<dyn Fn() -> usize + Send + Sync>>;

    /// Waits until the panel may have changed.
    fn changed(&self) -> LocalBoxFuture<'_, ()>;

    /// Starts or stops asking the router for a port.
    fn set_public(&self, is_public: bool);
}

/// A server of which only the released [`Hosting`] is known. Its menu offers nothing to set.
struct LanOnly<F>(F);

impl<F: Fn(&RoomName, &Join) -> Hosting> HostedServer for LanOnly<F> {
    fn panel(&self, room: &RoomName, join: &Join) -> HostPanel {
        self.0(room, join).into()
    }

    fn connection_counter(&self) -> Option<Box<dyn Fn() -> usize + Send + Sync>> {
        None
    }

    fn changed(&self) -> LocalBoxFuture<'_, ()> {
        std::future::pending().boxed_local()
    }

    fn set_public(&self, _: bool) {}
}

impl Ui {
    /// Runs until the host quits. They may leave the room meanwhile, and `enter` it again.
    pub async fn host(
        &mut self,
        hosting: impl Fn(&RoomName, &Join) -> Hosting,
        (room, join): (&RoomName, &Join),
        enter: impl AsyncFnMut() -> Result<Session, ConnectError>,
    ) -> Result<(), Quit> {
        host_server(self, &LanOnly(hosting), (room, join), enter).await
    }
}

/// Does what [`Ui::host`] does, for a server that can also be opened to other networks.
pub async fn host_server(
    ui: &mut Ui,
    server: &dyn HostedServer,
    (room, join): (&RoomName, &Join),
    enter: impl AsyncFnMut() -> Result<Session, ConnectError>,
) -> Result<(), Quit> {
    let hosted = go_in_and_out(ui, server, (room, join), enter).await;
    ui.terminal.quit_guard = QuitGuard::default();
    hosted
}

async fn go_in_and_out(
    ui: &mut Ui,
    server: &dyn HostedServer,
    (room, join): (&RoomName, &Join),
    mut enter: impl AsyncFnMut() -> Result<Session, ConnectError>,
) -> Result<(), Quit> {
    let guard = |own_connections| {
        let count = server.connection_counter();
        QuitGuard::of(move || HostPanel::question_about(count.as_ref()?(), own_connections))
    };
    loop {
        ui.terminal.quit_guard = guard(1);
        let reason = match enter().await {
            Ok(session) => match ui.run_rooms(session, Some(server)).await? {
                RoomEnd::ByPlayer(RoomExit::Quit) => return Ok(()),
                RoomEnd::ByPlayer(_) => None,
                RoomEnd::ByServer(failure) => Some(failure.to_string()),
            },
            Err(error) => Some(error.to_string()),
        };
        ui.terminal.quit_guard = guard(0);
        let mut screen = ServingScreen::new(server.panel(room, join), reason);
        let goes_back = loop {
            tokio::select! {
                answer = ui.run(&mut screen) => break answer?,
                () = server.changed() => screen.hosting = server.panel(room, join),
            }
        };
        if !goes_back {
            return Ok(());
        }
    }
}
