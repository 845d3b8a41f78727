//! The threads for slow work, one for each kind in the whole server, so that no room ever waits for it
//! and it can take no more than a core. They end when this is dropped.

use std::sync::Arc;
use std::time::{Duration, Instant};

use linefeud_protocol::{Password, RoomName};
use tracing::{info, warn};

use super::archive::Archive;
use super::metrics::Metrics;
use super::replay_folder::ReplayFolder;
use super::standings::{NewTables, Standings};
use super::store::Store;
use super::worker::{Priority, Worker};
use crate::door::RoomLock;
use crate::fingerprint::Fingerprint;
use crate::options::ServerOptions;
use crate::room::{Decision, FinishedRound, Thought};

const MAX_QUEUED_THOUGHTS: u32 = 4096;
/// A move that has waited this long is for a piece that has fallen on.
const STALE_AFTER: Duration = Duration::from_millis(300);

pub(super) struct Workers {
    bots: Worker<()>,
    pub(super) standings: Standings,
    pub(super) store: Arc<Store>,
    pub(super) replay_folder: Option<ReplayFolder>,
    pub(super) archive: Arc<Archive>,
    pub(super) metrics: Metrics,
}

impl Workers {
    /// `tell_rooms` is called on the standings' thread, soon after they have changed.
    pub(super) fn start(
        options: &ServerOptions,
        tell_rooms: impl Fn(NewTables<'_>) + Send + 'static,
    ) -> Self {
        let (home, archive) = (options.home.as_deref(), Arc::<Archive>::default());
        Self {
            bots: Worker::start((), MAX_QUEUED_THOUGHTS),
            standings: Standings::start(home, &options.limits, tell_rooms),
            store: Arc::new(Store::open(options, archive.clone())),
            replay_folder: home.map(|home| ReplayFolder::start(home, options)),
            archive,
            metrics: Metrics::default(),
        }
    }

    /// Makes a room's lock, which costs no hashing yet.
    pub(super) fn new_lock(&self, room: &RoomName, password: &Password) -> Arc<RoomLock> {
        let scope = Fingerprint::of_scope(self.standings.server(), room, Some(password));
        Arc::new(RoomLock::new(password.clone(), scope, self.archive.salt_for(room)))
    }

    /// When this thread is behind, bots play more slowly.
    pub(super) fn think(&self, thought: Thought, reply: impl FnOnce(Decision) + Send + 'static) {
        let asked = Instant::now();
        self.bots.give(Priority::Ordinary, move |()| {
            if asked.elapsed() < STALE_AFTER {
                reply(thought.think());
            }
        });
    }

    /// Counts a round and keeps its replay. If the disk does not take that, `complain` gets a notice for the
    /// room.
    pub(super) fn file(
        &self,
        round: Option<Arc<FinishedRound>>,
        lock: Option<Arc<RoomLock>>,
        complain: impl FnOnce(String) + Send + 'static,
    ) {
        self.metrics.rounds.inc();
        let Some(round) = round else { return warn!("a replay is not saved: its round was too long") };
        let winners: Vec<_> = round.winners.iter().map(|name| name.as_str()).collect();
        info!(room = %round.room, round = round.number, ?winners, "round over");
        let (archived, store) =
            (round.is_public.then(|| self.archive.keep(&round, lock)), self.store.clone());
        let note_written = move |file_name| {
            if archived.is_some_and(|archived| archived.file_name.set(file_name).is_ok()) {
                store.save_soon();
            }
        };
        if let Some(folder) = &self.replay_folder {
            folder.write(round.file.clone(), note_written, complain);
        }
    }

    /// Waits until the results, replays and rooms so far are written.
    pub(super) async fn flush(&self) {
        let replays_and_rooms = async {
            if let Some(folder) = &self.replay_folder {
                folder.flush().await;
            }
            self.store.close().await;
        };
        tokio::join!(self.standings.flush(), replays_and_rooms);
    }
}
