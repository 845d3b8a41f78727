//! The identities that a room's leaders have banned from it. The server's own bans are in `door/`.

use std::collections::BTreeSet;

use linefeud_protocol::Token;

use crate::fingerprint::Fingerprint;

const MAX_BANS: usize = 1024;

#[derive(Default)]
pub(super) struct RoomBans(pub(super) BTreeSet<Fingerprint>);

impl RoomBans {
    pub(super) fn has(&self, identity: Token) -> bool {
        self.0.contains(&Fingerprint::of_identity(identity))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns false if the room can hold no more bans.
    pub(super) fn add(&mut self, identity: Option<Fingerprint>) -> bool {
        let has_space = self.0.len() < MAX_BANS;
        self.0.extend(identity.filter(|_| has_space));
        has_space
    }
}
