//! The tokio shell: it accepts connections, and takes each from HTTP to a room.

mod connection;
mod handshakes;
mod metered;
mod shared_websocket;
mod socket;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::{Goodbye, Password};
use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tracing::warn;

use self::connection::Connection;
use self::handshakes::Handshakes;
use crate::door::{BadBans, Caller};
use crate::hall::Hall;
use crate::http;
use crate::options::ServerOptions;
use crate::stream::Stream;

/// How long closing waits for the goodbyes to go out.
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// How long closing waits for the last results to be written.
const SAVING_TIME: Duration = Duration::from_secs(10);
const STOP_CHECK_EVERY: Duration = Duration::from_millis(100);
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);

/// A handle on a server, whose work runs as tasks of the tokio runtime that it is used in.
#[derive(Clone)]
pub struct Server {
    hall: Arc<Hall>,
    handshakes: Arc<Handshakes>,
    /// Each connection in a room holds a receiver.
    guests: watch::Sender<()>,
}

/// What only our own binary does with a server.
pub trait ServerExt {
    /// Gives a server that started without a password one. It is not asked of earlier guests.
    fn add_password(&self, password: Password);
}

impl ServerExt for Server {
    fn add_password(&self, password: Password) {
        self.hall.door.add_password(password);
    }
}

impl Server {
    pub fn new(options: ServerOptions) -> Result<Self, BadBans> {
        let handshakes = Arc::new(Handshakes::new(options.limits));
        Ok(Self { hall: Hall::new(options)?, handshakes, guests: watch::Sender::new(()) })
    }

    /// Serves the listener's connections until this future is dropped.
    pub async fn listen(self, listener: TcpListener) {
        if let Ok(address) = listener.local_addr() {
            self.hall.bound.get_or_init(|| address);
        }
        let mut was_failing = false;
        loop {
            let accepted = listener.accept().await;
            let is_news = !std::mem::replace(&mut was_failing, accepted.is_err());
            match accepted {
                Ok((stream, peer)) => {
                    // A failure here costs only speed, and the first read reports a socket that is gone.
                    stream.set_nodelay(true).ok();
                    // A socket for both kinds of address shows an IPv4 peer in IPv6 form.
                    self.serve(Stream::Tcp(stream), Some(peer.ip().to_canonical()));
                    // Yielding lets a handshake that has made way close its socket before the next is opened.
                    tokio::task::yield_now().await;
                }
                Err(error) => {
                    if is_news {
                        warn!(%error, "cannot accept a connection");
                    }
                    // The process is usually out of descriptors, so trying again at once would spin.
                    self.handshakes.drop_oldest();
                    sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    }

    /// A connection from inside this process, which needs no port.
    pub fn connect(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(16 * 1024);
        self.serve(Stream::Pipe(ours), None);
        theirs
    }

    /// Deals no more rounds, tells everyone, and waits a bounded time for those that are running.
    pub async fn finish_rounds(&self) {
        let seconds = self.hall.options.limits.stop_seconds;
        self.hall
            .stop_dealing(&format!("The server is stopping: a running round has {seconds} s to finish."));
        let finishing = async {
            while self.hall.is_busy() {
                sleep(STOP_CHECK_EVERY).await;
            }
        };
        timeout(Duration::from_secs(seconds.into()), finishing).await.ok();
    }

    /// Says goodbye to everyone, and to whoever comes later, and saves. The rooms are there again at the next
    /// start if the goodbye says to retry.
    pub async fn close(&self, goodbye: Goodbye) {
        self.hall.close(goodbye);
        if timeout(SAVING_TIME, self.hall.flush()).await.is_err() {
            warn!("the last results, replays or rooms may be lost: the disk has not taken them in time");
        }
        timeout(CLOSING_TIME, self.guests.closed()).await.ok();
    }

    /// The number of connections that are in a room.
    pub fn guests(&self) -> usize {
        self.hall.guests()
    }

    fn serve(&self, stream: Stream, peer: Option<IpAddr>) {
        let (hall, guests) = (self.hall.clone(), self.guests.clone());
        let caller = peer.map_or(Caller::ThisProcess, Caller::direct);
        // Whom a proxy speaks for is not known until its request has been read.
        let address = caller
            .limited_address()
            .filter(|_| peer.is_none_or(|peer| !hall.options.proxies.contains(&peer)));
        let slot = self.handshakes.begin(address);
        tokio::spawn(async move {
            let opening = async {
                let (stream, upgrade) = http::serve(stream, peer, hall.clone()).await?;
                Connection::open(stream, upgrade, &hall).await
            };
            // The box keeps the handshake's buffers from being part of the task for its whole life.
            let mut connection = match slot.run(Box::pin(opening)).await {
                Ok(Some(connection)) => connection,
                Ok(None) => return,
                Err(cause) => return hall.metrics().refused(caller, cause),
            };
            let _guest = guests.subscribe();
            let ending = connection.relay(&hall).await;
            Box::pin(connection.end(ending)).await;
        });
    }
}
