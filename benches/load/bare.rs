//! The baseline: a tokio-tungstenite server that only passes messages on to the other of a pair.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Bytes;

use crate::rig::Process;
use crate::rig::traffic::{Socket, Traffic, small_buffers};
use crate::{WINDOW, watch};

/// Makes this program the server, and holds the length of its messages.
pub(crate) const VARIABLE: &str = "BARE_MESSAGE_BYTES";

/// The relay has no countdown to wait for.
const WARM_UP: Duration = Duration::from_secs(2);

pub(crate) struct Cost {
    /// For as many messages as the model has.
    pub(crate) busy: Duration,
    /// The memory for each connection.
    pub(crate) kib: f64,
}

/// A request's first byte says how many messages to send.
pub(crate) async fn serve(length: usize) {
    let (listener, message) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Bytes::from(vec![0; length]));
    println!("{}", listener.local_addr().unwrap());
    let accept = async || {
        let (stream, _) = listener.accept().await.unwrap();
        stream.set_nodelay(true).unwrap();
        tokio_tungstenite::accept_async_with_config(stream, small_buffers()).await.unwrap()
    };
    loop {
        tokio::spawn(carry([accept().await, accept().await], message.clone()));
    }
}

async fn carry(mut pair: [WebSocketStream<TcpStream>; 2], message: Bytes) -> Option<()> {
    loop {
        let [first, second] = &mut pair;
        let (to, request) = tokio::select! {
            request = first.next() => (1, request),
            request = second.next() => (0, request),
        };
        let request = request?.ok()?.into_data();
        for _ in 0..request[0] {
            pair[to].send(message.clone().into()).await.ok()?;
        }
    }
}

/// Moves as many messages each way as `model` has, of the same mean lengths.
pub(crate) async fn measure(connections: usize, model: &Traffic) -> Cost {
    let mut server = Process::again("taskset -c 0", VARIABLE, &model.down.mean_length().to_string());
    let (address, mut tasks, mut meters) = (server.line(), JoinSet::new(), Vec::new());
    let empty_kib = server.memory_kib();
    let interval = WINDOW.mul_f64(connections as f64 / model.up.messages as f64);
    let replies = model.down.messages as f64 / model.up.messages as f64;
    for _ in 0..connections {
        let socket = Socket::open(&address, "main").await;
        meters.push(socket.meter.clone());
        tasks.spawn_local(ask(socket, interval, vec![0; model.up.mean_length()], replies));
    }
    sleep(WARM_UP).await;
    let (busy, traffic) = watch(&server, &meters).await;
    let kib = (server.memory_kib() - empty_kib) as f64 / connections as f64;
    tasks.shutdown().await;

    let messages = |traffic: &Traffic| (traffic.up.messages + traffic.down.messages) as f64;
    let share = messages(&traffic.into_iter().sum()) / messages(model);
    assert!((0.97..1.03).contains(&share), "the baseline moved {share} times as many messages");
    Cost { busy: busy.div_f64(share), kib }
}

async fn ask(mut socket: Socket, interval: Duration, mut request: Vec<u8>, replies: f64) {
    let (mut next, mut owed) = (Instant::now(), 0.0);
    loop {
        next += interval.mul_f64(rand::random_range(0.5..1.5));
        while timeout_at(next, socket.receive()).await.is_ok() {}
        owed += replies;
        request[0] = owed as u8;
        socket.send(request.clone()).await;
        owed %= 1.0;
    }
}
