//! All that is stored of a tournament, and from which it goes on after a restart.

use std::collections::BTreeSet;

use linefeud_core::bot::Level;
use linefeud_protocol::private::{Competitor, Match, MatchId, Progress, Tournament};
use linefeud_protocol::{Name, PlayerId, Share, Token};
use serde::{Deserialize, Serialize};

use crate::bracket::Bracket;
use crate::fingerprint::Fingerprint;
use crate::inquiry::Title;
use crate::player::{Holder, Person};
use crate::room::Room;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentRecord {
    /// The id is random. The standings know the tournament by it.
    pub(super) id: Token,
    /// `None` if nobody led the room at the start.
    pub(super) referee: Option<(Name, Fingerprint)>,
    /// An entrant's place here is their number in the bracket.
    pub(super) entrants: Vec<Entrant>,
    pub(super) bracket: Bracket,
    pub(super) paused: BTreeSet<MatchId>,
    #[serde(rename = "abandoned")]
    pub(super) is_abandoned: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    /// Their name in the room when they were entered.
    pub(super) name: Name,
    pub(super) who: Who,
    /// The handicap that they were entered with, if any. A new seat must not shed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) handicap: Option<Share>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Who {
    /// The name is the one that their record in the standings has.
    Person(Fingerprint, Name),
    ConnectedBot(Fingerprint),
    /// A seated bot of this level.
    SeatedBot(u8),
}

impl Entrant {
    pub(super) fn of(player: PlayerId, name: Name, holder: &Holder, room: &Room) -> Self {
        let handicap = room.seats().of(player).map(|seat| seat.share).filter(|&share| share != Share::FULL);
        Self { name, who: Who::of(holder, room.level(player)), handicap }
    }
}

impl Who {
    fn of(holder: &Holder, level: Option<Level>) -> Self {
        match holder {
            Holder::Person(Person { identity, name }) => Self::Person(*identity, name.clone()),
            Holder::ConnectedBot(identity) => Self::ConnectedBot(*identity),
            Holder::SeatedBot => Self::SeatedBot(level.unwrap_or_default().number()),
        }
    }

    pub(super) fn identity(&self) -> Option<Fingerprint> {
        match *self {
            Self::Person(identity, _) | Self::ConnectedBot(identity) => Some(identity),
            Self::SeatedBot(_) => None,
        }
    }
}

impl TournamentRecord {
    /// `None` if the text is not a record that we could have written.
    pub fn from_json(text: &str) -> Option<Self> {
        let record: Self = serde_json::from_str(text).ok()?;
        (record.bracket.is_sound() && record.entrants.len() == usize::from(record.bracket.competitors()))
            .then_some(record)
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn view(&self) -> Tournament {
        let matches = self.bracket.matches();
        let competitor = |((number, entrant), place): ((u8, &Entrant), _)| Competitor {
            name: entrant.name.clone(),
            place,
            is_removed: self.bracket.is_removed(number),
        };
        Tournament {
            format: self.bracket.format(),
            progress: self.progress(&matches),
            referee: self.referee.as_ref().map(|(name, _)| name.clone()),
            competitors: (0..)
                .zip(&self.entrants)
                .zip(self.bracket.places(&matches))
                .map(competitor)
                .collect(),
            matches: matches.into_iter().collect(),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.progress(&self.bracket.matches()) == Progress::Running
    }

    /// The same tournament, ended where it stands. `None` if it is over already.
    pub(crate) fn abandoned(&self) -> Option<Self> {
        self.is_running().then(|| Self { is_abandoned: true, ..self.clone() })
    }

    /// The stems of a match's replays.
    pub(crate) fn replays(&self, id: MatchId) -> impl Iterator<Item = &str> {
        self.bracket.replays(id)
    }

    pub(super) fn title(&self, champion: Option<u8>) -> Title {
        let winner = champion.and_then(|champion| match &self.entrants[usize::from(champion)].who {
            Who::Person(identity, name) => Some(Person { identity: *identity, name: name.clone() }),
            Who::ConnectedBot(_) | Who::SeatedBot(_) => None,
        });
        Title { tournament: self.id, winner }
    }

    fn progress(&self, matches: &[Match]) -> Progress {
        match (self.is_abandoned, matches.iter().any(Match::is_open)) {
            (true, _) => Progress::Abandoned,
            (false, true) => Progress::Running,
            (false, false) => Progress::Finished,
        }
    }
}
