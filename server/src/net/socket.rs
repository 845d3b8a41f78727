//! A websocket that carries packets. Rooms know only the binary encoding, so JSON is translated here.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use linefeud_protocol::{
    ClientMessage, Goodbye, Hello, JsonMessage, MAX_CLIENT_PACKET, MAX_CLIENT_TEXT, MAX_SERVER_PACKET,
    Message as _, ServerMessage,
};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use super::Stream;

/// For a peer to take one packet.
const SEND_TIME: Duration = Duration::from_secs(10);
/// For a peer to answer our close. Closing the socket first could reset it, and lose the goodbye.
const LINGER: Duration = Duration::from_millis(800);
const READ_BUFFER: usize = 512;
/// That are read without a message coming of them. Empty fragments count against no other limit.
const MAX_UNFINISHED_BYTES: usize = 2 * MAX_CLIENT_TEXT;
/// Before a packet's JSON is as large as this, its mail has overflowed.
const MAX_UNSENT_BYTES: usize = 8 * MAX_SERVER_PACKET;

pub(super) struct Socket<S> {
    websocket: WebSocketStream<Metered<S>>,
    is_json: bool,
    has_hello: bool,
}

/// How a connection ends, unless its peer is gone.
pub(super) struct Parting {
    /// Empty if the peer has begun the close.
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

impl<S: Stream> Socket<S> {
    /// `read` is what came after the HTTP request.
    pub(super) async fn new(stream: S, read: Vec<u8>, is_json: bool) -> Self {
        let limit = Some(if is_json { MAX_CLIENT_TEXT } else { MAX_CLIENT_PACKET });
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(MAX_UNSENT_BYTES)
            .max_message_size(limit)
            .max_frame_size(limit);
        let stream = Metered { stream, left: MAX_UNFINISHED_BYTES };
        Self {
            websocket: WebSocketStream::from_partially_read(stream, read, Role::Server, Some(config)).await,
            is_json,
            has_hello: false,
        }
    }

    /// `None` if the peer is gone.
    pub(super) async fn send_hello(&mut self) -> Option<()> {
        self.write(if self.is_json { Hello::OURS.to_json().into() } else { Hello::OURS.to_packet().into() })
            .await
    }

    pub(super) async fn send(&mut self, packet: Vec<u8>) -> Option<()> {
        self.write(if self.is_json {
            ServerMessage::to_json(&ServerMessage::read_all(&packet).ok()?).into()
        } else {
            packet.into()
        })
        .await
    }

    /// The next packet, which is empty for a ping or a pong. Cancel-safe.
    pub(super) async fn receive(&mut self) -> Result<Bytes, Option<Parting>> {
        let message = self.websocket.next().await.ok_or(None)?;
        self.websocket.get_mut().left = MAX_UNFINISHED_BYTES;
        let packet = match message {
            Ok(Message::Binary(packet)) if !self.is_json => Ok(packet),
            Ok(Message::Text(text)) if self.is_json => self.translate(&text).map(Bytes::from),
            Ok(Message::Close(_)) => Err(Some(Parting::with(Vec::new()))),
            // Tungstenite answers a ping as it reads on.
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {
                return Ok(Bytes::new());
            }
            Ok(Message::Text(_)) => Err(Parting::for_breach(
                CloseCode::Unsupported,
                "a text message; send binary ones, or ask for the subprotocol linefeud.json",
            )),
            Ok(Message::Binary(_)) => {
                Err(Parting::for_breach(CloseCode::Unsupported, "a binary message; linefeud.json is text"))
            }
            Err(Error::Capacity(_)) => {
                let limit = self.websocket.get_config().max_message_size.unwrap_or_default();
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
        };
        self.has_hello = true;
        packet
    }

    pub(super) async fn part(mut self, Parting { packet, code }: Parting) {
        let parting = async {
            if packet.is_empty() {
                // Tungstenite has queued the answer.
                return self.websocket.flush().await.ok().map(|()| 0);
            }
            self.send(packet).await?;
            self.websocket.close(Some(CloseFrame { code, reason: "".into() })).await.ok()?;
            while let Some(Ok(message)) = self.websocket.next().await {
                if message.is_close() {
                    return None;
                }
            }
            // After an error tungstenite reads no more, and what is left unread would reset the connection.
            let mut rest = (&mut self.websocket.get_mut().stream).take(MAX_UNFINISHED_BYTES as u64);
            tokio::io::copy(&mut rest, &mut tokio::io::sink()).await.ok()
        };
        timeout(LINGER, parting).await.ok();
    }

    fn translate(&self, text: &str) -> Result<Vec<u8>, Option<Parting>> {
        if !self.has_hello {
            return Hello::read_json(text)
                .map(Hello::to_packet)
                .ok_or_else(|| Parting::for_breach(CloseCode::Policy, "not opening with a hello"));
        }
        let messages = ClientMessage::read_json(text)
            .map_err(|what| Parting::for_breach(CloseCode::Policy, &what.to_string()))?;
        Ok(messages.iter().flat_map(ClientMessage::to_packet).collect())
    }

    async fn write(&mut self, message: Message) -> Option<()> {
        timeout(SEND_TIME, self.websocket.send(message)).await.ok()?.ok()
    }
}

/// Fails once `left` bytes have been read.
struct Metered<S> {
    stream: S,
    left: usize,
}

impl<S: Stream> AsyncRead for Metered<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.left == 0 {
            return Poll::Ready(Err(io::ErrorKind::QuotaExceeded.into()));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.left = self.left.saturating_sub(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl<S: Stream> AsyncWrite for Metered<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
