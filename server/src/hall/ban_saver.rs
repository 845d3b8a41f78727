//! The thread that keeps the operator's bans and their file in step.

use std::io;
use std::sync::Arc;

use tracing::warn;

use super::worker::{Tool, Worker};
use crate::door::Bans;

const MAX_QUEUED: u32 = 64;

pub(super) struct BanSaver(Worker<Arc<Bans>>);

impl Tool for Arc<Bans> {
    fn has_chores(&self) -> bool {
        self.has_unsaved()
    }

    fn do_chores(&mut self) {
        // The failure was reported at the first try.
        self.sync().ok();
    }
}

impl BanSaver {
    pub(super) fn start(bans: Arc<Bans>) -> Self {
        Self(Worker::start(bans, MAX_QUEUED))
    }

    /// Writes this server's changes, and takes in those of another server on the same home.
    pub(super) async fn sync(&self) -> io::Result<()> {
        self.0.ask(|bans| bans.sync()).await.unwrap_or(Err(io::ErrorKind::ResourceBusy.into()))
    }

    /// Tries one last time to write the changes that wait.
    pub(super) async fn flush(&self) {
        let close = |bans: &mut Arc<Bans>| {
            if let Some(Err(error)) = bans.has_unsaved().then(|| bans.sync()) {
                warn!(%error, "changes to the bans are lost: they could not be written before the stop");
            }
        };
        self.0.finish(close).await;
    }
}
