//! Follows a room from its lobby through each round to the outcome.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{Outcome, RoundInfo, Stage, Tallies};

use super::round::Round;

pub(super) struct StageTracker {
    stage: Stage,
    /// When the frame that named `stage` arrived.
    heard: Duration,
    round: Option<Round>,
    outcome: Option<Outcome>,
    tallies: Option<Tallies>,
    /// The round that this client has seen under way and not yet seen end.
    witnessed: Option<u32>,
    /// The outcome of a witnessed round, until it is polled.
    unreported: Option<Outcome>,
}

impl Default for StageTracker {
    fn default() -> Self {
        let (stage, heard) = (Stage::Lobby, Duration::ZERO);
        Self { stage, heard, round: None, outcome: None, tallies: None, witnessed: None, unreported: None }
    }
}

impl StageTracker {
    /// Takes the stage from the frame that ends a packet.
    pub(super) fn follow(&mut self, stage: Stage, now: Duration) {
        (self.stage, self.heard) = (stage, now);
        if stage == Stage::Lobby {
            self.round = None;
        }
        if let Some(round) = &mut self.round {
            round.follow(stage, now);
            if matches!(stage, Stage::Round { .. }) {
                self.witnessed = Some(round.info.id);
            }
        }
    }

    pub(super) fn begin_round(&mut self, info: RoundInfo) {
        (self.round, self.outcome) = (Some(Round::new(info)), None);
    }

    pub(super) fn end_round(&mut self, outcome: Outcome) {
        if self.witnessed.take() == Some(outcome.id) {
            self.unreported = Some(outcome.clone());
        }
        (self.outcome, self.tallies) = (Some(outcome), None);
    }

    pub(super) fn hear_tallies(&mut self, tallies: Tallies) {
        self.tallies = Some(tallies);
    }

    /// Drops the round and its outcome, which a new connection is told afresh.
    pub(super) fn forget_round(&mut self) {
        (self.round, self.outcome) = (None, None);
    }

    /// Whether a round that this client saw under way has given way to the lobby with no outcome. It says so
    /// once.
    pub(super) fn poll_broken_off(&mut self) -> bool {
        self.stage == Stage::Lobby && self.witnessed.take().is_some() && self.outcome.is_none()
    }

    pub(super) fn poll_outcome(&mut self) -> Option<Outcome> {
        self.unreported.take()
    }

    /// The stage, with the tick of this client's own clock and with its waiting times counted down to `now`.
    pub(super) fn at(&self, now: Duration) -> Stage {
        match self.stage.aged(now - self.heard) {
            Stage::Round { flow, .. } => Stage::Round { tick: self.tick(), flow },
            other => other,
        }
    }

    pub(super) fn tick(&self) -> Tick {
        self.round.as_ref().map_or(Tick(0), Round::tick)
    }

    pub(super) fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    pub(super) fn round_mut(&mut self) -> Option<&mut Round> {
        self.round.as_mut()
    }

    pub(super) fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub(super) fn tallies(&self) -> Option<&Tallies> {
        self.tallies.as_ref().filter(|tallies| self.outcome().is_some_and(|outcome| outcome.id == tallies.id))
    }
}
