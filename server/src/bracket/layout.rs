//! Which matches a format has, and where the players of each come from.

use linefeud_protocol::private::{MatchId, Section, TournamentFormat};

pub(super) struct Fixture {
    pub(super) section: Section,
    pub(super) round: u8,
    pub(super) sources: [Source; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// Seeds count from 0. One that nobody holds is a bye.
    Seed(usize),
    Winner(MatchId),
    Loser(MatchId),
}

/// The number of seeds, with the byes.
pub(super) fn size(format: TournamentFormat, players: usize) -> usize {
    match format {
        TournamentFormat::Knockout | TournamentFormat::DoubleKnockout => players.next_power_of_two(),
        TournamentFormat::RoundRobin => players.next_multiple_of(2),
    }
}

/// A fixture comes after those that it takes its players from.
pub(super) fn fixtures(format: TournamentFormat, size: usize) -> Vec<Fixture> {
    let mut layout = Layout::default();
    match format {
        TournamentFormat::Knockout => layout.knockout(size),
        TournamentFormat::DoubleKnockout => layout.double_knockout(size),
        TournamentFormat::RoundRobin => layout.round_robin(size),
    }
    layout.0
}

#[derive(Default)]
struct Layout(Vec<Fixture>);

impl Layout {
    fn knockout(&mut self, size: usize) {
        let (mut players, mut last_round) = (seed_order(size), Vec::new());
        while players.len() > 2 {
            last_round = self.add_round(Section::Winners, &players);
            players = winners(&last_round);
        }
        self.add_round(Section::ThirdPlace, &losers(&last_round));
        self.add_round(Section::Final, &players);
    }

    fn double_knockout(&mut self, size: usize) {
        let first_round = self.add_round(Section::Winners, &seed_order(size));
        let (mut unbeaten, mut beaten) = (winners(&first_round), losers(&first_round));
        let mut is_mirrored = true;
        while unbeaten.len() > 1 {
            let round = self.add_round(Section::Winners, &unbeaten);
            let survivors = winners(&self.add_round(Section::Losers, &beaten));
            // Those who drop down meet players from another part of the bracket, which puts off rematches.
            let mut dropping = losers(&round);
            if is_mirrored {
                dropping.reverse()
            } else {
                dropping.rotate_left(round.len() / 2)
            }
            is_mirrored = !is_mirrored;
            let pairs: Vec<_> = dropping.into_iter().zip(survivors).flat_map(<[_; 2]>::from).collect();
            (unbeaten, beaten) = (winners(&round), winners(&self.add_round(Section::Losers, &pairs)));
        }
        let first_final = self.add_round(Section::Final, &[unbeaten, beaten].concat());
        self.add_round(Section::SecondFinal, &[losers(&first_final), winners(&first_final)].concat());
    }

    /// The top seed stays put while the others circle, so it has the first bye and meets the second seed last.
    fn round_robin(&mut self, size: usize) {
        let circle = size - 1;
        for opponent in (0..circle).rev() {
            let others = (1..size / 2)
                .map(|far| [opponent + far, opponent + circle - far].map(|seed| 1 + seed % circle));
            let pairs = [[0, 1 + opponent]].into_iter().chain(others);
            let seeds = pairs.flat_map(|[one, other]| [one.min(other), one.max(other)]);
            self.add_round(Section::RoundRobin, &seeds.map(Source::Seed).collect::<Vec<_>>());
        }
    }

    /// Pairs off neighbours, as the section's next round.
    fn add_round(&mut self, section: Section, players: &[Source]) -> Vec<MatchId> {
        let round = self.0.iter().rfind(|each| each.section == section).map_or(1, |each| each.round + 1);
        let first = self.0.len();
        self.0.extend(players.as_chunks().0.iter().map(|&sources| Fixture { section, round, sources }));
        (first..self.0.len()).map(|index| MatchId(index as u16)).collect()
    }
}

/// The best seed meets the worst, and the top seeds meet each other as late as they can.
fn seed_order(size: usize) -> Vec<Source> {
    let mut order = vec![0];
    while order.len() < size {
        let worst = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, worst - seed]).collect();
    }
    order.into_iter().map(Source::Seed).collect()
}

fn winners(matches: &[MatchId]) -> Vec<Source> {
    matches.iter().copied().map(Source::Winner).collect()
}

fn losers(matches: &[MatchId]) -> Vec<Source> {
    matches.iter().copied().map(Source::Loser).collect()
}
