//! A tournament in words. A server needs them too, as the chat is all that a released client has.

use super::schedule::{MatchState, Schedule};
use super::view::{Match, MatchId, Progress, Section, Side, Tournament, TournamentFormat};

/// What lies ahead of one competitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// Their match has been called, or is being played.
    Live(MatchId, MatchState),
    /// Their next match has to wait for another.
    Waiting(MatchId),
    /// They have no match left.
    Done,
}

impl Tournament {
    /// The name of a match's round, such as "Semi-final".
    pub fn round_title(&self, of: &Match) -> String {
        let is_double = self.format == TournamentFormat::DoubleKnockout;
        let rounds = self.matches.iter().filter(|each| each.section == of.section).map(|each| each.round);
        let later_rounds = rounds.max().unwrap_or(0).saturating_sub(of.round);
        let (name, is_numbered) = match (of.section, later_rounds) {
            (Section::Winners, 0) if is_double => ("Winners' final", false),
            (Section::Winners, _) if is_double => ("Winners' round", true),
            (Section::Winners, 0) => ("Semi-final", false),
            (Section::Winners, 1) => ("Quarter-final", false),
            (Section::Winners | Section::RoundRobin, _) => ("Round", true),
            (Section::Losers, 0) => ("Losers' final", false),
            (Section::Losers, _) => ("Losers' round", true),
            (Section::ThirdPlace, _) => ("Third place", false),
            (Section::Final, _) => ("Final", false),
            (Section::SecondFinal, _) => ("Second final", false),
        };
        if is_numbered { format!("{name} {}", of.round) } else { name.to_owned() }
    }

    /// A competitor's name, or the match that they are to come from.
    pub fn side_name(&self, side: Side) -> String {
        let (who, id) = match side {
            Side::Competitor(competitor) => return self.name(competitor).to_owned(),
            Side::Bye => return "bye".to_owned(),
            Side::WinnerOf(id) => ("winner", id),
            Side::LoserOf(id) => ("loser", id),
        };
        let source = self.get(id).map(|source| match source.players() {
            Some(_) => self.pairing(source),
            None => format!("a match to come ({})", self.round_title(source)),
        });
        format!("the {who} of {}", source.unwrap_or_default())
    }

    /// The two players, as in "ada v bob". One who is not known yet is a question mark.
    pub fn pairing(&self, of: &Match) -> String {
        let [one, other] = of.sides.map(|side| side.competitor().map_or("?", |each| self.name(each)));
        format!("{one} v {other}")
    }

    /// The players and their score, as in "ada 2–1 bob".
    pub fn score_line(&self, of: &Match) -> String {
        let Some([one, other]) = of.players().map(|players| players.map(|each| self.name(each))) else {
            return self.pairing(of);
        };
        let how = if of.is_walk_over { " (walk-over)" } else { "" };
        format!("{one} {}–{} {other}{how}", of.score[0], of.score[1])
    }

    pub fn prospect(&self, schedule: &Schedule, competitor: u8) -> Prospect {
        let mut own = self.each_match().filter(|(_, each)| each.side_of(competitor).is_some());
        let live = own.clone().find_map(|(id, _)| Some(Prospect::Live(id, schedule.state(id)?)));
        let is_in = self.is_running()
            && self.competitors.get(usize::from(competitor)).is_some_and(|each| !each.is_removed);
        let waiting = || Some(Prospect::Waiting(own.find(|(_, each)| is_in && each.is_open())?.0));
        live.or_else(waiting).unwrap_or(Prospect::Done)
    }

    /// Says whom a competitor plays next, or what they wait for. It leaves out what changes by the second.
    pub fn prospect_sentence(&self, prospect: Prospect, competitor: u8) -> String {
        let (Prospect::Live(id, _) | Prospect::Waiting(id)) = prospect else {
            return self.ending(competitor);
        };
        let Some(next) = self.get(id) else { return String::new() };
        let opponent = self.side_name(next.sides[usize::from(next.side_of(competitor) == Some(0))]);
        let (title, first_to) = (self.round_title(next), next.first_to);
        match prospect {
            Prospect::Live(..) => format!("{title}: you play {opponent}, first to {first_to}."),
            _ if self.format == TournamentFormat::RoundRobin => {
                let open =
                    self.matches.iter().filter(|each| each.is_open() && each.side_of(competitor).is_some());
                match open.count() - 1 {
                    0 => format!("You play {opponent} as soon as they are free."),
                    more => format!("You play {opponent}, or whoever of {more} more is free first."),
                }
            }
            _ => format!("{title}: you wait for {opponent}."),
        }
    }

    /// Says how a tournament that is over has ended.
    pub fn headline(&self) -> String {
        match (self.champion(), self.progress) {
            (Some(champion), _) => format!("{} wins the tournament.", self.name(champion)),
            (None, Progress::Abandoned) => "The tournament was ended without a winner.".to_owned(),
            (None, _) => "The tournament is over, and its first place is shared.".to_owned(),
        }
    }

    fn ending(&self, competitor: u8) -> String {
        let Some(own) = self.competitors.get(usize::from(competitor)) else { return String::new() };
        let count = self.competitors.len();
        match own.place {
            _ if own.is_removed => "The referee has removed you from the tournament.".to_owned(),
            _ if self.champion() == Some(competitor) => "You have won the tournament.".to_owned(),
            _ if self.format == TournamentFormat::RoundRobin && self.is_running() => {
                "You have played all your matches.".to_owned()
            }
            Some(place) if self.progress != Progress::Abandoned => {
                format!("You finish in place {place} of {count}.")
            }
            _ => self.headline(),
        }
    }
}
