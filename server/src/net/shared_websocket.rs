//! A websocket that its own task reads, and that any task may write to while it is free.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use futures_util::{SinkExt, StreamExt};
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::metered::Metered;
use crate::hall::Sink;

type Websocket = WebSocketStream<Metered>;

/// The lock is held for one poll at a time, and never across an await.
pub(super) struct SharedWebsocket(Arc<Mutex<Shared>>);

struct Shared {
    websocket: Websocket,
    /// Whether all that was written has gone out, and the socket's own task is not about to write more.
    is_free: bool,
}

impl SharedWebsocket {
    /// The websocket must have no write buffer.
    pub(super) fn new(websocket: Websocket) -> Self {
        Self(Arc::new(Mutex::new(Shared { websocket, is_free: false })))
    }

    pub(super) fn sink(&self) -> Arc<dyn Sink> {
        self.0.clone()
    }

    pub(super) fn set_free(&self, is_free: bool) {
        self.0.lock().is_free = is_free;
    }

    pub(super) fn lock(&self) -> MappedMutexGuard<'_, Websocket> {
        MutexGuard::map(self.0.lock(), |shared| &mut shared.websocket)
    }

    pub(super) fn next(&self) -> impl Future<Output = Option<Result<Message, Error>>> {
        poll_fn(|context| self.lock().poll_next_unpin(context))
    }

    pub(super) fn flush(&self) -> impl Future<Output = Result<(), Error>> + Unpin {
        poll_fn(|context| self.lock().poll_flush_unpin(context))
    }

    /// `None` while a room still has the sink.
    pub(super) fn into_inner(self) -> Option<Websocket> {
        Some(Arc::into_inner(self.0)?.into_inner().websocket)
    }
}

impl Sink for Mutex<Shared> {
    fn try_send(&self, fetch: &mut dyn FnMut() -> Option<Vec<u8>>) -> bool {
        let Some(mut shared) = self.try_lock().filter(|shared| shared.is_free) else { return false };
        let Some(packet) = fetch() else { return true };
        // Without a write buffer tungstenite writes at once, and is not ready while it keeps what the socket did not
        // take. The socket's own task then flushes that, or meets the same error.
        let (websocket, context) = (&mut shared.websocket, &mut Context::from_waker(Waker::noop()));
        shared.is_free = websocket.start_send_unpin(packet.into()).is_ok()
            && matches!(websocket.poll_ready_unpin(context), Poll::Ready(Ok(())));
        shared.is_free
    }
}

#[cfg(test)]
mod tests {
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

    #[tokio::test]
    async fn a_free_socket_takes_a_packet_without_its_own_task() {
        let (ours, mut theirs) = pair().await;
        assert!(!ours.sink().try_send(&mut || unreachable!("a new socket is not free")));
        ours.set_free(true);
        assert!(ours.sink().try_send(&mut || Some(vec![7])));
        assert_eq!(theirs.next().await.unwrap().unwrap(), Message::from(vec![7]));
    }

    #[tokio::test]
    async fn a_full_socket_leaves_the_rest_to_its_own_task() {
        let ((ours, mut theirs), packet) = (pair().await, vec![7; 3 * PIPE_BYTES]);
        ours.set_free(true);
        assert!(!ours.sink().try_send(&mut || Some(packet.clone())));
        assert!(!ours.sink().try_send(&mut || unreachable!("frames must not queue")));
        let (flushed, received) = tokio::join!(ours.flush(), theirs.next());
        assert!(flushed.is_ok());
        assert_eq!(received.unwrap().unwrap(), Message::from(packet));
    }
}
