//! Each room's running or last tournament.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::RoomName;

use crate::door::RoomLock;
use crate::tournament::TournamentRecord;

/// The most tournaments that are kept once they are over. A running one has a room, which has its own limit.
const MAX_OVER: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Tournaments(pub(super) HashMap<RoomName, Arc<StoredTournament>>);

pub(in crate::hall) struct StoredTournament {
    /// The lock that its room had.
    pub(in crate::hall) lock: Option<Arc<RoomLock>>,
    pub(in crate::hall) record: Arc<TournamentRecord>,
    /// The date of its last change.
    pub(super) changed: Duration,
    pub(super) is_running: bool,
}

impl StoredTournament {
    pub(super) fn new(lock: Option<Arc<RoomLock>>, changed: Duration, record: Arc<TournamentRecord>) -> Self {
        Self { lock, changed, is_running: record.is_running(), record }
    }
}

impl Tournaments {
    pub(super) fn put(&mut self, name: &RoomName, tournament: StoredTournament) {
        self.0.insert(name.clone(), Arc::new(tournament));
        let over = self.0.iter().filter(|(_, each)| !each.is_running);
        if over.clone().count() > MAX_OVER
            && let Some(oldest) = over.min_by_key(|(_, each)| each.changed).map(|(name, _)| name.clone())
        {
            self.0.remove(&oldest);
        }
    }

    /// Takes those of the file, except where a room has started another meanwhile.
    pub(super) fn add_missing(&mut self, mut stored: Self) {
        stored.0.extend(self.0.drain());
        *self = stored;
    }
}
