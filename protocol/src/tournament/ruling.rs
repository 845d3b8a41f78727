//! What a referee can do, and how the server asks whether they mean it.

use serde::{Deserialize, Serialize};

use super::view::MatchId;
use crate::ids::PlayerId;
use crate::text::Sentence;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    pub act: Act,
    /// A ruling is first sent with 0. If it would undo anything, the server answers with a [`Question`].
    #[serde(default)]
    pub consent: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Pause(MatchId),
    Resume(MatchId),
    /// Calls off the round under way, or else takes back the match's last round.
    PlayAgain(MatchId),
    SetScore(MatchId, [u8; 2]),
    /// Gives the match to this side, which is 0 or 1.
    WalkOver(MatchId, u8),
    /// This competitor loses all their open matches by walk-over.
    Remove(u8),
    /// Takes a removal back.
    Readmit(u8),
    /// Puts a seated latecomer in an unplayed bye.
    Enter(PlayerId),
    End,
}

/// Says what a ruling would undo. Nothing has been done yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub text: Sentence,
    /// Sending this is a yes. If the ruling would by then undo something else, the server asks again.
    pub ruling: Ruling,
}
