//! A round as the server really played it. It needs no generator, and each board plays alone.

mod arrivals;
pub(crate) mod file;
mod log;
mod playback;
mod scene;
mod shelf;
mod shelved;
mod track;
mod verify;

use linefeud_core::{Rules, Tick};
use serde::{Deserialize, Serialize};

pub use self::file::{BadReplay, MAX_FILE_BYTES, ReplayFile};
pub use self::log::{Log, Recorder, Step};
pub use self::playback::{Moment, Playback, Remainder};
pub use self::shelf::Shelf;
use crate::from_server::{Outcome, RoundInfo};
use crate::rows::Rows;
use crate::text::RoomName;

/// A longer round has no replay.
const MAX_TICKS: Tick = Tick(6 * 60 * 60 * Tick::PER_SECOND);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub header: Header,
    /// The logs, in the order of the entrants.
    pub logs: Vec<Log>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub room: RoomName,
    /// When the round ended, in seconds since 1970, UTC.
    pub ended: u64,
    pub rules: Rules,
    pub round: RoundInfo,
    /// What every board starts with.
    pub first_rows: Rows,
    pub outcome: Outcome,
}

impl Header {
    /// The time until the last board stopped.
    pub fn length(&self) -> Tick {
        self.outcome.standings.iter().map(|standing| standing.played).max().unwrap_or_default()
    }
}
