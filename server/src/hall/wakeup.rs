//! Tells a connection's task that its room has something for it.

use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use futures_util::task::AtomicWaker;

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
