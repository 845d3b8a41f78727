//! How a room gets a packet to a connection: it writes to the socket at once, or wakes the socket's task.

use std::sync::Arc;

use crate::door::Caller;

/// A room's end of a connection.
pub(super) struct Outlet {
    pub(super) caller: Caller,
    /// `None` until the socket's task has started. That begins by fetching what waits for it.
    pub(super) sink: Option<Arc<dyn Sink>>,
}

/// A socket that any task can write to.
pub(crate) trait Sink: Send + Sync {
    /// Sends the packet that `fetch` makes if the socket is free, and leaves the rest to the socket's own task. This
    /// never waits.
    fn send(&self, fetch: &mut dyn FnMut() -> Option<Vec<u8>>);

    /// Has the socket's own task fetch the next packet.
    fn wake(&self);
}
