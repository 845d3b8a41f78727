//! A websocket that carries packets in either encoding. Rooms write only binary, which is translated here.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::poll_immediate;
use futures_util::{SinkExt, StreamExt};
use linefeud_protocol::private::{read_client_json, server_packet_as_json};
use linefeud_protocol::{
    ClientMessage, Goodbye, Hello, MAX_CLIENT_PACKET, MAX_CLIENT_TEXT, MAX_SERVER_PACKET, Message as _,
    ServerMessage,
};
use tokio::io::AsyncReadExt;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use super::metered::Metered;
use super::shared_websocket::SharedWebsocket;
use crate::hall::Sink;
use crate::stream::Stream;

/// How long a peer has to take one packet.
const SEND_TIME: Duration = Duration::from_secs(10);
/// How long a peer has to answer our close. Closing the socket first could reset it, and lose the goodbye.
const LINGER: Duration = Duration::from_millis(800);
/// The most pings and pongs that may come before a packet, while no room counts them.
const MAX_EARLY_PINGS: usize = 8;
const READ_BUFFER: usize = 512;
/// The most bytes that we read while no whole message has arrived. Empty fragments count against no other
/// limit.
const MAX_UNFINISHED_BYTES: usize = 2 * MAX_CLIENT_TEXT;
/// Before a packet's JSON is as large as this, its mail has overflowed.
const MAX_UNSENT_BYTES: usize = 8 * MAX_SERVER_PACKET;

pub(super) struct Socket {
    websocket: SharedWebsocket,
    is_json: bool,
}

/// How a connection ends, unless its peer is gone.
pub(super) struct Parting {
    /// The last packet, which is empty if the peer has begun the close.
    packet: Vec<u8>,
    code: CloseCode,
}

impl Parting {
    pub(super) fn with(packet: Vec<u8>) -> Self {
        Self { packet, code: CloseCode::Normal }
    }

    pub(super) fn saying(goodbye: Goodbye) -> Self {
        Self::with(ServerMessage::Goodbye(goodbye).to_packet())
    }

    pub(super) fn is_breach(&self) -> bool {
        self.code != CloseCode::Normal
    }

    fn for_breach(code: CloseCode, what: &str) -> Option<Self> {
        Some(Self {
            code,
            ..Self::saying(Goodbye::for_good(&format!("the server closed this link for {what}")))
        })
    }
}

impl Socket {
    /// `read` is what came after the HTTP request.
    pub(super) async fn new(stream: Stream, read: Vec<u8>, is_json: bool) -> Self {
        let limit = Some(if is_json { MAX_CLIENT_TEXT } else { MAX_CLIENT_PACKET });
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(MAX_UNSENT_BYTES)
            .max_message_size(limit)
            .max_frame_size(limit);
        let stream = Metered { stream, left: MAX_UNFINISHED_BYTES };
        let websocket = WebSocketStream::from_partially_read(stream, read, Role::Server, Some(config)).await;
        Self { websocket: SharedWebsocket::new(websocket), is_json }
    }

    pub(super) fn sink(&self) -> Arc<dyn Sink> {
        self.websocket.sink()
    }

    /// Waits until the room has left work for this socket's task. This is cancel-safe.
    pub(super) fn woken(&self) -> impl Future<Output = ()> {
        self.websocket.woken()
    }

    /// Keeps other tasks from sending until [`Self::release`], and sends what they have left unsent.
    pub(super) async fn reserve(&mut self) -> Option<()> {
        self.websocket.set_free(false);
        self.flush().await
    }

    /// A socket for JSON stays reserved, as the translation should not hold up a room.
    pub(super) fn release(&mut self) {
        self.websocket.set_free(!self.is_json);
    }

    /// `None` if the peer is gone.
    pub(super) async fn send_hello(&mut self) -> Option<()> {
        self.write(if self.is_json { Hello::OURS.to_json().into() } else { Hello::OURS.to_packet().into() })
            .await
    }

    pub(super) async fn send(&mut self, packet: Vec<u8>) -> Option<()> {
        self.write(if self.is_json { server_packet_as_json(&packet).ok()?.into() } else { packet.into() })
            .await
    }

    /// `None` if the peer is not Linefeud.
    pub(super) async fn receive_hello(&mut self) -> Result<Option<Hello>, Option<Parting>> {
        let packet = self.skip_pings().await?;
        Ok(if self.is_json {
            str::from_utf8(&packet).ok().and_then(Hello::read_json)
        } else {
            Hello::read(&packet)
        })
    }

    /// Reads the packet after the hello. It has no messages if it cannot be read.
    pub(super) async fn receive_request(&mut self) -> Result<Vec<ClientMessage>, Option<Parting>> {
        let packet = self.skip_pings().await?;
        // Whoever writes a JSON client needs the decoder's words.
        self.decode(&packet).or_else(|parting| if self.is_json { Err(parting) } else { Ok(Vec::new()) })
    }

    /// Reads the next packet's messages; a ping or a pong has none. This is cancel-safe.
    pub(super) async fn receive(&self) -> Result<Vec<ClientMessage>, Option<Parting>> {
        self.read().await?.map_or(Ok(Vec::new()), |packet| self.decode(&packet))
    }

    async fn skip_pings(&mut self) -> Result<Bytes, Option<Parting>> {
        for _ in 0..=MAX_EARLY_PINGS {
            if let Some(packet) = self.read().await? {
                return Ok(packet);
            }
        }
        Err(Parting::for_breach(CloseCode::Policy, "sending only pings"))
    }

    /// `None` for a ping or a pong.
    async fn read(&self) -> Result<Option<Bytes>, Option<Parting>> {
        let message = self.websocket.next().await.ok_or(None)?;
        self.websocket.lock().get_mut().left = MAX_UNFINISHED_BYTES;
        match message {
            Ok(Message::Binary(packet)) if !self.is_json => Ok(Some(packet)),
            Ok(Message::Text(text)) if self.is_json => Ok(Some(text.into())),
            Ok(Message::Close(_)) => Err(Some(Parting::with(Vec::new()))),
            // Tungstenite answers a ping as it reads on.
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => Ok(None),
            Ok(Message::Text(_)) => Err(Parting::for_breach(
                CloseCode::Unsupported,
                "a text message; send binary ones, or ask for the subprotocol linefeud.json",
            )),
            Ok(Message::Binary(_)) => {
                Err(Parting::for_breach(CloseCode::Unsupported, "a binary message; linefeud.json is text"))
            }
            Err(Error::Capacity(_)) => {
                let limit = self.websocket.lock().get_config().max_message_size.unwrap_or_default();
                Err(Parting::for_breach(CloseCode::Size, &format!("a message of over {limit} bytes")))
            }
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::QuotaExceeded => {
                Err(Parting::for_breach(CloseCode::Size, "a message that never ends"))
            }
            Err(Error::Utf8(_)) => Err(Parting::for_breach(CloseCode::Invalid, "text that is not UTF-8")),
            Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => Err(None),
            Err(Error::Protocol(_)) => {
                Err(Parting::for_breach(CloseCode::Protocol, "breaking the websocket protocol"))
            }
            Err(_) => Err(None),
        }
    }

    /// The connection must have left its room.
    pub(super) async fn part(mut self, Parting { packet, code }: Parting) {
        let parting = async {
            if packet.is_empty() {
                // Tungstenite has queued the answer.
                return self.flush().await.map(|()| 0);
            }
            self.send(packet).await?;
            let mut websocket = self.websocket.into_inner()?;
            websocket.close(Some(CloseFrame { code, reason: "".into() })).await.ok()?;
            while let Some(Ok(message)) = websocket.next().await {
                if message.is_close() {
                    return None;
                }
            }
            // After an error tungstenite reads no more, and what is left unread would reset the connection.
            let mut rest = (&mut websocket.get_mut().stream).take(MAX_UNFINISHED_BYTES as u64);
            tokio::io::copy(&mut rest, &mut tokio::io::sink()).await.ok()
        };
        timeout(LINGER, parting).await.ok();
    }

    fn decode(&self, packet: &[u8]) -> Result<Vec<ClientMessage>, Option<Parting>> {
        let messages = if self.is_json { read_client_json(packet) } else { ClientMessage::read_all(packet) };
        messages.map_err(|what| Parting::for_breach(CloseCode::Policy, &what.to_string()))
    }

    async fn write(&mut self, message: Message) -> Option<()> {
        self.websocket.lock().start_send_unpin(message).ok()?;
        self.flush().await
    }

    /// `None` if the peer is gone, or takes too long.
    async fn flush(&mut self) -> Option<()> {
        let mut flushing = self.websocket.flush();
        // Nearly every packet goes at once, and need not pay for a timer.
        match poll_immediate(&mut flushing).await {
            Some(flushed) => flushed.ok(),
            None => timeout(SEND_TIME, flushing).await.ok()?.ok(),
        }
    }
}
