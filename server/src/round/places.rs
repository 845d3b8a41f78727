//! Places go by the tick of a game's end, never by when the server learned of it.

use linefeud_core::{End, Ending, Tick};
use linefeud_protocol::{Outcome, Standing};

use super::Round;
use super::contestant::Contestant;

/// Greater is better. For a living player: the worst that they can still do by playing.
fn rank(contestant: &Contestant) -> (Tick, Ending) {
    let game = contestant.game();
    let End { tick, how } = game.state().end.unwrap_or(End { tick: game.tick(), how: Ending::ToppedOut });
    (tick, how)
}

impl Round {
    /// Gives out, from the last up, each place that no living core can change any more.
    pub(super) fn settle_places(&mut self) {
        let is_alone = self.contestants.len() == 1;
        let mut open: Vec<_> = self.contestants.iter_mut().filter(|each| each.place.is_none()).collect();
        while let Some(worst) = open.iter().map(|each| rank(each)).min() {
            let (last, ahead): (Vec<_>, Vec<_>) = open.into_iter().partition(|each| rank(each) == worst);
            let is_survivor = ahead.is_empty() && last.len() == 1 && !is_alone;
            if !is_survivor && last.iter().any(|each| each.is_alive()) {
                return;
            }
            last.into_iter().for_each(|each| each.place = Some(ahead.len() as u8 + 1));
            open = ahead;
        }
    }

    /// A forfeit counts from the tick that every living core has reached, so its place is final at once.
    pub(super) fn forfeit_tick(&self) -> Tick {
        self.living().map(|each| each.game().tick()).min().unwrap_or_default()
    }

    /// `None` until every place is final.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if self.contestants.iter().any(|each| each.place.is_none()) {
            return None;
        }
        let firsts = self.contestants.iter().filter(|each| each.place == Some(1)).count();
        let has_winner = firsts == 1 && self.contestants.len() > 1;
        let standing = |each: &Contestant| {
            let state = each.game().state();
            Some(Standing {
                player: each.entry.player,
                name: each.entry.name.clone(),
                place: each.place?,
                won: has_winner && each.place == Some(1),
                ending: state.end.map(|end| end.how),
                played: state.tick,
                stats: state.stats,
            })
        };
        let mut standings: Vec<_> = self.contestants.iter().filter_map(standing).collect();
        standings.sort_by_key(|standing| standing.place);
        Some(Outcome { round: self.number, standings: standings.into_iter().collect() })
    }
}
