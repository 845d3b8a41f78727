//! All that is kept of a room while it stands empty, and across restarts.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use linefeud_protocol::private::OptionSet;

use crate::door::RoomLock;
use crate::fingerprint::Fingerprint;
use crate::room::Memory;

const PRECIOUS_KEPT_FOR: Duration = Duration::from_secs(60 * 60);
/// After a restart an open room waits for its members as long as their seats would have.
const OPEN_KEPT_FOR: Duration = Duration::from_secs(120);

/// The scope of a room's standings is in its lock.
#[derive(Clone)]
pub(super) struct Record {
    pub(super) lock: Option<Arc<RoomLock>>,
    /// The address that the room counts against.
    pub(super) founder: Option<IpAddr>,
    pub(super) options: OptionSet,
    pub(super) bans: BTreeSet<Fingerprint>,
    pub(super) leader: Option<Fingerprint>,
    /// The date on which an empty room ends. `None` while it is in use.
    pub(super) kept_until: Option<Duration>,
    /// Whether an empty room's tournament waits to go on. This follows from the stored tournament.
    pub(super) has_tournament: bool,
}

impl Record {
    pub(super) fn new(lock: Option<Arc<RoomLock>>, founder: Option<IpAddr>, options: OptionSet) -> Self {
        Self {
            lock,
            founder,
            options,
            bans: BTreeSet::new(),
            leader: None,
            kept_until: None,
            has_tournament: false,
        }
    }

    pub(super) fn is_private(&self) -> bool {
        self.lock.is_some() || self.options.released.unlisted
    }

    /// Whether the room waits for those who have dropped away, and does so for an hour.
    pub(super) fn is_precious(&self) -> bool {
        self.is_private() || self.has_tournament
    }

    /// Takes what a room in use tells of itself.
    pub(super) fn remember(&mut self, Memory { options, bans, leader, .. }: Memory) {
        (self.options, self.bans, self.leader, self.kept_until) = (options, bans, leader, None);
    }

    pub(super) fn memory(&self, scope: Fingerprint) -> Memory {
        Memory { options: self.options, scope, bans: self.bans.clone(), leader: self.leader }
    }

    /// Starts the wait of a room that is empty at that date. A wait that has begun is never made longer.
    pub(super) fn waiting_from(mut self, date: Duration) -> Self {
        let latest = date + if self.is_precious() { PRECIOUS_KEPT_FOR } else { OPEN_KEPT_FOR };
        self.kept_until = Some(self.kept_until.map_or(latest, |until| until.min(latest)));
        self
    }

    pub(super) fn has_ended(&self, date: Duration) -> bool {
        self.kept_until.is_some_and(|until| until <= date)
    }
}

/// The time since 1970.
pub(super) fn date() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_room_waits_for_an_hour_and_an_open_one_for_two_minutes_however_often_the_server_starts() {
        for (unlisted, seconds) in [(true, 3600), (false, 120)] {
            let mut record = Record::new(None, None, OptionSet::default());
            record.options.released.unlisted = unlisted;
            let record = record.waiting_from(Duration::ZERO).waiting_from(Duration::from_secs(100));
            assert_eq!(
                [seconds - 1, seconds].map(|date| record.has_ended(Duration::from_secs(date))),
                [false, true]
            );
        }
    }
}
