//! One websocket, from its handshake to its close.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use linefeud_protocol::{Goodbye, Hello, MAX_CLIENT_PACKET, Message as _, RoomName, ServerMessage};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response};
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};
use tracing::info;

use super::hall::{Hall, Reception};
use super::shared_room::Link;

/// From accepting a connection until it has asked to join.
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// For a peer to take one packet.
const SEND_TIME: Duration = Duration::from_secs(10);

/// For a peer to answer our close. Closing the socket first could reset it, and lose the goodbye.
const LINGER: Duration = Duration::from_millis(800);

pub(super) async fn serve<S: AsyncRead + AsyncWrite + Unpin>(stream: S, peer: &str, hall: &Arc<Hall>) {
    // Boxed, so that the handshake's buffers are not part of the task for its whole life.
    let Ok(Some((mut socket, room, [hello, join]))) = Box::pin(timeout(HANDSHAKE_TIME, greet(stream))).await
    else {
        return;
    };
    let last_packet = match hall.enter(&room, &hello, &join) {
        Reception::Joined(link) => {
            info!(peer, %room, name = link.name.as_str(), "connected");
            let last_packet = relay(&mut socket, &link).await;
            info!(peer, %room, name = link.name.as_str(), "disconnected");
            last_packet
        }
        Reception::Listed(listing) => Some(ServerMessage::Listing(listing).to_packet()),
        Reception::Refused(goodbye) => {
            info!(peer, %room, reason = goodbye.reason.as_str(), "refused");
            Some(ServerMessage::Goodbye(goodbye).to_packet())
        }
    };
    if let Some(packet) = last_packet {
        timeout(LINGER, part(socket, packet)).await.ok();
    }
}

/// Returns the room that the client asks for, and its first two packets.
async fn greet<S: AsyncRead + AsyncWrite + Unpin>(
    stream: S,
) -> Option<(WebSocketStream<S>, RoomName, [Bytes; 2])> {
    let config = WebSocketConfig::default()
        .read_buffer_size(MAX_CLIENT_PACKET)
        .write_buffer_size(0)
        .max_write_buffer_size(2 * linefeud_protocol::MAX_SERVER_PACKET)
        .max_message_size(Some(MAX_CLIENT_PACKET))
        .max_frame_size(Some(MAX_CLIENT_PACKET));
    let mut room = RoomName::main();
    let mut socket =
        tokio_tungstenite::accept_hdr_async_with_config(stream, Route(&mut room), Some(config)).await.ok()?;
    socket.send(Message::binary(Hello::OURS.to_packet())).await.ok()?;
    let hello = socket.next().await?.ok()?.into_data();
    // Another program, or another version, may never send a request to join.
    let is_understood = Hello::read(&hello).is_some_and(|theirs| theirs.can_talk_to(Hello::OURS).is_ok());
    let join = if is_understood { socket.next().await?.ok()?.into_data() } else { Bytes::new() };
    Some((socket, room, [hello, join]))
}

/// Reads the room from the path: `/ws/ROOM`, or `/` or `/ws` for the main one.
struct Route<'a>(&'a mut RoomName);

impl Callback for Route<'_> {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let room = match request.uri().path().trim_end_matches('/') {
            "" | "/ws" => Some(RoomName::main()),
            path => path.strip_prefix("/ws/").and_then(|name| name.parse().ok()),
        };
        let Some(room) = room else {
            let mut refusal = ErrorResponse::new(None);
            *refusal.status_mut() = StatusCode::NOT_FOUND;
            return Err(refusal);
        };
        *self.0 = room;
        Ok(response)
    }
}

/// Carries packets both ways. Returns the packet to end on, unless the peer is gone.
async fn relay<S: AsyncRead + AsyncWrite + Unpin>(
    socket: &mut WebSocketStream<S>,
    link: &Link,
) -> Option<Vec<u8>> {
    let refuse = |what: &str| {
        let goodbye = Goodbye::for_good(&format!("the server closed this link for {what}"));
        Some(ServerMessage::Goodbye(goodbye).to_packet())
    };
    loop {
        tokio::select! {
            transmit = link.transmit() => {
                if transmit.is_last {
                    return Some(transmit.packet);
                }
                timeout(SEND_TIME, socket.send(Message::binary(transmit.packet))).await.ok()?.ok()?;
            }
            message = socket.next() => match message? {
                Ok(Message::Binary(packet)) => link.receive(&packet),
                // They count against the budget like any other packet.
                Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => link.receive(&[]),
                Ok(Message::Close(_)) => {}
                Ok(Message::Text(_)) => return refuse("a text message; send binary ones"),
                Err(Error::Capacity(_)) => return refuse(&format!("a message of over {MAX_CLIENT_PACKET} bytes")),
                Err(_) => return None,
            }
        }
    }
}

async fn part<S: AsyncRead + AsyncWrite + Unpin>(
    mut socket: WebSocketStream<S>,
    packet: Vec<u8>,
) -> Result<(), Error> {
    socket.send(Message::binary(packet)).await?;
    socket.close(None).await?;
    while socket.next().await.transpose()?.is_some() {}
    Ok(())
}
