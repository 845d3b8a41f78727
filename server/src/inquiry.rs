//! What a room asks of the standings, and their answer. Neither end needs to know the other.

use linefeud_protocol::private::Champions;
use linefeud_protocol::{PlayerId, Rivals, Tables, Token};

use crate::fingerprint::Fingerprint;
use crate::player::{Person, Side};

pub(crate) struct Inquiry {
    /// Which standings are meant: those of the open rooms, or those of one protected room.
    pub(crate) scope: Fingerprint,
    /// A round to record before the tables are read.
    pub(crate) record: Option<RoundRecord>,
    pub(crate) title: Option<Title>,
    /// The people who want their ratings and their head-to-head records.
    pub(crate) askers: Vec<(PlayerId, Person)>,
}

impl Inquiry {
    /// Asks only for the tables.
    pub(crate) fn new(scope: Fingerprint) -> Self {
        Self { scope, record: None, title: None, askers: Vec::new() }
    }
}

/// Says who has won a tournament. It can be said again, and a correction says something else.
#[derive(Clone)]
pub(crate) struct Title {
    pub(crate) tournament: Token,
    /// `None` if no person has.
    pub(crate) winner: Option<Person>,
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

#[derive(Clone, Default)]
pub(crate) struct Answer {
    pub(crate) tables: Tables,
    pub(crate) champions: Champions,
    pub(crate) rivals: Vec<(PlayerId, Rivals)>,
    /// Only the askers who have played a rated round have one.
    pub(crate) ratings: Vec<(PlayerId, i32)>,
}
