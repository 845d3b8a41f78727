//! The threads for slow work, one for each kind in the whole server, so that no room ever waits for it
//! and it can take no more than a core. They end when this is dropped.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use linefeud_protocol::Tables;
use linefeud_protocol::replay::Shelf;
use tokio::sync::{Semaphore, oneshot};
use tracing::{info, warn};

use super::archive::Archive;
use super::metrics::Metrics;
use super::shared_room::SharedRoom;
use crate::options::ServerOptions;
use crate::room::{FinishedRound, Thought};
use crate::standings::{Inquiry, Ledger};

const MAX_QUEUED: usize = 4096;
/// Of the clerk's queue, so that a flood of visitors leaves the rest to results.
const MAX_QUEUED_LOOKUPS: usize = 1024;
/// Replays can be large.
const MAX_QUEUED_REPLAYS: usize = 1024;
/// A move that has waited this long is for a piece that has fallen on.
const STALE_AFTER: Duration = Duration::from_millis(300);

pub(super) struct Workers {
    thinker: Worker<()>,
    clerk: Option<Worker<Ledger>>,
    lookups: Arc<Semaphore>,
    archivist: Option<Worker<Shelf>>,
    pub(super) archive: Archive,
    pub(super) metrics: Metrics,
}

type Job<T> = Box<dyn FnOnce(&mut T) + Send>;

/// A thread that owns a `T`.
struct Worker<T>(SyncSender<Job<T>>);

impl<T: Send + 'static> Worker<T> {
    fn start(mut tool: T, max_queued: usize) -> Self {
        let (sender, queue) = sync_channel::<Job<T>>(max_queued);
        thread::spawn(move || queue.into_iter().for_each(|job| job(&mut tool)));
        Self(sender)
    }

    /// Returns false if the queue is full.
    fn give(&self, job: impl FnOnce(&mut T) + Send + 'static) -> bool {
        self.0.try_send(Box::new(job)).is_ok()
    }

    async fn ask<A: Send + 'static>(&self, job: impl FnOnce(&mut T) -> A + Send + 'static) -> Option<A> {
        let (sender, answer) = oneshot::channel();
        self.give(move |tool| drop(sender.send(job(tool))));
        answer.await.ok()
    }
}

impl Workers {
    pub(super) fn start(
        ledger: Option<Ledger>,
        ServerOptions { home, limits, is_hosted, .. }: &ServerOptions,
    ) -> Self {
        let kind = if *is_hosted { "hosted" } else { "round" };
        let shelf =
            |home| Shelf::new(home, kind, limits.replays as usize, u64::from(limits.replays_mib) << 20);
        Self {
            thinker: Worker::start((), MAX_QUEUED),
            clerk: ledger.map(|ledger| Worker::start(ledger, MAX_QUEUED)),
            lookups: Arc::new(Semaphore::new(MAX_QUEUED_LOOKUPS)),
            archivist: home
                .as_deref()
                .filter(|_| limits.replays > 0)
                .map(|home| Worker::start(shelf(home), MAX_QUEUED_REPLAYS)),
            archive: Archive::default(),
            metrics: Metrics::default(),
        }
    }

    /// When the thinker is behind, bots play more slowly.
    pub(super) fn think(&self, thought: Thought, room: &Arc<SharedRoom>) {
        let (asked, room) = (Instant::now(), Arc::downgrade(room));
        self.thinker.give(move |()| {
            if let Some(room) = room.upgrade().filter(|_| asked.elapsed() < STALE_AFTER) {
                let decision = thought.think();
                room.call(|room, now| room.decide(&decision, now));
            }
        });
    }

    pub(super) fn inquire(&self, inquiry: Inquiry, room: &Arc<SharedRoom>) {
        let (has_result, turn) = (inquiry.record.is_some(), self.lookups.clone().try_acquire_owned());
        let Some(clerk) = self.clerk.as_ref().filter(|_| has_result || turn.is_ok()) else { return };
        let room = Arc::downgrade(room);
        let is_taken = clerk.give(move |ledger| {
            let answer = ledger.answer(inquiry, SystemTime::now());
            room.upgrade().inspect(|room| room.call(|room, now| room.show_standings(answer, now)));
            drop(turn);
        });
        if has_result && !is_taken {
            warn!("a result is not saved: the disk cannot keep up");
        }
    }

    /// `None` if the clerk is too busy.
    pub(super) async fn open_tables(&self) -> Option<Tables> {
        let Some(clerk) = &self.clerk else { return Some(Tables::default()) };
        let turn = self.lookups.clone().try_acquire_owned().ok()?;
        let look_up = move |ledger: &mut Ledger| {
            (ledger.answer(Inquiry::open_tables(), SystemTime::now()).tables, turn).0
        };
        clerk.ask(look_up).await
    }

    pub(super) fn file(&self, round: Option<Arc<FinishedRound>>, room: &Arc<SharedRoom>) {
        self.metrics.rounds.inc();
        let Some(round) = round else { return warn!("a replay is not saved: its round was too long") };
        info!(room = %round.room, round = round.number, winners = ?round.winners.iter().map(|name| name.as_str()).collect::<Vec<_>>(), "round over");
        let (file, room) = (round.file.clone(), Arc::downgrade(room));
        let write =
            move |shelf: &mut Shelf| _ = shelf.keep(&file).inspect_err(|error| report_unsaved(error, &room));
        if self.archivist.as_ref().is_some_and(|archivist| !archivist.give(write)) {
            warn!("a replay is not saved: the disk cannot keep up");
        }
        if round.is_public {
            self.archive.keep(round);
        }
    }

    /// Waits until the results and replays so far are written.
    pub(super) async fn flush(&self) {
        if let Some(clerk) = &self.clerk {
            clerk.ask(Ledger::close).await;
        }
        if let Some(archivist) = &self.archivist {
            archivist.ask(|_| ()).await;
        }
    }
}

fn report_unsaved(error: &std::io::Error, room: &Weak<SharedRoom>) {
    warn!(%error, "a replay is not saved");
    // Only the kind of error: its text may hold a path.
    let notice = format!("The server could not save that replay: {}.", error.kind());
    room.upgrade().inspect(|room| room.call(|room, now| room.notify_all(&notice, now)));
}
