//! A room's rounds, one after another: when one is dealt, and what it passes on to the next.

mod lineup;
mod phase;
mod set;

use std::time::Duration;

use linefeud_protocol::{Format, Outcome, PlayerId};
use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;

pub(super) use self::lineup::Lineup;
pub(super) use self::phase::Phase;
use self::set::Set;
use super::event::SetPlayer;
use super::members::{Members, Seats};
use super::settings::Settings;
use crate::round::{Contestant, Round};

const RESULT_STAYS: Duration = Duration::from_millis(Outcome::SHOWN_MS as u64);

pub(super) struct Rounds {
    phase: Phase,
    /// The result of the last round, until the next is dealt.
    outcome: Option<Outcome>,
    set: Option<Set>,
    dealt: u32,
    finished: u32,
    /// Whether the server is stopping, so that no round is dealt.
    has_stopped_dealing: bool,
}

pub(super) struct EndedRound<'a> {
    pub(super) round: &'a mut Round,
    pub(super) outcome: &'a Outcome,
    /// The players of the set, if this round has decided it.
    pub(super) decided_set: Option<Vec<SetPlayer>>,
}

impl Default for Rounds {
    fn default() -> Self {
        Self {
            phase: Phase::Lobby,
            outcome: None,
            set: None,
            dealt: 0,
            finished: 0,
            has_stopped_dealing: false,
        }
    }
}

impl Rounds {
    pub(super) fn phase(&self) -> &Phase {
        &self.phase
    }

    pub(super) fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The round whose boards are on show.
    pub(super) fn round_mut(&mut self) -> Option<&mut Round> {
        self.phase.round_mut()
    }

    /// The round that is being played.
    pub(super) fn playing_mut(&mut self) -> Option<&mut Round> {
        if let Phase::Playing(round) = &mut self.phase { Some(round) } else { None }
    }

    pub(super) fn contestant_mut(&mut self, seat: Option<PlayerId>) -> Option<&mut Contestant> {
        self.round_mut()?.contestant_mut(seat?)
    }

    pub(super) fn is_in_set(&self) -> bool {
        self.set.is_some()
    }

    pub(super) fn end_set(&mut self) {
        self.set = None;
    }

    pub(super) fn has_stopped_dealing(&self) -> bool {
        self.has_stopped_dealing
    }

    pub(super) fn stop_dealing(&mut self) {
        self.has_stopped_dealing = true;
    }

    /// Goes back to the lobby when a result has been shown for long enough, or everyone has left.
    pub(super) fn return_to_lobby(&mut self, members: &Members, now: Duration) {
        if members.is_empty() {
            (self.phase, self.outcome, self.set) = (Phase::Lobby, None, None);
        } else if matches!(self.phase, Phase::Result { until, .. } if now >= until) {
            self.phase = Phase::Lobby;
        }
    }

    /// Ends a set whose next round is due and has too few players. Whoever is left has won it by walk-over.
    pub(super) fn abandon_set(&mut self, lineup: Lineup<'_>) -> Option<Vec<SetPlayer>> {
        let is_due = matches!(self.phase, Phase::Lobby) && !self.has_stopped_dealing;
        let can_go_on = |set: &Set| set.remaining().len() > 1 && lineup.is_contest(set.remaining());
        let set = self.set.take_if(|set| is_due && !can_go_on(set))?;
        let winners = set.remaining().to_vec();
        Some(set.decide(|player| winners.contains(&player)))
    }

    /// The players of a round that should be dealt now.
    pub(super) fn next_players(
        &self,
        lineup: Lineup<'_>,
        has_player_arriving: impl Fn() -> bool,
    ) -> Option<Vec<PlayerId>> {
        match (&self.phase, &self.set) {
            _ if self.has_stopped_dealing => None,
            (Phase::Lobby, Some(set)) => Some(set.remaining().to_vec()),
            // Seated bots do not start without someone who is just taking a seat.
            (Phase::Lobby, None) if lineup.seats.has_only_seated_bots() && has_player_arriving() => None,
            (Phase::Lobby, None) => lineup.complete(),
            (Phase::Playing(round), None) => lineup.with_latecomers(round),
            (Phase::Playing(_), Some(_)) | (Phase::Result { .. }, _) => None,
        }
    }

    /// Starts a round's countdown.
    pub(super) fn deal(
        &mut self,
        players: &[PlayerId],
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) {
        seats.set_ready(players, false);
        if self.set.is_none() {
            seats.clear_set_wins();
        }
        let dealt_in = seats.iter().filter(|seat| players.contains(&seat.player));
        let participants = dealt_in.map(|seat| seat.participant(settings.team_in_play(seat.team))).collect();
        let rng =
            settings.setup().seed.map_or_else(|| ChaCha12Rng::from_rng(rng), ChaCha12Rng::seed_from_u64);
        self.dealt += 1;
        let (rules, options) = (settings.rules(), *settings.options());
        let round = Round::new(self.dealt, participants, settings.setup(), rules, options, rng, now);
        (self.phase, self.outcome) = (Phase::Playing(round), None);
    }

    /// Takes out a player whose seat has gone. Before its first tick the round is dealt again without them,
    /// or called off. After it, they forfeit.
    pub(super) fn withdraw(
        &mut self,
        player: PlayerId,
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) {
        self.set.iter_mut().for_each(|set| set.drop_out(player));
        let Some(round) = self.playing_mut().filter(|round| round.contestant(player).is_some()) else {
            return;
        };
        if round.has_begun(now) {
            return round.forfeit(player);
        }
        let others: Vec<_> = round.players().filter(|&each| each != player).collect();
        seats.set_ready(&others, true);
        self.phase = Phase::Lobby;
        if others.len() >= settings.min_players() && (Lineup { seats, settings, now }).is_contest(&others) {
            self.deal(&others, seats, settings, rng, now);
        }
    }

    /// Plays the round up to `now`, and returns it if it has just ended.
    pub(super) fn play(
        &mut self,
        seats: &mut Seats,
        settings: &Settings,
        now: Duration,
    ) -> Option<EndedRound<'_>> {
        let Phase::Playing(round) = &mut self.phase else { return None };
        round.update(now, |player| seats.of(player).is_none_or(|seat| !seat.is_present(now)));
        let outcome = round.outcome(self.finished + 1)?;
        round.close();
        self.finished += 1;

        let mut set = self.set.take().unwrap_or_default();
        set.count(round, &outcome, |player| seats.of(player).is_some());
        let is_set_over = outcome.first_to == 1 || outcome.ends_set();
        carry_over(&outcome, is_set_over, seats, settings);
        let has_won = |player| outcome.winners().any(|winner| winner.player == player);
        let mut decided_set = None;
        if !is_set_over {
            self.set = Some(set);
        } else if outcome.winners().next().is_some() {
            decided_set = Some(set.decide(has_won));
        }

        // The end of a set has a screen of its own, after the round's.
        let round = self.phase.show_result(now + RESULT_STAYS * if outcome.ends_set() { 2 } else { 1 })?;
        Some(EndedRound { round, outcome: self.outcome.insert(outcome), decided_set })
    }
}

/// Gives the seats their wins, their handicaps and their places in the queue.
fn carry_over(outcome: &Outcome, is_set_over: bool, seats: &mut Seats, settings: &Settings) {
    seats.count_wins(outcome);
    if settings.options().automatic_handicaps {
        seats.adjust_handicaps(outcome);
    }
    if is_set_over && settings.options().format == Format::WinnerStaysOn {
        seats.requeue(outcome);
    }
}
