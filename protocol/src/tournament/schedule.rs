//! What is happening in a tournament now. It changes far more often than the bracket, so it travels apart.

use linefeud_core::Tick;
use serde::{Deserialize, Serialize};

use super::view::{MAX_COMPETITORS, MatchId};
use crate::board_view::BoardView;
use crate::feats::Feats;
use crate::ids::PlayerId;
use crate::list::List;

pub const MAX_GLIMPSES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// The seconds until a new tournament starts, while all are ready for one.
    pub starts_in: Option<u8>,
    /// The seat of each competitor, if they have one.
    pub players: List<Option<PlayerId>, MAX_COMPETITORS>,
    /// Those in the room who may give a ruling.
    pub referees: List<PlayerId, 16>,
    /// The matches whose players have been called, with the one most worth watching first.
    pub matches: List<LiveMatch, { MAX_COMPETITORS / 2 }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveMatch {
    pub id: MatchId,
    pub state: MatchState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchState {
    /// Whoever is not ready when the seconds have run out loses by walk-over.
    Called { ready: [bool; 2], seconds_left: u16 },
    /// A round, its countdown or its result is on show.
    Playing,
    /// The referee has paused it.
    Paused,
}

/// What someone wants to see of a tournament. A player who has been called sees their own match instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Watch {
    /// This is where those with a seat are until they ask for something else.
    Lobby,
    /// The match most worth watching. Those without a seat get this until they ask for something else.
    Featured,
    Match(MatchId),
    /// The lobby, with [`Glimpses`].
    Several,
}

/// The boards of the few matches that are most worth watching.
pub type Glimpses = List<Glimpse, MAX_GLIMPSES>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glimpse {
    pub id: MatchId,
    pub tick: Tick,
    /// The boards are in the order of the match's sides.
    pub boards: [(BoardView, Feats); 2],
}

impl Schedule {
    pub fn state(&self, id: MatchId) -> Option<MatchState> {
        self.matches.iter().find(|each| each.id == id).map(|each| each.state)
    }

    pub fn competitor(&self, player: PlayerId) -> Option<u8> {
        self.players.iter().position(|&each| each == Some(player)).map(|index| index as u8)
    }
}
