//! A room's cycle: lobby, round, result, and the lobby again.

use std::time::Duration;

use linefeud_protocol::{Message, Outcome, PlayerId, ServerMessage, Stage};
use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;

use super::Room;
use crate::round::{Contestant, Round, millis};

const RESULT_STAYS: Duration = Duration::from_millis(Outcome::SHOWN_MS as u64);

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

    /// Whether this seat has a living board in a round that is under way.
    pub(super) fn has_living(&self, seat: Option<PlayerId>) -> bool {
        matches!((self, seat), (Self::Playing(round), Some(player)) if round.contestant(player).is_some_and(Contestant::is_alive))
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
        if self.is_empty() {
            (self.phase, self.bulletin.outcome, self.set) = (Phase::Lobby, None, None);
        }
        if matches!(self.phase, Phase::Result { until, .. } if now >= until) {
            self.phase = Phase::Lobby;
        }
        if let Some(players) = self.next_lineup(now) {
            self.deal(&players, now);
        }
        if let Phase::Playing(round) = &mut self.phase {
            let is_here =
                |player| self.seats.iter().any(|seat| seat.player == player && seat.is_present(now));
            round.update(now, |player| !is_here(player));
            if let Some(outcome) = round.outcome(self.rounds_finished + 1) {
                self.finish_round(outcome, now);
            }
        }
    }

    /// A player's seat has gone. Before its first tick the round is dealt again without them, or called
    /// off; after it, they forfeit.
    pub(super) fn withdraw(&mut self, player: PlayerId, now: Duration) {
        let Phase::Playing(round) = &mut self.phase else { return };
        if round.has_begun(now) {
            return round.forfeit(player);
        } else if round.contestant(player).is_none() {
            return;
        }
        let others: Vec<_> =
            round.contestants().iter().map(|each| each.entry.player).filter(|&each| each != player).collect();
        self.seats.iter_mut().for_each(|seat| seat.marked_ready |= others.contains(&seat.player));
        self.phase = Phase::Lobby;
        if others.len() >= self.setup.min_players.into() && self.is_contest(&others) {
            self.deal(&others, now);
        }
    }

    /// Starts a round's countdown.
    pub(super) fn deal(&mut self, players: &[PlayerId], now: Duration) {
        for seat in &mut self.seats {
            seat.marked_ready &= !players.contains(&seat.player);
            if self.set.is_none() {
                seat.set_wins = 0;
            }
        }
        let seats = self.seats.iter().filter(|seat| players.contains(&seat.player));
        let entries = seats.map(|seat| seat.entry(self.team_of(seat))).collect();
        let rng =
            self.setup.seed.map_or_else(|| ChaCha12Rng::from_rng(&mut self.rng), ChaCha12Rng::seed_from_u64);
        self.rounds_dealt += 1;
        let round = Round::new(self.rounds_dealt, entries, &self.setup, self.options, rng, now);

        self.bulletin.take_down_round();
        self.bulletin.introduction = Some(ServerMessage::Round(round.info()).to_packet().into());
        (self.bulletin.outcome, self.press) = Default::default();
        self.phase = Phase::Playing(round);
    }

    fn finish_round(&mut self, outcome: Outcome, now: Duration) {
        let Phase::Playing(mut round) = std::mem::replace(&mut self.phase, Phase::Lobby) else { return };
        round.close();
        self.rounds_finished += 1;
        self.record(&round, &outcome);
        self.keep_replay(&mut round, &outcome, now);
        self.carry_over(&outcome);
        // The end of a set has a screen of its own, after the round's.
        self.phase =
            Phase::Result { round, until: now + RESULT_STAYS * if outcome.ends_set() { 2 } else { 1 } };
        self.bulletin.outcome = Some(ServerMessage::Outcome(outcome).to_packet().into());
    }
}
