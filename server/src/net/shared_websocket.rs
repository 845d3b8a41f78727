//! A websocket that its own task reads, and that any task may write to while it is free.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};

use futures_util::task::AtomicWaker;
use futures_util::{SinkExt, StreamExt};
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::metered::Metered;
use crate::hall::Sink;

type Websocket = WebSocketStream<Metered>;

pub(super) struct SharedWebsocket(Arc<Shared>);

struct Shared {
    /// The lock is held for one poll at a time, and never across an await.
    line: Mutex<Line>,
    /// Whether work has been left for the socket's own task. Tokio's `Notify` would cost every packet a lock.
    has_work: AtomicBool,
    own_task: AtomicWaker,
}

struct Line {
    websocket: Websocket,
    /// Whether all that was written has gone out, and the socket's own task is not about to write more.
    is_free: bool,
}

impl SharedWebsocket {
    /// The websocket must have no write buffer.
    pub(super) fn new(websocket: Websocket) -> Self {
        let line = Mutex::new(Line { websocket, is_free: false });
        Self(Arc::new(Shared { line, has_work: AtomicBool::new(true), own_task: AtomicWaker::new() }))
    }

    pub(super) fn sink(&self) -> Arc<dyn Sink> {
        self.0.clone()
    }

    pub(super) fn set_free(&self, is_free: bool) {
        self.0.line.lock().is_free = is_free;
    }

    pub(super) fn lock(&self) -> MappedMutexGuard<'_, Websocket> {
        MutexGuard::map(self.0.line.lock(), |line| &mut line.websocket)
    }

    /// Waits until work has been left since the last wait. The first wait ends at once. This is cancel-safe.
    pub(super) fn woken(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            self.0.own_task.register(context.waker());
            if self.0.has_work.swap(false, Ordering::Acquire) { Poll::Ready(()) } else { Poll::Pending }
        })
    }

    pub(super) fn next(&self) -> impl Future<Output = Option<Result<Message, Error>>> {
        poll_fn(|context| self.lock().poll_next_unpin(context))
    }

    pub(super) fn flush(&self) -> impl Future<Output = Result<(), Error>> + Unpin {
        poll_fn(|context| self.lock().poll_flush_unpin(context))
    }

    /// `None` while a room still has the sink.
    pub(super) fn into_inner(self) -> Option<Websocket> {
        Some(Arc::into_inner(self.0)?.line.into_inner().websocket)
    }
}

impl Sink for Shared {
    fn send(&self, fetch: &mut dyn FnMut() -> Option<Vec<u8>>) {
        let Some(mut line) = self.line.try_lock().filter(|line| line.is_free) else { return self.wake() };
        let Some(packet) = fetch() else { return };
        // Without a write buffer tungstenite writes at once, and is not ready while it keeps what the socket did not
        // take. The socket's own task then flushes that, or meets the same error.
        let (websocket, context) = (&mut line.websocket, &mut Context::from_waker(Waker::noop()));
        line.is_free = websocket.start_send_unpin(packet.into()).is_ok()
            && matches!(websocket.poll_ready_unpin(context), Poll::Ready(Ok(())));
        if !line.is_free {
            self.wake();
        }
    }

    fn wake(&self) {
        self.has_work.store(true, Ordering::Release);
        self.own_task.wake();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::DuplexStream;
    use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

    use super::*;
    use crate::stream::Stream;

    const PIPE_BYTES: usize = 64;

    async fn pair() -> (SharedWebsocket, WebSocketStream<DuplexStream>) {
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        let ours = Metered { stream: Stream::Pipe(ours), left: usize::MAX };
        let config = WebSocketConfig::default().write_buffer_size(0);
        (
            SharedWebsocket::new(WebSocketStream::from_raw_socket(ours, Role::Server, Some(config)).await),
            WebSocketStream::from_raw_socket(theirs, Role::Client, None).await,
        )
    }

    fn has_work(websocket: &SharedWebsocket) -> bool {
        websocket.woken().now_or_never().is_some()
    }

    #[tokio::test]
    async fn a_free_socket_takes_a_packet_without_its_own_task() {
        let (ours, mut theirs) = pair().await;
        assert!(has_work(&ours), "its task begins by fetching what waits");
        ours.sink().send(&mut || unreachable!("a new socket is not free"));
        assert!(has_work(&ours));
        ours.set_free(true);
        ours.sink().send(&mut || Some(vec![7]));
        assert!(!has_work(&ours));
        assert_eq!(theirs.next().await.unwrap().unwrap(), Message::from(vec![7]));
    }

    #[tokio::test]
    async fn a_full_socket_leaves_the_rest_to_its_own_task() {
        let ((ours, mut theirs), packet) = (pair().await, vec![7; 3 * PIPE_BYTES]);
        ours.woken().await;
        ours.set_free(true);
        ours.sink().send(&mut || Some(packet.clone()));
        assert!(has_work(&ours));
        ours.sink().send(&mut || unreachable!("frames must not queue"));
        let (flushed, received) = tokio::join!(ours.flush(), theirs.next());
        assert!(flushed.is_ok());
        assert_eq!(received.unwrap().unwrap(), Message::from(packet));
    }
}
