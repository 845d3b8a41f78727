//! Tells a connection's task that its room has something for it.

use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use futures_util::task::AtomicWaker;

/// For one listener. Tokio's `Notify` keeps a locked list of them, at a cost to every packet.
#[derive(Default)]
pub(super) struct Bell {
    has_rung: AtomicBool,
    listener: AtomicWaker,
}

impl Bell {
    pub(super) fn ring(&self) {
        self.has_rung.store(true, Ordering::Release);
        self.listener.wake();
    }

    /// Waits until it has rung since it was last heard. Cancel-safe.
    pub(super) fn hear(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            self.listener.register(context.waker());
            if self.has_rung.swap(false, Ordering::Acquire) { Poll::Ready(()) } else { Poll::Pending }
        })
    }
}
