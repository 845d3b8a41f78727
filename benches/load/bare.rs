//! The baseline: a tokio-tungstenite server that only answers messages.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::{Bytes, Message};

use crate::rig::Process;
use crate::traffic::{Socket, Traffic, small_buffers};
use crate::{WINDOW, watch};

/// Makes this program the server, and holds the length of its replies.
pub(crate) const VARIABLE: &str = "BARE_REPLY_BYTES";

pub(crate) struct Cost {
    /// For as many messages as the model has.
    pub(crate) busy: Duration,
    /// For each connection.
    pub(crate) kib: f64,
}

/// A message's first byte says how many replies it gets.
pub(crate) async fn serve(reply_bytes: usize) {
    let (listener, reply) =
        (TcpListener::bind("127.0.0.1:0").await.unwrap(), Bytes::from(vec![0; reply_bytes]));
    println!("{}", listener.local_addr().unwrap());
    while let Ok((stream, _)) = listener.accept().await {
        stream.set_nodelay(true).unwrap();
        let reply = reply.clone();
        tokio::spawn(async move {
            let mut socket =
                tokio_tungstenite::accept_async_with_config(stream, small_buffers()).await.ok()?;
            while let Some(Ok(Message::Binary(request))) = socket.next().await {
                for _ in 0..request[0] {
                    socket.send(reply.clone().into()).await.ok()?;
                }
            }
            Some(())
        });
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
        tasks.spawn_local(ask(socket, interval, model.up.mean_length(), replies));
    }
    let (busy, traffic) = watch(&server, &meters).await;
    let kib = (server.memory_kib() - empty_kib) as f64 / connections as f64;
    tasks.shutdown().await;

    let messages = |traffic: &Traffic| (traffic.up.messages + traffic.down.messages) as f64;
    let share = messages(&traffic.into_iter().sum()) / messages(model);
    assert!((0.97..1.03).contains(&share), "the baseline moved {share} times as many messages");
    Cost { busy: busy.div_f64(share), kib }
}

async fn ask(mut socket: Socket, interval: Duration, length: usize, replies: f64) {
    let (mut next, mut owed) = (Instant::now(), 0.0);
    loop {
        next += interval.mul_f64(rand::random_range(0.5..1.5));
        while timeout_at(next, socket.receive()).await.is_ok() {}
        owed += replies;
        socket.send(vec![owed as u8; length]).await;
        owed %= 1.0;
    }
}
