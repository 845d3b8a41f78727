//! The first packet each way. Its layout never changes, so any two versions can tell each other apart.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 8] = b"LINEFEUD";

/// On the wire a hello is the magic word, and then its three numbers as 16-bit little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub oldest_version: u16,
    pub newest_version: u16,
    pub rules_revision: u16,
}

/// Which side is too old, in words for the person at the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("upgrade Linefeud on this machine")]
    ClientIsOlder,
    #[error("ask the host to upgrade Linefeud")]
    ServerIsOlder,
}

impl Hello {
    /// The revision is 1 for good, since released peers let only their equals play. Peers name later
    /// revisions in a [`Support`](crate::Support).
    pub const OURS: Self = Self { oldest_version: 1, newest_version: 1, rules_revision: 1 };

    pub fn to_packet(self) -> Vec<u8> {
        let numbers = [self.oldest_version, self.newest_version, self.rules_revision].map(u16::to_le_bytes);
        [MAGIC, numbers.as_flattened()].concat()
    }

    /// `None` if the peer is not Linefeud.
    pub fn read(packet: &[u8]) -> Option<Self> {
        let (&[oldest, newest, rules], []) = packet.strip_prefix(MAGIC)?.as_chunks() else { return None };
        let [oldest_version, newest_version, rules_revision] =
            [oldest, newest, rules].map(u16::from_le_bytes);
        Some(Self { oldest_version, newest_version, rules_revision })
    }

    /// Whether this client and `server` share a protocol version.
    pub fn can_talk_to(self, server: Self) -> Result<(), Mismatch> {
        if self.newest_version < server.oldest_version {
            Err(Mismatch::ClientIsOlder)
        } else if server.newest_version < self.oldest_version {
            Err(Mismatch::ServerIsOlder)
        } else {
            Ok(())
        }
    }

    /// Whether this client predicts as `server` decides. If not, it may still watch.
    pub fn can_play_on(self, server: Self) -> Result<(), Mismatch> {
        match self.rules_revision.cmp(&server.rules_revision) {
            Ordering::Less => Err(Mismatch::ClientIsOlder),
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(Mismatch::ServerIsOlder),
        }
    }
}
