//! Decides which replays a visitor may list and download.

use hyper::body::Bytes;
use linefeud_protocol::RoomName;

use super::archive::ArchivedReplay;
use super::record::date;
use super::{Access, Hall};
use crate::door::{Refusal, Visitor};

impl Hall {
    /// A room's replays, the newest first; `None` if the disk is too busy. Those of a room that has gone are
    /// as protected as it last was.
    pub(crate) async fn replays(
        &self,
        visitor: &Visitor<'_>,
        name: &RoomName,
    ) -> Result<Option<Vec<ArchivedReplay>>, Refusal> {
        let mut entries = self.workers.archive.of_room(name);
        let access = self.access_to(&self.state(), name);
        let lock = match access {
            Access::NoSuchRoom => entries.first().and_then(|entry| entry.round.lock.clone()),
            access => access.lock().cloned(),
        };
        if let Some(lock) = &lock {
            self.door.unseal(visitor, lock).await?;
        }
        self.door.admit(visitor, lock.as_deref())?;
        if let Some(lock) = &lock
            && entries.iter().flat_map(|entry| &entry.round.lock).any(|had| had.is_sealed())
        {
            self.door.seal(lock).await;
        }
        let now = date();
        entries.retain(|ArchivedReplay { round, .. }| {
            let is_theirs = match (&round.lock, &lock) {
                (Some(had), Some(lock)) => lock.is_like(had),
                (had, lock) => had.is_none() && lock.is_none(),
            };
            is_theirs && round.hidden_until <= now
        });
        Ok(match &self.workers.replay_folder {
            Some(folder) if entries.iter().any(|entry| entry.file.is_none()) => {
                folder.available(entries).await
            }
            _ => Some(entries.into_iter().filter(|entry| entry.file.is_some()).collect()),
        })
    }

    /// `None` if the disk is too busy.
    pub(crate) async fn download(&self, ArchivedReplay { round, file }: ArchivedReplay) -> Option<Bytes> {
        match file {
            Some(file) => Some(Bytes::from_owner(file)),
            None => {
                self.workers.replay_folder.as_ref()?.read(round.file_name.get()?).await.map(Bytes::from_owner)
            }
        }
    }
}
