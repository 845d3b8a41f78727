//! A tournament's players and matches, as far as they are known.

use serde::{Deserialize, Serialize};

use crate::list::List;
use crate::text::Name;

pub const MAX_COMPETITORS: usize = 64;
/// A round robin has the most matches.
const MAX_MATCHES: usize = MAX_COMPETITORS * (MAX_COMPETITORS - 1) / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentFormat {
    Knockout,
    DoubleKnockout,
    RoundRobin,
}

/// A match's place in [`Tournament::matches`], which it keeps for the whole tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub format: TournamentFormat,
    pub progress: Progress,
    /// `None` where only the operator referees.
    pub referee: Option<Name>,
    /// The top seed comes first, and latecomers come last.
    pub competitors: List<Competitor, MAX_COMPETITORS>,
    /// A match comes after those that its players come from. Byes are here too.
    pub matches: List<Match, MAX_MATCHES>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Running,
    Finished,
    /// It was ended before its last match.
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Competitor {
    pub name: Name,
    /// In a knockout this is the final place, once they have no match left. In a round robin it is the place
    /// so far.
    pub place: Option<u8>,
    #[serde(rename = "removed")]
    pub is_removed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub section: Section,
    /// Rounds count from 1 in each section.
    pub round: u8,
    pub sides: [Side; 2],
    pub first_to: u8,
    pub score: [u8; 2],
    /// The side that has won, which is 0 or 1.
    pub winner: Option<u8>,
    #[serde(rename = "walk_over")]
    pub is_walk_over: bool,
    /// How many of its rounds have a replay.
    pub replays: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    /// A knockout's rounds before its final, or the winners' side of a double knockout.
    Winners,
    Losers,
    ThirdPlace,
    Final,
    /// It is played only if the final is lost from the winners' side. Otherwise both its sides are byes.
    SecondFinal,
    RoundRobin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// A place in [`Tournament::competitors`].
    Competitor(u8),
    WinnerOf(MatchId),
    LoserOf(MatchId),
    Bye,
}

impl Side {
    pub fn competitor(self) -> Option<u8> {
        if let Self::Competitor(competitor) = self { Some(competitor) } else { None }
    }
}

impl Match {
    pub fn is_bye(&self) -> bool {
        self.sides.contains(&Side::Bye)
    }

    /// Whether it is yet to be won by somebody.
    pub fn is_open(&self) -> bool {
        !self.is_bye() && self.winner.is_none()
    }

    /// `None` until both are known.
    pub fn players(&self) -> Option<[u8; 2]> {
        Some([self.sides[0].competitor()?, self.sides[1].competitor()?])
    }

    pub fn side_of(&self, competitor: u8) -> Option<usize> {
        self.sides.iter().position(|side| *side == Side::Competitor(competitor))
    }

    pub fn winning_competitor(&self) -> Option<u8> {
        self.sides.get(usize::from(self.winner?))?.competitor()
    }

    /// Whether the next round can decide a match of more than one.
    pub fn is_match_point(&self) -> bool {
        self.winner.is_none()
            && self.score.iter().any(|&wins| wins > 0 && wins == self.first_to.saturating_sub(1))
    }
}

impl Tournament {
    pub fn is_running(&self) -> bool {
        self.progress == Progress::Running
    }

    pub fn get(&self, id: MatchId) -> Option<&Match> {
        self.matches.get(usize::from(id.0))
    }

    pub fn each_match(&self) -> impl DoubleEndedIterator<Item = (MatchId, &Match)> + Clone {
        self.matches.iter().enumerate().map(|(index, each)| (MatchId(index as u16), each))
    }

    pub fn name(&self, competitor: u8) -> &str {
        self.competitors.get(usize::from(competitor)).map_or("?", |each| each.name.as_str())
    }

    /// The winner of a finished tournament. A round robin whose first place is shared has none.
    pub fn champion(&self) -> Option<u8> {
        let mut firsts = (0..).zip(self.competitors.iter()).filter(|(_, each)| each.place == Some(1));
        let (champion, _) = firsts.next()?;
        (self.progress == Progress::Finished && firsts.next().is_none()).then_some(champion)
    }
}
