//! Places go by the tick of a game's end, never by when the server learned of it.

use std::collections::BTreeMap;

use linefeud_core::{End, Ending, Tick};
use linefeud_protocol::private::tally_round;
use linefeud_protocol::{Outcome, Standing, Tallies};

use super::Round;
use super::contestant::Contestant;

/// A greater rank is better. A living player has the worst that they can still get by playing.
fn rank(contestant: &Contestant) -> (Tick, Ending) {
    let game = contestant.game();
    let End { tick, how } = game.state().end.unwrap_or(End { tick: game.tick(), how: Ending::ToppedOut });
    (tick, how)
}

impl Round {
    /// Gives out, from the last up, each place that no living core can change any more. A team's rank is
    /// that of its last survivor.
    pub(super) fn settle_places(&mut self) {
        if self.contestants.iter().all(|each| each.is_alive() || each.place.is_some()) {
            return;
        }
        let mut open = BTreeMap::new();
        for each in self.contestants.iter().filter(|each| each.place.is_none()) {
            let (best, is_alive) = open.entry(each.participant.side()).or_insert((rank(each), false));
            (*best, *is_alive) = (rank(each).max(*best), *is_alive || each.is_alive());
        }
        while let Some(worst) = open.values().map(|&(rank, _)| rank).min() {
            let last: Vec<_> = open.extract_if(.., |_, (rank, _)| *rank == worst).collect();
            let is_survivor = open.is_empty() && last.len() == 1;
            if !is_survivor && last.iter().any(|&(_, (_, is_alive))| is_alive) {
                return;
            }
            let placed = self
                .contestants
                .iter_mut()
                .filter(|each| last.iter().any(|&(side, _)| side == each.participant.side()));
            placed.for_each(|each| each.place = Some(open.len() as u8 + 1));
        }
    }

    /// A forfeit counts from the tick that every living core has reached, so its place is final at once.
    pub(super) fn forfeit_tick(&self) -> Tick {
        self.living().map(|each| each.game().tick()).min().unwrap_or_default()
    }

    pub(crate) fn tallies(&self) -> Tallies {
        let games = self.contestants.iter().map(|each| (each.participant.player, each.game()));
        tally_round(self.id, &self.first_rows, games)
    }

    /// `None` until every place is final.
    pub(crate) fn outcome(&self, round: u32) -> Option<Outcome> {
        if self.contestants.iter().any(|each| each.place.is_none()) {
            return None;
        }
        let mut firsts =
            self.contestants.iter().filter(|each| each.place == Some(1)).map(|each| each.participant.side());
        let has_winner =
            firsts.next().is_some_and(|side| firsts.all(|other| other == side)) && self.contestants.len() > 1;
        let standing = |(index, each): (usize, &Contestant)| {
            let (participant, state) = (&each.participant, each.game().state());
            let won = has_winner && each.place == Some(1);
            Some(Standing {
                player: participant.player,
                name: participant.name.clone(),
                team: participant.team,
                place: each.place?,
                won,
                set_wins: participant.set_wins + u8::from(won),
                ending: state.end.map(|end| end.how),
                played: state.tick,
                stats: state.stats,
                sent: each.sent,
                best_combo: each.best_combo,
                knock_outs: self.director.knock_outs(index),
                heights: self.heights.of(index).iter().copied().collect(),
            })
        };
        let mut standings: Vec<_> = self.contestants.iter().enumerate().filter_map(standing).collect();
        standings.sort_by_key(|standing| standing.place);
        Some(Outcome {
            id: self.id,
            round,
            first_to: self.options.first_to,
            sample_ticks: self.heights.sample_ticks,
            standings: standings.into_iter().collect(),
        })
    }
}
