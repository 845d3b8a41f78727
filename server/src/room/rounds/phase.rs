//! Where a room is in its cycle: the lobby, a round, its result, and the lobby again.

use std::time::Duration;

use linefeud_protocol::{PlayerId, Stage};

use crate::round::{Contestant, Round, millis};

#[derive(Default)]
pub(crate) enum Phase {
    #[default]
    Lobby,
    /// A round is being played from the start of its countdown.
    Playing(Round),
    Result {
        round: Round,
        until: Duration,
    },
}

impl Phase {
    /// The round whose boards are on show.
    pub(crate) fn round(&self) -> Option<&Round> {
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

    /// The round that is being played.
    pub(crate) fn playing(&self) -> Option<&Round> {
        if let Self::Playing(round) = self { Some(round) } else { None }
    }

    pub(super) fn playing_mut(&mut self) -> Option<&mut Round> {
        if let Self::Playing(round) = self { Some(round) } else { None }
    }

    /// Moves on from the round that is being played to its result, and returns the round.
    pub(super) fn show_result(&mut self, until: Duration) -> Option<&mut Round> {
        *self = match std::mem::take(self) {
            Self::Playing(round) => Self::Result { round, until },
            other => other,
        };
        self.round_mut()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing().is_some()
    }

    pub(crate) fn contestants(&self) -> &[Contestant] {
        self.round().map_or(&[], Round::contestants)
    }

    /// Whether this player is in the round that is being played, alive or not.
    pub(crate) fn has_playing(&self, player: PlayerId) -> bool {
        self.playing().is_some_and(|round| round.contestant(player).is_some())
    }

    /// Whether this seat has a living board in the round that is being played.
    pub(crate) fn has_living(&self, seat: Option<PlayerId>) -> bool {
        seat.and_then(|player| self.playing()?.contestant(player)).is_some_and(Contestant::is_alive)
    }

    pub(crate) fn stage(&self, now: Duration) -> Stage {
        match self {
            Self::Lobby => Stage::Lobby,
            Self::Playing(round) => round.stage(now),
            Self::Result { until, .. } => Stage::Result { left_ms: millis(until.saturating_sub(now)) },
        }
    }

    pub(crate) fn deadline(&self, now: Duration) -> Option<Duration> {
        match self {
            Self::Lobby => None,
            Self::Playing(round) => round.deadline(now),
            Self::Result { until, .. } => Some(*until),
        }
    }
}
