//! A websocket that counts what it carries.

use std::cell::RefCell;
use std::iter::Sum;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Bytes;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

#[derive(Clone, Copy, Default)]
pub(crate) struct Flow {
    pub(crate) messages: u64,
    /// With the least header that a server's websocket frame can have, and without those of TCP and IP.
    pub(crate) bytes: u64,
}

#[derive(Default)]
pub(crate) struct Traffic {
    pub(crate) up: Flow,
    pub(crate) down: Flow,
    pub(crate) pieces: u64,
    /// The time from each of the opponent's actions until it was seen here.
    pub(crate) delays: Vec<Duration>,
}

pub(crate) type Meter = RefCell<Traffic>;

impl Flow {
    fn count(&mut self, length: usize) {
        self.add(Self { messages: 1, bytes: length as u64 + if length < 126 { 2 } else { 4 } });
    }

    fn add(&mut self, other: Self) {
        self.messages += other.messages;
        self.bytes += other.bytes;
    }

    pub(crate) fn mean_length(self) -> usize {
        (self.bytes / self.messages) as usize - 2
    }
}

impl Sum for Traffic {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut all, part| {
            all.up.add(part.up);
            all.down.add(part.down);
            all.pieces += part.pieces;
            all.delays.extend(part.delays);
            all
        })
    }
}

/// Tungstenite's default read buffer would double the cost of a message.
pub(crate) fn small_buffers() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(512).write_buffer_size(0))
}

pub(crate) struct Socket {
    websocket: WebSocketStream<TcpStream>,
    pub(crate) meter: Rc<Meter>,
}

impl Socket {
    pub(crate) async fn open(address: &str, room: &str) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let opening = client_async_with_config(format!("ws://{address}/ws/{room}"), stream, small_buffers());
        Self { websocket: opening.await.unwrap().0, meter: Rc::default() }
    }

    pub(crate) async fn send(&mut self, packet: Vec<u8>) {
        self.meter.borrow_mut().up.count(packet.len());
        self.websocket.send(packet.into()).await.unwrap();
    }

    pub(crate) async fn receive(&mut self) -> Bytes {
        let packet = self.websocket.next().await.unwrap().unwrap().into_data();
        self.meter.borrow_mut().down.count(packet.len());
        packet
    }
}
