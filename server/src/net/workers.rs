//! The threads for slow work, one for each kind in the whole server, so that no room ever waits for it
//! and it can take no more than a core.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use linefeud_protocol::replay::{ReplayFile, Shelf};
use tokio::sync::oneshot;
use tracing::warn;

use super::shared_room::SharedRoom;
use crate::room::Thought;
use crate::standings::{Inquiry, Ledger};

const MAX_QUEUED: usize = 4096;

/// A move that has waited this long is for a piece that has fallen on.
const STALE_AFTER: Duration = Duration::from_millis(300);

/// Replays can be large.
const MAX_QUEUED_REPLAYS: usize = 1024;

enum Filing<T> {
    Item(T, Weak<SharedRoom>),
    Flush(oneshot::Sender<()>),
}

/// The threads end when the last copy of this is dropped.
#[derive(Clone)]
pub(super) struct Workers {
    thinker: SyncSender<(Box<Thought>, Instant, Weak<SharedRoom>)>,
    clerk: Option<SyncSender<Filing<Inquiry>>>,
    archivist: Option<SyncSender<Filing<ReplayFile>>>,
}

impl Workers {
    pub(super) fn start(ledger: Option<Ledger>, shelf: Option<Shelf>) -> Self {
        let thinker =
            spawn(MAX_QUEUED, |(thought, asked, room): (Box<Thought>, Instant, Weak<SharedRoom>)| {
                if let Some(room) = room.upgrade().filter(|_| asked.elapsed() < STALE_AFTER) {
                    let decision = thought.think();
                    room.call(|room, now| room.decide(&decision, now));
                }
            });
        let clerk = ledger.map(|mut ledger| {
            spawn(MAX_QUEUED, move |filing| match filing {
                Filing::Item(inquiry, room) => {
                    let answer = ledger.answer(&inquiry, SystemTime::now());
                    if let Some(room) = room.upgrade() {
                        room.call(|room, now| room.show_standings(answer, now));
                    }
                }
                Filing::Flush(done) => drop(done),
            })
        });
        let archivist = shelf.map(|mut shelf| {
            spawn(MAX_QUEUED_REPLAYS, move |filing| match filing {
                Filing::Item(replay, room) => {
                    let Err(error) = shelf.keep(&replay) else { return };
                    warn!(%error, "a replay is not saved");
                    // Only the kind of error: its text may hold a path.
                    let notice = format!("The server could not save that replay: {}.", error.kind());
                    room.upgrade().inspect(|room| room.call(|room, now| room.notify_all(&notice, now)));
                }
                Filing::Flush(done) => drop(done),
            })
        });
        Self { thinker, clerk, archivist }
    }

    /// When the thinker is behind, bots play more slowly.
    pub(super) fn think(&self, thought: Thought, room: &Arc<SharedRoom>) {
        self.thinker.try_send((Box::new(thought), Instant::now(), Arc::downgrade(room))).ok();
    }

    pub(super) fn inquire(&self, inquiry: Inquiry, room: &Arc<SharedRoom>) {
        let has_result = inquiry.record.is_some();
        let filing = Filing::Item(inquiry, Arc::downgrade(room));
        if self.clerk.as_ref().is_some_and(|clerk| clerk.try_send(filing).is_err()) && has_result {
            warn!("a result is not saved: the disk cannot keep up");
        }
    }

    pub(super) fn archive(&self, replay: ReplayFile, room: &Arc<SharedRoom>) {
        let filing = Filing::Item(replay, Arc::downgrade(room));
        if self.archivist.as_ref().is_some_and(|archivist| archivist.try_send(filing).is_err()) {
            warn!("a replay is not saved: the disk cannot keep up");
        }
    }

    /// Waits until the results and replays so far are written.
    pub(super) async fn flush(&self) {
        flush(self.clerk.as_ref()).await;
        flush(self.archivist.as_ref()).await;
    }
}

async fn flush<T>(worker: Option<&SyncSender<Filing<T>>>) {
    let (done, waiting) = oneshot::channel();
    if worker.is_some_and(|worker| worker.try_send(Filing::Flush(done)).is_ok()) {
        waiting.await.ok();
    }
}

fn spawn<T: Send + 'static>(max_queued: usize, work: impl FnMut(T) + Send + 'static) -> SyncSender<T> {
    let (sender, queue) = sync_channel(max_queued);
    thread::spawn(move || queue.into_iter().for_each(work));
    sender
}
