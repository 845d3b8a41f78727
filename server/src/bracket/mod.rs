//! A bracket is a pure value: the seeds, and the results so far. All else is worked out from those each time,
//! so a corrected result gives the same bracket as if it had been the result from the start.

mod layout;
mod places;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use linefeud_protocol::private::{MAX_COMPETITORS, Match, MatchId, Section, Side, TournamentFormat};
use serde::{Deserialize, Serialize};

use self::layout::Source;

/// The most rounds that a match remembers. Only many draws would make more.
const MAX_ROUNDS: usize = 64;

/// Competitors are numbered from 0, in the order of their seeds and then of their late arrival.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bracket {
    format: TournamentFormat,
    first_to: u8,
    first_to_in_a_final: u8,
    /// The holder of each seed. `None` is a bye.
    seeds: Vec<Option<u8>>,
    /// These competitors lose each of their open matches by walk-over.
    removed: BTreeSet<u8>,
    scorecards: BTreeMap<MatchId, Scorecard>,
}

/// What has happened in a match. It counts only while the match has these players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scorecard {
    players: [u8; 2],
    score: [u8; 2],
    #[serde(rename = "walk_over")]
    is_walk_over: bool,
    rounds: Vec<PlayedRound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayedRound {
    /// The side that won; `None` for a draw.
    pub(crate) winner: Option<u8>,
    /// The stem of its replay's name.
    pub(crate) replay: Option<String>,
}

impl Bracket {
    /// There are 2 to 64 `competitors`.
    pub(crate) fn new(
        format: TournamentFormat,
        competitors: u8,
        first_to: u8,
        first_to_in_a_final: u8,
    ) -> Self {
        let seeds = (0..layout::size(format, competitors.into()) as u8)
            .map(|seed| (seed < competitors).then_some(seed));
        let (removed, scorecards) = Default::default();
        Self { format, first_to, first_to_in_a_final, seeds: seeds.collect(), removed, scorecards }
    }

    pub(crate) fn format(&self) -> TournamentFormat {
        self.format
    }

    pub(crate) fn competitors(&self) -> u8 {
        self.seeds.iter().flatten().count() as u8
    }

    pub(crate) fn is_removed(&self, competitor: u8) -> bool {
        self.removed.contains(&competitor)
    }

    /// Whether a bracket that was read from a file is one that we could have made.
    pub(crate) fn is_sound(&self) -> bool {
        let size = self.seeds.len();
        (2..=MAX_COMPETITORS).contains(&size)
            && size == layout::size(self.format, size)
            && (0..self.competitors()).all(|competitor| self.seeds.contains(&Some(competitor)))
            && self.first_to.min(self.first_to_in_a_final) > 0
    }

    /// Every match, by its id.
    pub(crate) fn matches(&self) -> Vec<Match> {
        let mut matches: Vec<Match> = Vec::new();
        for fixture in layout::fixtures(self.format, self.seeds.len()) {
            let is_needless = fixture.section == Section::SecondFinal
                && matches.last().is_some_and(|first| first.winner == Some(0));
            let sides = fixture
                .sources
                .map(|source| if is_needless { Side::Bye } else { self.side(source, &matches) });
            let is_final = matches!(fixture.section, Section::Final | Section::SecondFinal);
            let unplayed = Match {
                section: fixture.section,
                round: fixture.round,
                sides,
                first_to: if is_final { self.first_to_in_a_final } else { self.first_to },
                score: [0, 0],
                winner: None,
                is_walk_over: false,
                replays: 0,
            };
            matches.push(self.with_result(MatchId(matches.len() as u16), unplayed));
        }
        matches
    }

    /// Each competitor's place. `matches` are this bracket's.
    pub(crate) fn places(&self, matches: &[Match]) -> Vec<Option<u8>> {
        match self.format {
            TournamentFormat::RoundRobin => places::in_a_round_robin(matches, self.competitors()),
            _ => places::in_a_knockout(matches, self.competitors()),
        }
    }

    /// The stems of a match's replays, in the order of its rounds.
    pub(crate) fn replays(&self, id: MatchId) -> impl Iterator<Item = &str> {
        self.scorecards
            .get(&id)
            .into_iter()
            .flat_map(|card| &card.rounds)
            .filter_map(|round| round.replay.as_deref())
    }

    /// Counts a round of an open match. Like every change to a match, it does nothing if the players are not
    /// known yet.
    pub(crate) fn count_round(&mut self, id: MatchId, round: PlayedRound) {
        self.change(id, |card, _| {
            round.winner.into_iter().for_each(|side| card.score[usize::from(side)] += 1);
            card.rounds.drain(..card.rounds.len().saturating_sub(MAX_ROUNDS - 1));
            card.rounds.push(round);
        });
    }

    /// How many of a match's last rounds nobody has won.
    pub(crate) fn draws_in_a_row(&self, id: MatchId) -> usize {
        let rounds = self.scorecards.get(&id).into_iter().flat_map(|card| card.rounds.iter().rev());
        rounds.take_while(|round| round.winner.is_none()).count()
    }

    /// Takes back the last round that somebody won. Returns false if no such round is behind the score.
    pub(crate) fn take_back_round(&mut self, id: MatchId) -> bool {
        let won = |(index, round): (usize, &PlayedRound)| Some((index, usize::from(round.winner?)));
        let card = self.scorecards.get(&id).filter(|card| !card.is_walk_over);
        let last = card.and_then(|card| {
            card.rounds.iter().enumerate().rev().find_map(won).filter(|&(_, side)| card.score[side] > 0)
        });
        let Some((index, side)) = last else { return false };
        self.change(id, |card, _| {
            card.score[side] -= 1;
            card.rounds.truncate(index);
        });
        true
    }

    /// No side may have more wins than the match takes, and only one may have that many.
    pub(crate) fn set_score(&mut self, id: MatchId, score: [u8; 2]) {
        self.change(id, |card, _| (card.score, card.is_walk_over) = (score, false));
    }

    pub(crate) fn give_walk_over(&mut self, id: MatchId, winner: usize) {
        self.change(id, |card, first_to| {
            (card.score, card.is_walk_over) = (walked_over(card.score, winner, first_to), true)
        });
    }

    pub(crate) fn set_removed(&mut self, competitor: u8, is_removed: bool) {
        _ = if is_removed { self.removed.insert(competitor) } else { self.removed.remove(&competitor) };
        self.drop_stale_scorecards();
    }

    /// Each bracket that gives a latecomer one of the byes. The first takes it from the lowest seed.
    pub(crate) fn with_a_latecomer(&self) -> impl Iterator<Item = Self> {
        (0..self.seeds.len()).filter(|&seed| self.seeds[seed].is_none()).map(|seed| {
            let mut bracket = self.clone();
            bracket.seeds[seed] = Some(self.competitors());
            bracket.drop_stale_scorecards();
            bracket
        })
    }

    /// The matches that had a result or a score in `earlier`, and have lost it because their players changed.
    pub(crate) fn undone_since(&self, earlier: &Self) -> Vec<MatchId> {
        earlier.scorecards.keys().copied().filter(|id| !self.scorecards.contains_key(id)).collect()
    }

    fn side(&self, source: Source, earlier: &[Match]) -> Side {
        let (id, is_loser, unknown) = match source {
            Source::Seed(seed) => return self.seeds[seed].map_or(Side::Bye, Side::Competitor),
            Source::Winner(id) => (id, false, Side::WinnerOf(id)),
            Source::Loser(id) => (id, true, Side::LoserOf(id)),
        };
        let from = &earlier[usize::from(id.0)];
        from.winner.map_or(unknown, |winner| from.sides[usize::from(winner) ^ usize::from(is_loser)])
    }

    fn with_result(&self, id: MatchId, mut each: Match) -> Match {
        if each.is_bye() {
            return Match { winner: Some((each.sides[0] == Side::Bye).into()), ..each };
        }
        let Some(players) = each.players() else { return each };
        if let Some(card) = self.scorecards.get(&id).filter(|card| card.players == players) {
            (each.score, each.is_walk_over, each.replays) =
                (card.score, card.is_walk_over, self.replays(id).count() as u8);
        }
        let winner = |each: &Match| (0..2).find(|&side| each.score[usize::from(side)] >= each.first_to);
        let leaver = players.iter().rposition(|&player| self.is_removed(player));
        if let Some(leaver) = leaver.filter(|_| winner(&each).is_none()) {
            (each.score, each.is_walk_over) = (walked_over(each.score, 1 - leaver, each.first_to), true);
        }
        Match { winner: winner(&each), ..each }
    }

    /// `change` is also given the wins that the match takes.
    fn change(&mut self, id: MatchId, change: impl FnOnce(&mut Scorecard, u8)) {
        let matches = self.matches();
        let Some((each, players)) =
            matches.get(usize::from(id.0)).and_then(|each| Some((each, each.players()?)))
        else {
            return;
        };
        let blank = Scorecard { players, score: [0, 0], is_walk_over: false, rounds: Vec::new() };
        change(self.scorecards.entry(id).or_insert(blank), each.first_to);
        self.drop_stale_scorecards();
    }

    fn drop_stale_scorecards(&mut self) {
        let matches = self.matches();
        self.scorecards
            .retain(|id, card| matches.get(usize::from(id.0)).and_then(Match::players) == Some(card.players));
    }
}

/// The winner of a walk-over gets all the wins that the match takes, and the loser keeps those that they have.
fn walked_over(score: [u8; 2], winner: usize, first_to: u8) -> [u8; 2] {
    [0, 1].map(|side| if side == winner { first_to } else { score[side].min(first_to - 1) })
}

/// The matches that can start beside the `live` ones, so that nobody plays two at once.
pub(crate) fn playable(matches: &[Match], live: &[MatchId]) -> Vec<MatchId> {
    let players_of = |id: &MatchId| matches[usize::from(id.0)].players();
    let mut busy: Vec<_> = live.iter().filter_map(players_of).flatten().collect();
    let mut open: Vec<_> = (0..).map(MatchId).zip(matches).filter(|(_, each)| each.is_open()).collect();
    // A match that a restart has broken off goes on before its players begin another.
    open.sort_by_key(|(_, each)| each.score == [0, 0]);
    let mut take = |players: [u8; 2]| {
        let are_free = !players.iter().any(|player| busy.contains(player));
        busy.extend(players.into_iter().filter(|_| are_free));
        are_free
    };
    open.into_iter().filter(|(_, each)| each.players().is_some_and(&mut take)).map(|(id, _)| id).collect()
}
