//! Who in a room could not play under some of its server's rules.

use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::list::List;
use crate::text::Name;

/// Those who have or want a seat, and whose client predicts by older rules than the server's newest.
pub type OlderClients = List<OlderClient, MAX_PLAYERS>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OlderClient {
    pub name: Name,
    /// The newest revision of the rules that their client knows.
    pub rules_revision: u16,
}

impl OlderClient {
    pub fn new(name: Name, rules_revision: u16) -> Self {
        Self { name, rules_revision }
    }
}
