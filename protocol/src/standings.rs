//! What a server remembers of its players.

use serde::{Deserialize, Serialize};

use crate::list::List;
use crate::text::{Name, Sentence};

pub const MAX_RANKED: usize = 16;

/// Each table has the most wins first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tables {
    pub tonight: List<Ranked, MAX_RANKED>,
    pub all_time: List<Ranked, MAX_RANKED>,
    /// Why results are not being kept.
    pub problem: Option<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranked {
    pub name: Name,
    pub wins: u32,
    pub rounds: u32,
    /// A newcomer's rating is 1000. It is `None` before a rated round.
    pub rating: Option<i32>,
}

/// One player's record against each of those whom they have met most.
pub type Rivals = List<Rival, MAX_RANKED>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rival {
    pub name: Name,
    pub wins: u32,
    pub losses: u32,
}

/// Those who have won the most tournaments.
pub type Champions = List<Champion, MAX_RANKED>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Champion {
    pub name: Name,
    pub tournaments_won: u32,
}
