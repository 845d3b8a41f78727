//! How a room gets a packet to a connection: it writes to the socket at once, or wakes the socket's task.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use futures_util::task::AtomicWaker;

use crate::door::Caller;

/// A room's end of a connection.
pub(super) struct Outlet {
    pub(super) caller: Caller,
    pub(super) wakeup: Arc<Wakeup>,
    pub(super) sink: Option<Arc<dyn Sink>>,
}

/// A socket that any task can write to.
pub(crate) trait Sink: Send + Sync {
    /// Sends the packet that `fetch` makes, if the socket is free. This never waits. It returns false if it has
    /// left work for the socket's own task.
    fn try_send(&self, fetch: &mut dyn FnMut() -> Option<Vec<u8>>) -> bool;
}

/// A wakeup has one listener. Tokio's `Notify` keeps a locked list of them, at a cost to every packet.
#[derive(Default)]
pub(super) struct Wakeup {
    is_pending: AtomicBool,
    listener: AtomicWaker,
}

impl Wakeup {
    pub(super) fn wake(&self) {
        self.is_pending.store(true, Ordering::Release);
        self.listener.wake();
    }

    /// Waits until there has been a wakeup since the last wait. This is cancel-safe.
    pub(super) fn woken(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            self.listener.register(context.waker());
            if self.is_pending.swap(false, Ordering::Acquire) { Poll::Ready(()) } else { Poll::Pending }
        })
    }
}
