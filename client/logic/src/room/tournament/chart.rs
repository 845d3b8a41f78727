//! A bracket as columns of matches, and what else a screen shows beside it.

use linefeud_protocol::private::{
    Match, MatchId, MatchState, Progress, Section, Side, Tournament, TournamentFormat,
};

use super::table::by_place;
use crate::client::{Client, TournamentExt};
use crate::show::{Phrase, Tone, words};

/// One tree of a knockout. A double knockout has two, and its finals follow the winners' side.
#[derive(Clone, PartialEq)]
pub struct ChartSection {
    /// The title is empty in a single knockout, whose second section is the match for third place.
    pub title: &'static str,
    pub rounds: Vec<ChartRound>,
}

#[derive(Clone, PartialEq)]
pub struct ChartRound {
    pub title: String,
    /// Each round has half the matches of the one before it, or as many.
    pub matches: Vec<ChartMatch>,
}

#[derive(Clone, PartialEq)]
pub struct ChartMatch {
    pub id: MatchId,
    /// A name is empty while that player is not known.
    pub names: [Phrase; 2],
    /// A score is empty before the match is called, and a walk-over's is "w" for its winner.
    pub scores: [String; 2],
    pub is_bye: bool,
    pub is_live: bool,
    /// Its players, with their score once they have one.
    pub players: String,
    /// How a match that has been called stands, in a word or two.
    pub state: Phrase,
    /// Who has been called to it, and is not ready yet.
    pub awaited: Vec<String>,
    /// Its round, its players and how it stands, in one line.
    pub summary: Phrase,
}

impl ChartMatch {
    pub fn of(id: MatchId, client: &Client) -> Option<Self> {
        let tournament = client.tournament()?;
        let (each, state) = (tournament.get(id)?, client.schedule().state(id));
        let has_won = |side| each.winner.filter(|_| !each.is_bye()).map(|winner| winner == side);
        let name = |side: u8| match (each.sides[usize::from(side)], has_won(side)) {
            (Side::Bye, _) => ("bye".to_owned(), Tone::Quiet),
            (Side::WinnerOf(_) | Side::LoserOf(_), _) => (String::new(), Tone::Quiet),
            (Side::Competitor(who), has_won) => {
                let tone = match has_won {
                    Some(false) => Tone::Quiet,
                    _ if client.competitor() == Some(who) => Tone::Accent,
                    Some(true) => Tone::Strong,
                    None => Tone::Plain,
                };
                (tournament.name(who).to_owned(), tone)
            }
        };
        let score = |side: u8| match has_won(side) {
            Some(has_won) if each.is_walk_over => if has_won { "w" } else { "-" }.to_owned(),
            None if state.is_none() && each.score == [0, 0] => String::new(),
            _ => each.score[usize::from(side)].to_string(),
        };
        Some(Self {
            id,
            names: [0, 1].map(name),
            scores: [0, 1].map(score),
            is_bye: each.is_bye(),
            is_live: state.is_some(),
            players: players(tournament, each),
            state: match state.filter(|_| each.is_open()) {
                Some(MatchState::Paused) => ("paused".to_owned(), Tone::Warning),
                Some(MatchState::Playing) if each.is_match_point() => ("match point".to_owned(), Tone::Good),
                Some(MatchState::Playing) => ("playing".to_owned(), Tone::Good),
                Some(MatchState::Called { seconds_left, .. }) => {
                    (format!("called, {seconds_left} s"), Tone::Warning)
                }
                None => (String::new(), Tone::Plain),
            },
            awaited: awaited(tournament, each, state),
            summary: summary(tournament, each, state),
        })
    }
}

/// The format and the number of players.
pub fn title(tournament: &Tournament) -> String {
    let format = match tournament.format {
        TournamentFormat::Knockout => "Knockout",
        TournamentFormat::DoubleKnockout => "Double knockout",
        TournamentFormat::RoundRobin => "Round robin",
    };
    format!("{format} of {}", tournament.competitors.len())
}

/// A knockout's sections. A round robin has none, but a [`table`](super::table).
pub fn chart(client: &Client) -> Vec<ChartSection> {
    use Section::{Final, Losers, SecondFinal, ThirdPlace, Winners};
    let Some(tournament) = client.tournament() else { return Vec::new() };
    let rounds = |sections: &[Section]| {
        let mut rounds: Vec<ChartRound> = Vec::new();
        let matches = sections
            .iter()
            .flat_map(|&section| tournament.each_match().filter(move |(_, each)| each.section == section));
        for (id, each) in
            matches.filter(|(_, each)| !(each.is_bye() && matches!(each.section, SecondFinal | ThirdPlace)))
        {
            let title = tournament.round_title(each);
            if rounds.last().is_none_or(|round| round.title != title) {
                rounds.push(ChartRound { title, matches: Vec::new() });
            }
            rounds.last_mut().into_iter().for_each(|round| round.matches.extend(ChartMatch::of(id, client)));
        }
        rounds
    };
    let mut sections = match tournament.format {
        TournamentFormat::Knockout => vec![("", rounds(&[Winners, Final])), ("", rounds(&[ThirdPlace]))],
        TournamentFormat::DoubleKnockout => vec![
            ("Winners' side", rounds(&[Winners, Final, SecondFinal])),
            ("Losers' side", rounds(&[Losers])),
        ],
        TournamentFormat::RoundRobin => Vec::new(),
    };
    sections.retain(|(_, rounds)| !rounds.is_empty());
    sections.into_iter().map(|(title, rounds)| ChartSection { title, rounds }).collect()
}

/// The matches that have been called, with the one most worth watching first.
pub fn live_matches(client: &Client) -> Vec<ChartMatch> {
    client.schedule().matches.iter().filter_map(|each| ChartMatch::of(each.id, client)).collect()
}

/// Every place with its name, the best first, once the tournament has been played to its end.
pub fn podium(tournament: &Tournament) -> Vec<(u8, &str)> {
    let placed = by_place(tournament).filter(|_| tournament.progress == Progress::Finished);
    placed.filter_map(|(_, each)| Some((each.place?, each.name.as_str()))).collect()
}

/// Names the call that runs out first, for a screen that has one line for all of them.
pub fn most_urgent_call(client: &Client) -> Option<Phrase> {
    let tournament = client.tournament()?;
    let calls = client.schedule().matches.iter().filter_map(|each| {
        let MatchState::Called { seconds_left, .. } = each.state else { return None };
        let late = awaited(tournament, tournament.get(each.id)?, Some(each.state));
        (!late.is_empty()).then_some((seconds_left, late))
    });
    let (seconds, late) = calls.clone().min_by_key(|&(seconds, _)| seconds)?;
    let others = match calls.count() - 1 {
        0 => String::new(),
        others => format!(" · {}", words::counted(others as u32, "other call")),
    };
    Some((format!("{} must get ready within {seconds} s{others}", late.join(" and ")), Tone::Warning))
}

fn awaited(tournament: &Tournament, each: &Match, state: Option<MatchState>) -> Vec<String> {
    let Some(MatchState::Called { ready, .. }) = state.filter(|_| each.is_open()) else { return Vec::new() };
    (0..2).filter(|&side| !ready[side]).map(|side| tournament.side_name(each.sides[side])).collect()
}

fn summary(tournament: &Tournament, each: &Match, state: Option<MatchState>) -> Phrase {
    let (how, tone) = match state.filter(|_| each.is_open()) {
        Some(MatchState::Paused) => (" · paused".to_owned(), Tone::Warning),
        Some(MatchState::Playing) if each.is_match_point() => (" · match point".to_owned(), Tone::Good),
        Some(MatchState::Playing) => (" · playing".to_owned(), Tone::Good),
        Some(MatchState::Called { seconds_left, .. }) => {
            let late = awaited(tournament, each, state).into_iter();
            let late = late.reduce(|_, _| "both".to_owned()).unwrap_or_else(|| "the server".to_owned());
            (format!(" · waits for {late}, {seconds_left} s"), Tone::Warning)
        }
        None if each.is_open() && each.section == Section::SecondFinal => {
            (" · only if the final is lost from the winners' side".to_owned(), Tone::Plain)
        }
        None if each.is_open() => (format!(" · first to {}", each.first_to), Tone::Plain),
        None if each.replays > 0 => {
            (format!(" · {}", words::counted(each.replays.into(), "replay")), Tone::Plain)
        }
        None => (String::new(), Tone::Plain),
    };
    (format!("{}: {}{how}", tournament.round_title(each), players(tournament, each)), tone)
}

fn players(tournament: &Tournament, each: &Match) -> String {
    if each.is_bye() {
        "a bye".to_owned()
    } else if each.is_open() && each.score == [0, 0] {
        tournament.pairing(each)
    } else {
        tournament.score_line(each)
    }
}
