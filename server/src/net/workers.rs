//! The threads for slow work, one for each kind in the whole server, so that no room ever waits for it
//! and it can take no more than a core.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::oneshot;
use tracing::warn;

use super::shared_room::SharedRoom;
use crate::room::Thought;
use crate::standings::{Inquiry, Ledger};

const MAX_QUEUED: usize = 4096;

/// A move that has waited this long is for a piece that has fallen on.
const STALE_AFTER: Duration = Duration::from_millis(300);

enum Filing {
    Inquiry(Inquiry, Weak<SharedRoom>),
    Flush(oneshot::Sender<()>),
}

/// The threads end when the last copy of this is dropped.
#[derive(Clone)]
pub(super) struct Workers {
    thinker: SyncSender<(Box<Thought>, Instant, Weak<SharedRoom>)>,
    clerk: Option<SyncSender<Filing>>,
}

impl Workers {
    pub(super) fn start(ledger: Option<Ledger>) -> Self {
        let thinker = spawn(|(thought, asked, room): (Box<Thought>, Instant, Weak<SharedRoom>)| {
            if let Some(room) = room.upgrade().filter(|_| asked.elapsed() < STALE_AFTER) {
                let decision = thought.think();
                room.call(|room, now| room.decide(&decision, now));
            }
        });
        let clerk = ledger.map(|mut ledger| {
            spawn(move |filing| match filing {
                Filing::Inquiry(inquiry, room) => {
                    let answer = ledger.answer(&inquiry, SystemTime::now());
                    if let Some(room) = room.upgrade() {
                        room.call(|room, now| room.show_standings(answer, now));
                    }
                }
                Filing::Flush(done) => drop(done),
            })
        });
        Self { thinker, clerk }
    }

    /// When the thinker is behind, bots play more slowly.
    pub(super) fn think(&self, thought: Thought, room: &Arc<SharedRoom>) {
        self.thinker.try_send((Box::new(thought), Instant::now(), Arc::downgrade(room))).ok();
    }

    pub(super) fn inquire(&self, inquiry: Inquiry, room: &Arc<SharedRoom>) {
        let has_result = inquiry.record.is_some();
        let filing = Filing::Inquiry(inquiry, Arc::downgrade(room));
        if self.clerk.as_ref().is_some_and(|clerk| clerk.try_send(filing).is_err()) && has_result {
            warn!("a result is not saved: the disk cannot keep up");
        }
    }

    /// Waits until the results so far are written.
    pub(super) async fn flush(&self) {
        let (done, waiting) = oneshot::channel();
        if self.clerk.as_ref().is_some_and(|clerk| clerk.try_send(Filing::Flush(done)).is_ok()) {
            waiting.await.ok();
        }
    }
}

fn spawn<T: Send + 'static>(work: impl FnMut(T) + Send + 'static) -> SyncSender<T> {
    let (sender, queue) = sync_channel(MAX_QUEUED);
    thread::spawn(move || queue.into_iter().for_each(work));
    sender
}
