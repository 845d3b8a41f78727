//! A client with its socket, which it opens again whenever it is lost.

use std::future::poll_fn;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, SinkExt, StreamExt};
use linefeud_client_logic::private::ClientExt;
use linefeud_client_logic::{Bot, Client, Failure, Health};
use linefeud_protocol::{Join, Password, RoomName};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::dial::{ConnectError, Route, WebSocket, dial};
use super::inquiry::Answer;
use crate::home::{Home, Identities, SeatFile};

/// The time that we wait for the server to confirm that we have left.
const LEAVING_TIME: Duration = Duration::from_secs(1);

/// Where a session keeps the tokens that should outlast its process.
#[derive(Default)]
pub struct Keyring {
    seat_file: Option<SeatFile>,
    identities: Option<Identities>,
}

impl Keyring {
    pub fn new(seat_file: Option<SeatFile>, identities: Option<Identities>) -> Self {
        Self { seat_file, identities }
    }
}

pub struct Session {
    pub client: Client,
    route: Route,
    room: RoomName,
    started: Instant,
    socket: Option<WebSocket>,
    attempts: FuturesUnordered<BoxFuture<'static, Result<WebSocket, ConnectError>>>,
    seat_file: Option<SeatFile>,
    identities: Option<Identities>,
}

impl Session {
    /// Joins a room and waits until it is known. Only this first attempt can fail; later ones are repeated.
    pub async fn open(
        route: Route,
        room: RoomName,
        mut join: Join,
        Keyring { seat_file, identities }: Keyring,
    ) -> Result<Self, ConnectError> {
        join.seat = seat_file.as_ref().and_then(SeatFile::token).or(join.seat);
        let socket = Some(dial(route.clone(), room.clone()).await?);
        let client =
            Client::new(join).with_identities(identities.as_ref().map(Identities::load).unwrap_or_default());
        let attempts = FuturesUnordered::new();
        let mut session =
            Self { client, route, room, started: Instant::now(), socket, attempts, seat_file, identities };
        session.client.connected(session.now());
        while session.client.identity().is_none() || session.client.health() != Health::Good {
            if let Health::Reconnecting { reason, .. } = session.client.health()
                && !session.client.wants_socket()
            {
                let failure = session.client.failure().cloned().or(reason.map(Failure::Dismissed));
                return Err(failure.map_or(ConnectError::Mute, ConnectError::Failed));
            }
            session.step(None).await;
        }
        Ok(session)
    }

    /// The time, as the client counts it.
    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn room(&self) -> &RoomName {
        &self.room
    }

    /// Asks this session's server for its rooms.
    pub(crate) fn ask_for_rooms(&self) -> impl Future<Output = Answer> + use<> {
        let (route, password) = (self.route.clone(), self.client.request().password.clone());
        async move { Answer::ask_by(route, password.as_ref()).await }
    }

    /// Opens a second session as the same person, in another room of the same server.
    pub(crate) fn open_beside(
        &self,
        home: &Home,
        room: RoomName,
        room_password: Option<Password>,
    ) -> impl Future<Output = Result<Self, ConnectError>> + use<> {
        let join = Join { room_password, unlisted: false, ..self.client.request().clone() };
        let seat_file = match &self.route {
            Route::Remote(address) => SeatFile::claim(home, address, &room, &join.name),
            Route::Local(_) => None,
        };
        let identities = self.identities.clone();
        Self::open(self.route.clone(), room, join, Keyring { seat_file, identities })
    }

    /// Sends what there is to send, then waits until something has happened or it is `wake_at`.
    /// It is cancel-safe.
    pub async fn step(&mut self, wake_at: Option<Duration>) {
        // The socket is polled once before the deadline is read, since sending moves the client's deadline.
        if poll_fn(|context| Poll::Ready(self.poll(context))).await.is_pending() {
            let deadline = self.client.deadline().into_iter().chain(wake_at).min();
            let deadline = deadline.map(|deadline| self.started + deadline);
            let happens = poll_fn(|context| self.poll(context));
            match deadline {
                Some(deadline) => _ = timeout_at(deadline, happens).await,
                None => happens.await,
            }
        }
        self.client.advance(self.now());
        if let Some((file, token)) = self.seat_file.as_mut().zip(self.client.token()) {
            file.keep(token);
        }
        if let Some((identities, (server, token))) = self.identities.as_ref().zip(self.client.identity()) {
            identities.remember(server, token);
        }
    }

    /// Lets a bot play until something has happened. It is cancel-safe.
    pub async fn step_with(&mut self, bot: &mut Bot) {
        let now = self.now();
        bot.play(&mut self.client, now);
        self.step(bot.deadline()).await;
    }

    /// Gives up the seat. Just dropping a session leaves it to be reclaimed.
    pub async fn leave(mut self) {
        self.client.leave();
        let confirmed = async {
            while self.client.wants_socket() {
                self.step(None).await;
            }
        };
        timeout(LEAVING_TIME, confirmed).await.ok();
        if let Some(file) = self.seat_file.filter(|_| self.client.failure().is_some()) {
            file.remove();
        }
    }

    fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let now = self.now();
        if let Some(mut socket) = self.socket.take_if(|_| !self.client.wants_socket()) {
            // The closing frame is sent only if the socket takes it at once.
            _ = socket.poll_close_unpin(context);
        }
        let Some(socket) = &mut self.socket else { return self.poll_attempts(context, now) };
        if ready!(exchange(socket, &mut self.client, now, context)).is_err() {
            self.client.disconnected(now);
        }
        Poll::Ready(())
    }

    /// Attempts overlap, because one whose first packet was lost would not try again for seconds.
    fn poll_attempts(&mut self, context: &mut Context<'_>, now: Duration) -> Poll<()> {
        if self.client.poll_dial(now) {
            self.attempts.push(dial(self.route.clone(), self.room.clone()).boxed());
        }
        while let Poll::Ready(Some(attempt)) = self.attempts.poll_next_unpin(context) {
            if let Ok(socket) = attempt {
                self.attempts.clear();
                self.socket = Some(socket);
                self.client.connected(now);
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }
}

/// The most packets that one step takes, so that a flood cannot keep keys waiting.
const MAX_PACKETS_PER_STEP: usize = 64;

/// Sends without ever waiting for the socket, and is ready once packets have come.
fn exchange(
    socket: &mut WebSocket,
    client: &mut Client,
    now: Duration,
    context: &mut Context<'_>,
) -> Poll<Result<(), Error>> {
    // Reading comes first: after a stall of our own, what is waiting shows that the link is alive.
    let mut received = 0;
    while received < MAX_PACKETS_PER_STEP
        && let Poll::Ready(message) = socket.poll_next_unpin(context)
    {
        match message.ok_or(Error::ConnectionClosed)?? {
            message @ (Message::Binary(_) | Message::Text(_)) => client.receive(&message.into_data(), now),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_) => {}
        }
        received += 1;
    }
    while let Some(packet) = client.poll_transmit(now) {
        socket.start_send_unpin(Message::binary(packet))?;
    }
    _ = socket.poll_flush_unpin(context)?;
    if received > 0 || !client.wants_socket() { Poll::Ready(Ok(())) } else { Poll::Pending }
}
