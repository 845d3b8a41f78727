//! What a room needs to be the same room again, after it has stood empty or its server has restarted.

use std::collections::BTreeSet;

use linefeud_protocol::private::OptionSet;

use crate::fingerprint::Fingerprint;

/// The password is not here: the shell keeps it, and a room knows only the scope that follows from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Memory {
    pub(crate) options: OptionSet,
    /// The standings that the room's rounds count in. A room with a password has its own.
    pub(crate) scope: Fingerprint,
    /// The identities that the leader has banned.
    pub(crate) bans: BTreeSet<Fingerprint>,
    /// The identity of the last player who led.
    pub(crate) leader: Option<Fingerprint>,
}
