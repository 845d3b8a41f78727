//! What the end of a round means for its players: who plays on, and what their seats take from it.

use std::time::Duration;

use linefeud_core::Ending;
use linefeud_protocol::{Outcome, PlayerId};

use super::lineup::Lineup;
use crate::room::event::SetPlayer;
use crate::room::members::Seats;
use crate::room::settings::Settings;
use crate::round::{Contestant, Round};

const RESULT_STAYS: Duration = Duration::from_millis(Outcome::SHOWN_MS as u64);

pub(crate) struct EndedRound<'a> {
    pub(crate) round: &'a mut Round,
    pub(crate) outcome: &'a Outcome,
    /// The players of the set, if this round has decided it.
    pub(crate) decided_set: Option<Vec<SetPlayer>>,
    /// The players who had stopped playing, while people outside the round were waiting for it to end.
    pub(crate) idlers: Vec<PlayerId>,
}

/// Whether a player has forfeited by staying away. The others would have to wait for them in every later round too.
pub(super) fn has_gone(contestant: &Contestant) -> bool {
    contestant.game().state().end.is_some_and(|end| end.how == Ending::Forfeited)
        && !contestant.has_conceded()
}

/// How long a result is shown. The end of a set has a screen of its own, after the round's.
pub(super) fn result_time(outcome: &Outcome) -> Duration {
    RESULT_STAYS * if outcome.ends_set() { 2 } else { 1 }
}

/// The players who stopped playing while someone outside the round was ready for the next.
pub(super) fn idlers_of(round: &Round, lineup: Lineup<'_>) -> Vec<PlayerId> {
    let outsider_waits =
        lineup.people().any(|seat| seat.is_ready() && round.contestant(seat.player).is_none());
    let counts_idlers = outsider_waits && lineup.settings.options().benches_idlers;
    let idlers = round.contestants().iter().filter(|each| counts_idlers && each.is_idle());
    idlers.map(|each| each.participant.player).collect()
}

/// Gives the seats their wins, their handicaps and their places in the queue.
pub(super) fn carry_over(outcome: &Outcome, is_set_over: bool, seats: &mut Seats, settings: &Settings) {
    seats.count_wins(outcome);
    if settings.options().automatic_handicaps {
        seats.adjust_handicaps(outcome);
    }
    if is_set_over && settings.has_queue() {
        seats.requeue(outcome);
    }
}
