//! A limit on how many of something all the rooms of a server may hold at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Counts what is left. Its clones share the count.
#[derive(Clone)]
pub(crate) struct Quota(Arc<AtomicU32>);

/// One unit of a quota, which goes back when this is dropped.
pub(crate) struct Permit(Quota);

impl Quota {
    pub(crate) fn new(count: u32) -> Self {
        Self(Arc::new(count.into()))
    }

    /// `None` if nothing is left.
    pub(crate) fn take(&self) -> Option<Permit> {
        let taken = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
        taken.ok().map(|_| Permit(self.clone()))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Ordering::Relaxed);
    }
}
