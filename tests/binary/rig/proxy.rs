//! A loopback proxy that delays, stalls and cuts.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

pub(crate) struct Proxy {
    pub(crate) address: String,
    is_flowing: watch::Sender<bool>,
    cuts: watch::Sender<()>,
    _runtime: Runtime,
}

impl Proxy {
    pub(crate) fn to(target: &str, round_trip_ms: u64) -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (target, delay): (SocketAddr, _) =
            (target.parse().unwrap(), Duration::from_millis(round_trip_ms / 2));
        let address = listener.local_addr().unwrap().to_string();
        let proxy = Self {
            address,
            is_flowing: watch::Sender::new(true),
            cuts: watch::Sender::new(()),
            _runtime: runtime,
        };
        let (is_flowing, cuts) = (proxy.is_flowing.clone(), proxy.cuts.clone());
        proxy._runtime.spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let (is_flowing, mut cut) = (is_flowing.clone(), cuts.subscribe());
                tokio::spawn(async move {
                    let Ok(mut server) = TcpStream::connect(target).await else { return };
                    [&client, &server].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
                    let ((from_client, to_client), (from_server, to_server)) =
                        (client.split(), server.split());
                    tokio::select! {
                        _ = carry(from_client, to_server, delay, is_flowing.subscribe()) => {}
                        _ = carry(from_server, to_client, delay, is_flowing.subscribe()) => {}
                        _ = cut.changed() => {}
                    }
                });
            }
        });
        proxy
    }

    pub(crate) fn stall(&self, is_stalled: bool) {
        self.is_flowing.send_replace(!is_stalled);
    }

    pub(crate) fn cut(&self) {
        self.cuts.send_replace(());
    }
}

async fn carry(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    delay: Duration,
    mut is_flowing: watch::Receiver<bool>,
) {
    let (sender, mut queue) = mpsc::channel(1024);
    let take = async move {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut chunk).await {
            sender.send((Instant::now() + delay, chunk[..length].to_vec())).await.ok();
        }
    };
    let give = async {
        while let Some((due, bytes)) = queue.recv().await {
            sleep_until(due).await;
            is_flowing.wait_for(|&is_flowing| is_flowing).await.ok();
            to.write_all(&bytes).await.ok();
        }
        is_flowing.wait_for(|&is_flowing| is_flowing).await.ok();
    };
    tokio::join!(take, give);
}
