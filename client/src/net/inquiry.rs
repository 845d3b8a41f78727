//! Asks a server one thing, without joining a room.

use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use linefeud_client_logic::Failure;
use linefeud_protocol::{
    ClientMessage, Hello, Listing, Message as _, Name, Operation, Password, RoomName, RoomSummary, Sentence,
    ServerMessage,
};
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::dial::{ConnectError, Route, WebSocket, dial};
use crate::address::Address;

/// The time that a server has to answer, from the websocket's handshake on. A slow link gets as long again as
/// dialling took.
const ANSWER_TIME: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub enum Answer {
    Awaited,
    Rooms(Listing),
    /// The password was missing or wrong.
    Locked(Sentence),
    Failed(ConnectError),
}

impl Answer {
    pub async fn ask(address: &Address, password: Option<&Password>) -> Self {
        Self::ask_by(Route::Remote(address.clone()), password).await
    }

    pub(super) async fn ask_by(route: Route, password: Option<&Password>) -> Self {
        let answer = ask(route, RoomName::main(), ClientMessage::List(password.cloned())).await;
        match answer.map(|messages| messages.into_iter().next()) {
            Ok(Some(ServerMessage::Listing(listing))) => Self::Rooms(listing),
            Ok(_) => Self::Failed(ConnectError::Mute),
            Err(ConnectError::Failed(Failure::Locked(_, reason))) => Self::Locked(reason),
            Err(error) => Self::Failed(error),
        }
    }

    pub fn rooms(&self) -> &[RoomSummary] {
        if let Self::Rooms(listing) = self { &listing.rooms } else { &[] }
    }

    pub(crate) fn lists_as_protected(&self, room: &RoomName) -> bool {
        self.rooms().iter().any(|listed| listed.name == *room && listed.has_password)
    }

    /// Picks the first open room with players, as the server ranks them, or else `main`.
    pub(crate) fn likeliest_room(&self) -> Option<&RoomName> {
        let lively = self.rooms().iter().find(|room| room.players > 0 && !room.has_password);
        lively.or(self.rooms().first()).map(|room| &room.name)
    }

    /// Describes a room in one line, without its name.
    pub fn describe(room: &RoomSummary) -> String {
        let mut text = format!("{}/{} players", room.players, room.seats);
        if room.has_password {
            text += ", password";
        }
        if room.is_playing {
            text += ", in a round";
        }
        if !room.names.is_empty() {
            text += &format!(": {}", room.names.iter().map(Name::as_str).collect::<Vec<_>>().join(", "));
            if let more @ 1.. = usize::from(room.players).saturating_sub(room.names.len()) {
                text += &format!(" and {more} more");
            }
        }
        // This comes last, or the players' names would seem to be the spectators'.
        if room.spectators > 0 {
            text +=
                &format!("{} {} watching", if room.names.is_empty() { ',' } else { ';' }, room.spectators);
        }
        text
    }
}

/// Sends an operator's command, and returns the lines of the server's report.
pub async fn operate(
    address: &Address,
    room: RoomName,
    operation: Operation,
) -> Result<Vec<Sentence>, ConnectError> {
    let answer = ask(Route::Remote(address.clone()), room, ClientMessage::Operate(operation)).await?;
    Ok(answer
        .into_iter()
        .filter_map(|message| if let ServerMessage::Report(line) = message { Some(line) } else { None })
        .collect())
}

async fn ask(
    route: Route,
    room: RoomName,
    request: ClientMessage,
) -> Result<Vec<ServerMessage>, ConnectError> {
    let started = Instant::now();
    let mut socket = dial(route, room, false).await?;
    let answer = timeout(ANSWER_TIME + started.elapsed(), send_request(&mut socket, request)).await;
    socket.close(None).now_or_never();
    answer.map_err(|_| ConnectError::Mute)?
}

async fn send_request(
    socket: &mut WebSocket,
    request: ClientMessage,
) -> Result<Vec<ServerMessage>, ConnectError> {
    let server = Hello::read(&receive(socket).await?).ok_or(Failure::NotLinefeud)?;
    Hello::OURS.can_talk_to(server).map_err(Failure::Version)?;
    for packet in [Hello::OURS.to_packet(), request.to_packet()] {
        socket.send(Message::binary(packet)).await.map_err(|_| ConnectError::Mute)?;
    }
    loop {
        let messages = ServerMessage::read_all(&receive(socket).await?)
            .map_err(|what| Failure::Garbled(what.to_string()))?;
        match messages.first() {
            Some(ServerMessage::Goodbye(goodbye)) => return Err(Failure::from(goodbye.clone()).into()),
            Some(_) => return Ok(messages),
            None => {}
        }
    }
}

async fn receive(socket: &mut WebSocket) -> Result<Bytes, ConnectError> {
    while let Some(Ok(message)) = socket.next().await {
        if message.is_binary() || message.is_text() {
            return Ok(message.into_data());
        }
    }
    Err(ConnectError::Mute)
}
