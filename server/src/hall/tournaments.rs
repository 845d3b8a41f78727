//! What the hall knows of each room's running or last tournament, also once the room has gone.

use std::sync::Arc;

use linefeud_protocol::RoomName;
use linefeud_protocol::private::stored_replay;
use linefeud_protocol::replay::ReplayFile;

use super::record::date;
use super::{Access, Hall};
use crate::door::{Refusal, RoomLock, Visitor};
use crate::tournament::TournamentRecord;

impl Hall {
    /// The tournament of a room that has gone is as protected as that room was.
    pub(crate) async fn tournament(
        &self,
        visitor: &Visitor<'_>,
        name: &RoomName,
    ) -> Result<Option<Arc<TournamentRecord>>, Refusal> {
        let stored = self.workers.store.tournament(name);
        let (access, room) = {
            let state = self.state();
            (self.access_to(&state, name), state.rooms.get(name).cloned())
        };
        let lock = match access {
            Access::NoSuchRoom => stored.as_ref().and_then(|stored| stored.lock.clone()),
            access => access.lock().cloned(),
        };
        if let Some(lock) = &lock {
            self.door.unseal(visitor, lock).await?;
        }
        self.door.admit(visitor, lock.as_deref())?;
        // The store may hold a result that is not written yet, and so has not been shown.
        Ok(match room {
            Some(room) => room.tournament(),
            None => stored
                .filter(|stored| lock.is_some() || stored.lock.is_none())
                .map(|stored| stored.record.clone()),
        })
    }

    /// The tournament that a room takes up as it is opened. Under an old name, a room that `is_new` gets
    /// nothing that a password protected.
    pub(super) fn inherit_tournament(
        &self,
        name: &RoomName,
        lock: Option<&Arc<RoomLock>>,
        is_new: bool,
    ) -> Option<Arc<TournamentRecord>> {
        let store = &self.workers.store;
        if store.tournament(name)?.lock.is_some() && (is_new || lock.is_none()) || is_new && lock.is_some() {
            store.forget_tournament(name);
        } else if is_new {
            store.abandon_tournament(name);
        }
        Some(store.tournament(name)?.record.clone())
    }

    /// A replay of a room's tournament, for someone who is in that room.
    pub(crate) async fn match_replay(&self, room: &RoomName, stem: &str) -> Option<ReplayFile> {
        let entry = self
            .workers
            .archive
            .of_room(room)
            .into_iter()
            .find(|entry| entry.round.stem == stem && entry.round.hidden_until <= date())?;
        Some(stored_replay(stem, &self.download(entry).await?))
    }
}
