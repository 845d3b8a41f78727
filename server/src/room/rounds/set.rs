//! A set: the rounds that the same players play until one side has enough wins.

use linefeud_protocol::private::tally_set;
use linefeud_protocol::{Outcome, PlayerId, Standing, Tallies, Tally};

use crate::room::event::SetPlayer;
use crate::round::Round;

/// A set begins when its first round has ended.
#[derive(Default)]
pub(super) struct Set {
    /// Everyone who has played a round of it, also those who have since dropped out.
    players: Vec<(PlayerId, SetPlayer)>,
    /// The players of the set's next round.
    remaining: Vec<PlayerId>,
    pub(super) tallies: SetTallies,
}

/// What the players of the last round have done in all the rounds of their set or match.
#[derive(Default)]
pub(super) struct SetTallies(Vec<Tally>);

impl SetTallies {
    /// Returns the tallies of a round that has ended. If it is part of a set, they come with the set's sums.
    pub(super) fn add(&mut self, round: &Round, outcome: &Outcome) -> Tallies {
        let mut tallies = round.tallies();
        if outcome.first_to > 1 {
            tally_set(&mut tallies, &self.0);
            self.0 = tallies.set.to_vec();
        }
        tallies
    }
}

impl Set {
    pub(super) fn remaining(&self) -> &[PlayerId] {
        &self.remaining
    }

    /// Takes in a round that has ended. Each player who `goes_on` plays the next.
    pub(super) fn count(&mut self, round: &Round, outcome: &Outcome, goes_on: impl Fn(&Standing) -> bool) {
        let of_round = outcome.standings.iter().filter_map(|standing| {
            let (name, wins) = (standing.name.clone(), standing.set_wins);
            let holder = round.contestant(standing.player)?.participant.holder.clone();
            Some((standing.player, SetPlayer { name, holder, wins, has_won_the_set: false }))
        });
        self.players.retain(|&(player, _)| round.contestant(player).is_none());
        self.players.splice(..0, of_round);
        self.remaining =
            outcome.standings.iter().filter(|each| goes_on(each)).map(|each| each.player).collect();
    }

    pub(super) fn drop_out(&mut self, is_out: impl Fn(PlayerId) -> bool) {
        self.remaining.retain(|&player| !is_out(player));
    }

    /// Ends the set, and returns its players with the longest lasting first.
    pub(super) fn decide(self, has_won: impl Fn(PlayerId) -> bool) -> Vec<SetPlayer> {
        let judge = |(id, player)| SetPlayer { has_won_the_set: has_won(id), ..player };
        self.players.into_iter().map(judge).collect()
    }
}
