//! A court is a duel between two seats, which is played beside those of other courts. It does nothing by
//! itself: whoever directs the room deals each round, keeps the score, and says when a result may be shown.

use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Outcome, PlayerId, Tallies};

use super::counter::RoundCounter;
use super::ending::{EndedRound, has_gone, result_time};
use super::phase::Phase;
use super::set::SetTallies;
use super::waits::{PauseNews, PauseWait};
use crate::room::members::Seats;
use crate::room::settings::Settings;
use crate::round::Round;

#[derive(Default)]
pub(crate) struct Court {
    /// The seats that see this court and no other.
    pub(crate) players: [Option<PlayerId>; 2],
    /// Spectators are shown the courts with the most appeal.
    pub(crate) appeal: u16,
    phase: Phase,
    /// The last round's result. While the phase is still that round's, it is being withheld.
    outcome: Option<(Outcome, Tallies)>,
    replay: Option<ReplayFile>,
    tallies: SetTallies,
    pause_wait: PauseWait,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CourtState {
    /// No round is on show, or its result has been shown for long enough.
    Free,
    Playing,
    /// The round has ended, and its result is withheld.
    Ended,
    ShowingResult,
}

pub(crate) struct CourtResult {
    /// `None` for a draw.
    pub(crate) winning_side: Option<u8>,
    /// Whether each side played the round, and so need not get ready for the next.
    pub(crate) goes_on: [bool; 2],
    /// The stem of the replay's name.
    pub(crate) replay: Option<String>,
}

impl Court {
    pub(crate) fn state(&self, now: Duration) -> CourtState {
        match self.phase {
            Phase::Playing(_) if self.outcome.is_some() => CourtState::Ended,
            Phase::Playing(_) => CourtState::Playing,
            Phase::Result { until, .. } if now < until => CourtState::ShowingResult,
            Phase::Result { .. } | Phase::Lobby => CourtState::Free,
        }
    }

    /// The result that is being withheld.
    pub(crate) fn result(&self) -> Option<CourtResult> {
        let (round, (outcome, _)) = self.phase.playing().zip(self.outcome.as_ref())?;
        let winner = outcome.winners().next().map(|winner| winner.player);
        let goes_on =
            |side: usize| !has_gone(&round.contestants()[side]) && !round.contestants()[side].is_idle();
        Some(CourtResult {
            winning_side: round.players().position(|player| Some(player) == winner).map(|side| side as u8),
            goes_on: [0, 1].map(goes_on),
            replay: self.replay.as_ref().map(|file| file.stem().to_owned()),
        })
    }

    pub(crate) fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The last round's result and its replay, once they may be shown.
    pub(crate) fn shown_result(&self) -> Option<(&(Outcome, Tallies), Option<&ReplayFile>)> {
        Some((self.outcome.as_ref().filter(|_| !self.phase.is_playing())?, self.replay.as_ref()))
    }

    pub(super) fn round_mut(&mut self) -> Option<&mut Round> {
        self.phase.round_mut()
    }

    pub(crate) fn playing_mut(&mut self) -> Option<&mut Round> {
        self.phase.playing_mut().filter(|_| self.outcome.is_none())
    }

    pub(super) fn begin(&mut self, round: Round) {
        (self.phase, self.outcome) = (Phase::Playing(round), None);
    }

    /// Plays the round up to `now`. If it ends, `report` makes its replay.
    pub(super) fn play(
        &mut self,
        counter: &mut RoundCounter,
        seats: &mut Seats,
        now: Duration,
        report: impl FnOnce(EndedRound<'_>) -> Option<ReplayFile>,
    ) -> Option<()> {
        if let Some(absent) = self.playing_mut()?.no_show(now).map(|absent| absent.player) {
            self.withdraw(absent, seats, now);
        }
        let round = self.phase.playing_mut()?;
        let outcome = counter.play(round, seats, now)?;
        let tallies = self.tallies.add(round, &outcome);
        self.replay = report(EndedRound { round, outcome: &outcome, decided_set: None, idlers: Vec::new() });
        self.outcome = Some((outcome, tallies));
        Some(())
    }

    pub(crate) fn show_result(&mut self, seats: &mut Seats, now: Duration) {
        if let Some((outcome, _)) = self.outcome.as_ref().filter(|_| self.phase.is_playing()) {
            seats.count_wins(outcome);
            self.phase.show_result(now + result_time(outcome));
        }
    }

    /// Takes the boards away while the court waits for its players. Returns whether there were any.
    pub(crate) fn clear(&mut self) -> bool {
        std::mem::take(&mut self.phase).round().is_some()
    }

    /// Takes out a player who has gone. Before its first tick the round is called off, and after it they
    /// forfeit.
    pub(super) fn withdraw(&mut self, player: PlayerId, seats: &mut Seats, now: Duration) {
        let Some(round) = self.playing_mut() else { return };
        if round.has_begun(now) {
            return round.forfeit(player);
        }
        seats.set_ready(&round.players().filter(|&each| each != player).collect::<Vec<_>>(), true);
        self.clear();
    }

    pub(super) fn may_pause(&self) -> bool {
        !self.pause_wait.is_spent()
    }

    /// The other courts' players are always taken to be waiting.
    pub(crate) fn follow_pause(&mut self, settings: &Settings, now: Duration) -> Option<PauseNews> {
        let round = self.phase.playing_mut().filter(|_| self.outcome.is_none());
        self.pause_wait.follow_round(round, |_| true, settings.setup().countdown, now)
    }

    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        self.phase
            .deadline(now)
            .into_iter()
            .chain(self.pause_wait.deadline())
            .filter(|&time| time > now)
            .min()
    }
}
