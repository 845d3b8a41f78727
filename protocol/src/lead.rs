//! What a leader can order beyond [`Order`](crate::Order), which cannot grow.

use serde::{Deserialize, Serialize};

use crate::ids::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    /// Ends the round without a result. In a set it is played again.
    EndRound,
    /// Ends the set, and any round of it, without a result.
    EndSet,
    /// Shares the seated among the teams that are in use, as evenly by rating as it can.
    BalanceTeams,
    /// Moves a seat to this place in the order, which counts from 0.
    MoveSeat(PlayerId, u8),
}
