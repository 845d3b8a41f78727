//! What a room asks of the standings, and their answer. Neither end needs to know the other.

use linefeud_protocol::{PlayerId, Rivals, Tables};

use crate::fingerprint::Fingerprint;
use crate::player::{Person, Side};

pub(crate) struct Inquiry {
    /// Which standings are meant: those of the open rooms, or those of one protected room.
    pub(crate) scope: Fingerprint,
    /// A round to record before the tables are read.
    pub(crate) record: Option<RoundRecord>,
    /// The people who want their head-to-head records.
    pub(crate) askers: Vec<(PlayerId, Person)>,
}

pub(crate) struct RoundRecord {
    /// The people who played. Bots have no record.
    pub(crate) finishers: Vec<Finisher>,
    /// Whether the round is rated: it had no bot and no handicap, and nobody was sent out of it.
    pub(crate) is_even: bool,
}

pub(crate) struct Finisher {
    pub(crate) person: Person,
    pub(crate) side: Side,
    pub(crate) place: u8,
    pub(crate) won: bool,
}

#[derive(Default)]
pub(crate) struct Answer {
    pub(crate) tables: Tables,
    pub(crate) rivals: Vec<(PlayerId, Rivals)>,
}
