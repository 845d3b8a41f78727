//! A room's cycle: lobby, round, result, and the lobby again.

use std::time::Duration;

use linefeud_protocol::{Message, Outcome, PlayerId, Presence, ServerMessage, Stage};
use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;

use super::Room;
use super::seat::Seat;
use crate::round::{Contestant, Entry, Round, millis};

const RESULT_STAYS: Duration = Duration::from_secs(5);

pub(super) enum Phase {
    Lobby,
    /// From the start of the countdown.
    Playing(Round),
    Result {
        round: Round,
        until: Duration,
    },
}

impl Phase {
    pub(super) fn round(&self) -> Option<&Round> {
        match self {
            Self::Lobby => None,
            Self::Playing(round) | Self::Result { round, .. } => Some(round),
        }
    }

    pub(super) fn round_mut(&mut self) -> Option<&mut Round> {
        match self {
            Self::Lobby => None,
            Self::Playing(round) | Self::Result { round, .. } => Some(round),
        }
    }

    pub(super) fn contestants(&self) -> &[Contestant] {
        self.round().map_or(&[], Round::contestants)
    }

    pub(super) fn stage(&self, now: Duration) -> Stage {
        match self {
            Self::Lobby => Stage::Lobby,
            Self::Playing(round) => round.stage(now),
            Self::Result { until, .. } => Stage::Result { left_ms: millis(until.saturating_sub(now)) },
        }
    }

    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        match self {
            Self::Lobby => None,
            Self::Playing(round) => round.deadline(now),
            Self::Result { until, .. } => Some(*until),
        }
    }
}

impl Room {
    pub(super) fn run_phase(&mut self, now: Duration) {
        if self.has_ready_latecomers(now) {
            self.call_off_round();
        }
        if let Phase::Playing(round) = &mut self.phase {
            let is_here =
                |player| self.seats.iter().any(|seat| seat.player == player && is_present(seat, now));
            round.update(now, |player| !is_here(player));
            if let Some(outcome) = round.outcome() {
                self.finish_round(outcome, now);
            }
        }
        if self.is_empty() {
            self.phase = Phase::Lobby;
            self.last_outcome = None;
        }
        if matches!(self.phase, Phase::Result { until, .. } if now >= until) {
            self.phase = Phase::Lobby;
        }
        if matches!(self.phase, Phase::Lobby) {
            self.start_round_if_ready(now);
        }
    }

    /// A player has gone for good. Before its first tick that calls a round off; after it, they forfeit.
    pub(super) fn withdraw(&mut self, player: PlayerId, now: Duration) {
        let Phase::Playing(round) = &mut self.phase else { return };
        if round.has_begun(now) {
            round.forfeit(player);
        } else if round.contestant(player).is_some() {
            self.call_off_round();
        }
    }

    /// Whether the first countdown should start again, for players who arrived during it and are ready.
    fn has_ready_latecomers(&self, now: Duration) -> bool {
        let Phase::Playing(round) = &self.phase else { return false };
        let present = self.seats.iter().filter(|seat| is_present(seat, now));
        let mut late = present.filter(|seat| round.contestant(seat.player).is_none()).peekable();
        !round.has_begun(now) && late.peek().is_some() && late.all(Seat::is_ready)
    }

    fn call_off_round(&mut self) {
        let Phase::Playing(round) = std::mem::replace(&mut self.phase, Phase::Lobby) else { return };
        self.seats.iter_mut().for_each(|seat| seat.marked_ready |= round.contestant(seat.player).is_some());
    }

    /// Those who are away keep their seats, but nobody waits for them.
    fn start_round_if_ready(&mut self, now: Duration) {
        let present: Vec<_> = self.seats.iter_mut().filter(|seat| is_present(seat, now)).collect();
        if present.len() < self.options.min_players.max(1).into()
            || !present.iter().all(|seat| seat.is_ready())
        {
            return;
        }
        let enter = |seat: &mut Seat| {
            seat.marked_ready = false;
            Entry { player: seat.player, name: seat.name.clone(), is_bot: seat.is_bot, clocked: seat.clocked }
        };
        let entries = present.into_iter().map(enter).collect();
        let rng = self
            .options
            .seed
            .map_or_else(|| ChaCha12Rng::from_rng(&mut self.rng), ChaCha12Rng::seed_from_u64);
        self.rounds_started += 1;
        let round = Round::new(self.rounds_started, entries, &self.options, rng, now);

        self.viewers.values_mut().for_each(|viewer| viewer.introduce(&round));
        self.bulletin.take_down();
        self.last_outcome = None;
        self.phase = Phase::Playing(round);
    }

    fn finish_round(&mut self, outcome: Outcome, now: Duration) {
        let Phase::Playing(mut round) = std::mem::replace(&mut self.phase, Phase::Lobby) else { return };
        round.close();
        self.phase = Phase::Result { round, until: now + RESULT_STAYS };
        for winner in outcome.winners() {
            self.seat_mut(winner.player).into_iter().for_each(|seat| seat.wins += 1);
        }
        let message = ServerMessage::Outcome(outcome.clone()).to_packet();
        self.viewers.values_mut().for_each(|viewer| viewer.mail(&message));
        self.last_outcome = Some(outcome);
    }
}

fn is_present(seat: &Seat, now: Duration) -> bool {
    seat.presence(now) != Presence::Away
}
