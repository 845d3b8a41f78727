//! The tokio shell: it gives rooms their sockets and their time.

mod connection;
mod hall;
mod shared_room;
mod workers;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::Goodbye;
use tokio::io::{AsyncRead, AsyncWrite, DuplexStream};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tracing::warn;

use self::hall::Hall;
use crate::door::Door;
use crate::room::RoomOptions;

const MAX_CONNECTIONS: u32 = 8192;

/// How long closing waits for the goodbyes to go out.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// How long it waits for the last results to be written.
const SAVING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub struct ServerOptions {
    pub door: Door,
    /// For every new room.
    pub room: RoomOptions,
    /// The folder for the standings and the replays; without one, none are kept.
    pub home: Option<PathBuf>,
    /// How many rounds to keep there as replays.
    pub replays: usize,
}

/// A handle on a server, whose work runs as tasks of the tokio runtime that it is used in.
#[derive(Clone)]
pub struct Server {
    hall: Arc<Hall>,
    connections: Arc<Semaphore>,
}

impl Server {
    pub fn new(options: ServerOptions) -> Self {
        Self {
            hall: Arc::new(Hall::new(options)),
            connections: Arc::new(Semaphore::new(MAX_CONNECTIONS as usize)),
        }
    }

    /// Serves the listener's connections until this future is dropped.
    pub async fn listen(self, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    // A failure here costs only speed, and the first read reports a socket that is gone.
                    stream.set_nodelay(true).ok();
                    // A socket for both kinds of address shows an IPv4 peer in IPv6 form.
                    self.serve(stream, SocketAddr::new(peer.ip().to_canonical(), peer.port()).to_string());
                }
                Err(error) => {
                    // Usually out of descriptors; trying again at once would spin.
                    warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }

    /// A connection from inside this process, which needs no port.
    pub fn connect(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(16 * 1024);
        self.serve(ours, "this process".to_owned());
        theirs
    }

    /// Says goodbye to everyone, and to whoever comes later.
    pub async fn close(&self, goodbye: Goodbye) {
        self.hall.close(goodbye);
        tokio::time::timeout(SAVING_TIME, self.hall.workers.flush()).await.ok();
        tokio::time::timeout(CLOSING_TIME, self.connections.acquire_many(MAX_CONNECTIONS)).await.ok();
    }

    fn serve(&self, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, peer: String) {
        let Ok(permit) = self.connections.clone().try_acquire_owned() else { return };
        let hall = self.hall.clone();
        tokio::spawn(async move {
            connection::serve(stream, &peer, &hall).await;
            drop(permit);
        });
    }

    /// The connections that are in a room.
    pub fn guests(&self) -> usize {
        self.hall.guests()
    }
}
