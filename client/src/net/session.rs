//! A client with its socket, which it opens again whenever it is lost.

use std::future::poll_fn;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, SinkExt, StreamExt};
use linefeud_client_logic::private::ClientExt;
use linefeud_client_logic::{Bot, Client, Failure, Health};
use linefeud_protocol::private::normal_name;
use linefeud_protocol::{Join, Password, RoomName};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::dial::{ConnectError, Route, STEP_TIME, WebSocket, dial};
use super::inquiry::Answer;
use super::invite::check_invite;
use super::keyring::Keyring;
use crate::address::Address;
use crate::home::{Home, SeatFile};

/// The time that we wait for the server to confirm that we have left, beyond a round trip.
const LEAVING_TIME: Duration = Duration::from_secs(1);

pub struct Session {
    pub client: Client,
    route: Route,
    room: RoomName,
    /// Whether the session came by an invite, so that none of its connections may make the room.
    is_invite: bool,
    started: Instant,
    socket: Option<WebSocket>,
    attempts: FuturesUnordered<BoxFuture<'static, Result<WebSocket, ConnectError>>>,
    keyring: Keyring,
}

/// Opens a session as [`Session::open`] does, for a caller who has run [`check_invite`] on any invite.
pub async fn open_checked(
    route: Route,
    room: RoomName,
    join: Join,
    keyring: Keyring,
) -> Result<Session, ConnectError> {
    let is_invite = matches!(&route, Route::Remote(address) if address.is_invite_to(&room));
    Session::enter(route, room, is_invite, join, keyring).await
}

impl Session {
    /// Joins a room and waits until it is known. Only this first attempt can fail; later ones are repeated.
    /// An invite to the room, which is a link that ends in `?locked`, never makes it.
    pub async fn open(
        route: Route,
        room: RoomName,
        join: Join,
        keyring: Keyring,
    ) -> Result<Self, ConnectError> {
        if let Route::Remote(address) = &route
            && address.is_invite_to(&room)
        {
            check_invite(address, &room, &join).await?;
        }
        open_checked(route, room, join, keyring).await
    }

    async fn enter(
        route: Route,
        room: RoomName,
        is_invite: bool,
        mut join: Join,
        keyring: Keyring,
    ) -> Result<Self, ConnectError> {
        // A released server shows a name as it comes.
        join.name = normal_name(&join.name);
        join.seat = keyring.seat().or(join.seat);
        let socket = Some(dial(route.clone(), room.clone(), is_invite).await?);
        let client = Client::new(join).with_identities(keyring.identities());
        let attempts = FuturesUnordered::new();
        let mut session =
            Self { client, route, room, is_invite, started: Instant::now(), socket, attempts, keyring };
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

    /// `None` for a server in this process.
    pub(crate) fn address(&self) -> Option<&Address> {
        if let Route::Remote(address) = &self.route { Some(address) } else { None }
    }

    pub(crate) fn room(&self) -> &RoomName {
        &self.room
    }

    /// Asks this session's server for its rooms.
    pub(crate) fn ask_for_rooms(&self) -> impl Future<Output = Answer> + use<> {
        let (route, password) = (self.route.clone(), self.client.request().password.clone());
        async move { Answer::ask_by(route, password.as_ref()).await }
    }

    /// Opens a second session as the same person, in another room of the same server. A room that
    /// `is_protected` is entered as by an invite.
    pub(crate) fn open_beside(
        &self,
        home: &Home,
        room: RoomName,
        is_protected: bool,
        room_password: Option<Password>,
    ) -> impl Future<Output = Result<Self, ConnectError>> + use<> {
        let join = Join { room_password, unlisted: false, ..self.client.request().clone() };
        let (route, seat_file) = match &self.route {
            Route::Remote(address) => (
                Route::Remote(if is_protected {
                    address.with_invite_to(room.clone())
                } else {
                    address.with_room(None)
                }),
                SeatFile::claim(home, address, &room, &join.name),
            ),
            local => (local.clone(), None),
        };
        let keyring = self.keyring.beside(seat_file);
        async move {
            match route {
                Route::Remote(_) => Self::open(route, room, join, keyring).await,
                Route::Local(_) => Self::enter(route, room, is_protected, join, keyring).await,
            }
        }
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
        let now = self.now();
        self.client.advance(now);
        self.keyring.keep(&mut self.client, now);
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
        let patience = LEAVING_TIME + self.client.ping().unwrap_or_default().min(STEP_TIME);
        let confirmed = async {
            while self.client.wants_socket() {
                self.step(None).await;
            }
        };
        timeout(patience, confirmed).await.ok();
        if self.client.failure().is_some() {
            self.keyring.forget_seat();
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
            self.attempts.push(dial(self.route.clone(), self.room.clone(), self.is_invite).boxed());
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
