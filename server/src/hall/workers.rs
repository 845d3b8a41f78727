//! The threads for slow work, one for each kind in the whole server, so that no room ever waits for it
//! and it can take no more than a core. They end when this is dropped.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use linefeud_protocol::replay::Shelf;
use linefeud_protocol::{Password, Tables};
use tokio::sync::oneshot;
use tracing::{info, warn};

use super::archive::Archive;
use super::metrics::Metrics;
use crate::inquiry::{Answer, Inquiry};
use crate::options::ServerOptions;
use crate::quota::Quota;
use crate::room::{Decision, FinishedRound, Thought};
use crate::standings::Ledger;

const MAX_QUEUED: usize = 4096;
/// Look-ups may fill only this much of the standings' queue, so that a flood of visitors leaves the rest to
/// results.
const MAX_QUEUED_LOOKUPS: u32 = 1024;
/// Fewer replays may wait than other jobs, as they can be large.
const MAX_QUEUED_REPLAYS: usize = 1024;
/// A move that has waited this long is for a piece that has fallen on.
const STALE_AFTER: Duration = Duration::from_millis(300);

pub(super) struct Workers {
    bots: Worker<()>,
    standings: Option<Worker<Ledger>>,
    lookups: Quota,
    shelf: Option<Worker<Shelf>>,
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
            bots: Worker::start((), MAX_QUEUED),
            standings: ledger.map(|ledger| Worker::start(ledger, MAX_QUEUED)),
            lookups: Quota::new(MAX_QUEUED_LOOKUPS),
            shelf: home
                .as_deref()
                .filter(|_| limits.replays > 0)
                .map(|home| Worker::start(shelf(home), MAX_QUEUED_REPLAYS)),
            archive: Archive::default(),
            metrics: Metrics::default(),
        }
    }

    /// When this thread is behind, bots play more slowly.
    pub(super) fn think(&self, thought: Thought, reply: impl FnOnce(Decision) + Send + 'static) {
        let asked = Instant::now();
        self.bots.give(move |()| {
            if asked.elapsed() < STALE_AFTER {
                reply(thought.think());
            }
        });
    }

    pub(super) fn inquire(&self, inquiry: Inquiry, reply: impl FnOnce(Answer) + Send + 'static) {
        let (has_result, turn) = (inquiry.record.is_some(), self.lookups.take());
        let Some(standings) = self.standings.as_ref().filter(|_| has_result || turn.is_some()) else {
            return;
        };
        let is_taken = standings.give(move |ledger| {
            reply(ledger.answer(inquiry, SystemTime::now()));
            drop(turn);
        });
        if has_result && !is_taken {
            warn!("a result is not saved: the disk cannot keep up");
        }
    }

    /// `None` if the standings are too busy.
    pub(super) async fn open_tables(&self) -> Option<Tables> {
        let Some(standings) = &self.standings else { return Some(Tables::default()) };
        let turn = self.lookups.take()?;
        let look_up = move |ledger: &mut Ledger| {
            (ledger.answer(Inquiry::open_tables(), SystemTime::now()).tables, turn).0
        };
        standings.ask(look_up).await
    }

    /// Counts a round and keeps its replay. If the disk does not take that, `complain` gets a notice for the
    /// room.
    pub(super) fn file(
        &self,
        round: Option<Arc<FinishedRound>>,
        password: Option<Password>,
        complain: impl FnOnce(String) + Send + 'static,
    ) {
        self.metrics.rounds.inc();
        let Some(round) = round else { return warn!("a replay is not saved: its round was too long") };
        info!(room = %round.room, round = round.number, winners = ?round.winners.iter().map(|name| name.as_str()).collect::<Vec<_>>(), "round over");
        let file = round.file.clone();
        let write = move |shelf: &mut Shelf| {
            if let Err(error) = shelf.keep(&file) {
                warn!(%error, "a replay is not saved");
                // The room is told only the kind of error, as its text may hold a path.
                complain(format!("The server could not save that replay: {}.", error.kind()));
            }
        };
        if self.shelf.as_ref().is_some_and(|shelf| !shelf.give(write)) {
            warn!("a replay is not saved: the disk cannot keep up");
        }
        if round.is_public {
            self.archive.keep(round, password);
        }
    }

    /// Waits until the results and replays so far are written.
    pub(super) async fn flush(&self) {
        if let Some(standings) = &self.standings {
            standings.ask(Ledger::close).await;
        }
        if let Some(shelf) = &self.shelf {
            shelf.ask(|_| ()).await;
        }
    }
}
