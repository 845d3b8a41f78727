//! A room's own rounds, one after another: when one is dealt, and what it passes on to the next. The [`Arena`] holds
//! them beside the courts.

mod arena;
mod counter;
mod court;
mod ending;
mod lineup;
mod phase;
mod set;
mod waits;

use std::time::Duration;

use linefeud_protocol::private::set_goes_on;
use linefeud_protocol::{Outcome, PlayerId, Standing, Tallies};
use rand::rngs::ChaCha12Rng;

pub(super) use self::arena::Arena;
use self::counter::RoundCounter;
pub(crate) use self::court::{Court, CourtResult, CourtState};
pub(super) use self::ending::EndedRound;
use self::ending::{carry_over, has_gone, idlers_of, result_time};
pub(super) use self::lineup::Lineup;
pub(super) use self::phase::Phase;
use self::set::Set;
use self::waits::{Countdown, LobbyWait, PauseNews, PauseWait};
use super::event::SetPlayer;
use super::members::{Members, Seat, Seats};
use super::settings::Settings;
use crate::round::Round;

#[derive(Default)]
pub(crate) struct Rounds {
    phase: Phase,
    /// The result of the last round, until the next is dealt.
    outcome: Option<(Outcome, Tallies)>,
    set: Option<Set>,
    lobby_wait: LobbyWait,
    countdown: Countdown,
    pause_wait: PauseWait,
    /// Whether the server is stopping, so that no round is dealt.
    has_stopped_dealing: bool,
}

impl Rounds {
    pub(super) fn phase(&self) -> &Phase {
        &self.phase
    }

    pub(super) fn outcome(&self) -> Option<&(Outcome, Tallies)> {
        self.outcome.as_ref()
    }

    pub(super) fn is_in_set(&self) -> bool {
        self.set.is_some()
    }

    /// Ends a set without a winner. Its players have had their turn, so they go to the end of a queue.
    pub(super) fn end_set(&mut self, seats: &mut Seats, settings: &Settings) {
        if let Some(set) = self.set.take().filter(|_| settings.has_queue()) {
            set.remaining().iter().for_each(|&player| seats.send_to_the_back(player));
        }
    }

    /// Ends the round without a result. In a set, it is then dealt again.
    pub(super) fn call_off(&mut self) {
        if self.phase.is_playing() {
            (self.phase, self.lobby_wait) = Default::default();
        }
    }

    /// Leaves nothing of the last round, or of the wait for the next.
    pub(super) fn forget_the_last_round(&mut self) {
        (self.outcome, self.lobby_wait) = Default::default();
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

    /// Ends a set whose next round is due, if too few of its players are left. They have won by walk-over.
    pub(super) fn abandon_set(&mut self, lineup: Lineup<'_>) -> Option<Vec<SetPlayer>> {
        let is_due = self.is_set_due();
        let set = self.set.as_mut().filter(|_| is_due)?;
        set.drop_out(|player| lineup.seats.of(player).is_none_or(|seat| seat.is_gone(lineup.now)));
        let remaining = set.remaining().to_vec();
        let set = self.set.take_if(|_| remaining.len() < 2 || !lineup.is_contest(&remaining))?;
        Some(set.decide(|player| remaining.contains(&player)))
    }

    /// Whether a set's next round is due, and only seated bots would play it while a person is ready.
    pub(super) fn is_set_in_the_way(&self, lineup: Lineup<'_>) -> bool {
        let is_seated_bot =
            |&player: &PlayerId| lineup.seats.of(player).is_some_and(|seat| seat.holder.is_seated_bot());
        self.set.as_ref().is_some_and(|set| self.is_set_due() && set.remaining().iter().all(is_seated_bot))
            && lineup.people().any(Seat::is_ready)
    }

    fn is_set_due(&self) -> bool {
        matches!(self.phase, Phase::Lobby) && !self.has_stopped_dealing
    }

    /// Keeps the lobby's clock, and returns those who keep the others waiting.
    pub(super) fn follow_lobby(&mut self, lineup: Lineup<'_>) -> Vec<PlayerId> {
        match &self.phase {
            Phase::Lobby => {
                self.lobby_wait.follow(lineup.is_impatient(), lineup.now);
                return lineup.idlers();
            }
            // A round may yet be called off, and then the wait goes on.
            Phase::Playing(round) if !round.has_begun(lineup.now) => {}
            Phase::Playing(_) | Phase::Result { .. } => self.lobby_wait = LobbyWait::default(),
        }
        Vec::new()
    }

    /// The players of a round that should be dealt now.
    pub(super) fn next_players(
        &self,
        lineup: Lineup<'_>,
        has_player_arriving: impl Fn() -> bool,
    ) -> Option<Vec<PlayerId>> {
        let is_overdue = self.lobby_wait.end().is_some_and(|end| lineup.now >= end) && lineup.is_impatient();
        match (&self.phase, &self.set) {
            _ if self.has_stopped_dealing => None,
            (Phase::Lobby, Some(set)) => Some(set.remaining().to_vec()),
            // Seated bots do not start without someone who is just taking a seat.
            (Phase::Lobby, None) if lineup.seats.has_only_seated_bots() && has_player_arriving() => None,
            (Phase::Lobby, None) if is_overdue => lineup.willing(None),
            (Phase::Lobby, None) => lineup.complete(),
            (Phase::Playing(round), None) if self.countdown.takes_latecomers(lineup.now) => {
                lineup.with_latecomers(round)
            }
            (Phase::Playing(_) | Phase::Result { .. }, _) => None,
        }
    }

    /// Whether the players may ask for a pause.
    pub(super) fn may_pause(&self, members: &Members, now: Duration) -> bool {
        !(self.pause_wait.is_spent()
            && self.phase.playing().is_some_and(|round| others_wait(round, members, now)))
    }

    /// Counts the time for which a pause keeps others waiting, and ends it when that runs out.
    pub(super) fn follow_pause(
        &mut self,
        members: &Members,
        settings: &Settings,
        now: Duration,
    ) -> Option<PauseNews> {
        let (round, countdown) = (self.phase.playing_mut(), settings.setup().countdown);
        self.pause_wait.follow_round(round, |round| others_wait(round, members, now), countdown, now)
    }

    /// When time alone next changes something.
    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        let waits = [self.lobby_wait.end(), self.pause_wait.deadline()].into_iter().flatten();
        waits.filter(|&time| time > now).chain(self.phase.deadline(now)).min()
    }

    /// Starts a round's countdown.
    fn deal(
        &mut self,
        players: &[PlayerId],
        counter: &mut RoundCounter,
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) {
        seats.set_ready(players, false);
        if self.set.is_none() {
            seats.clear_set_wins();
        }
        if !self.phase.is_playing() {
            self.countdown = Countdown::new(settings.setup().countdown, now);
            if self.set.is_none() {
                self.pause_wait = PauseWait::default();
            }
        }
        let dealt_in = seats.iter().filter(|seat| players.contains(&seat.player));
        let participants = dealt_in.map(|seat| seat.participant(settings.team_in_play(seat.team))).collect();
        let round =
            counter.next_round(participants, *settings.options(), settings, rng, self.countdown.end(now));
        (self.phase, self.outcome) = (Phase::Playing(round), None);
    }

    /// Takes out a player who has gone. Before its first tick the round is dealt again without them,
    /// or called off. After it, they forfeit.
    fn withdraw(
        &mut self,
        player: PlayerId,
        counter: &mut RoundCounter,
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) {
        self.set.iter_mut().for_each(|set| set.drop_out(|each| each == player));
        let Some(round) = self.phase.playing_mut().filter(|round| round.contestant(player).is_some()) else {
            return;
        };
        if round.has_begun(now) {
            return round.forfeit(player);
        }
        let others: Vec<_> = round.players().filter(|&each| each != player).collect();
        seats.set_ready(&others, true);
        if others.len() >= settings.min_players() && (Lineup { seats, settings, now }).is_contest(&others) {
            self.deal(&others, counter, seats, settings, rng, now);
        } else {
            self.phase = Phase::Lobby;
        }
    }

    /// Plays the round up to `now`, and returns it if it has just ended.
    fn play(
        &mut self,
        counter: &mut RoundCounter,
        seats: &mut Seats,
        settings: &Settings,
        now: Duration,
    ) -> Option<EndedRound<'_>> {
        let round = self.phase.playing_mut()?;
        let outcome = counter.play(round, seats, now)?;

        let mut set = self.set.take().unwrap_or_default();
        let idlers = idlers_of(round, Lineup { seats, settings, now });
        let goes_on = |each: &Standing| {
            !round.contestant(each.player).is_some_and(has_gone) && !idlers.contains(&each.player)
        };
        set.count(round, &outcome, goes_on);
        let tallies = set.tallies.add(round, &outcome);
        let is_set_over = !set_goes_on(&outcome);
        carry_over(&outcome, is_set_over, seats, settings);
        let has_won = |player| outcome.winners().any(|winner| winner.player == player);
        let mut decided_set = None;
        if !is_set_over {
            let dropouts = outcome.standings.iter().filter(|each| settings.has_queue() && !goes_on(each));
            dropouts.for_each(|each| seats.send_to_the_back(each.player));
            self.set = Some(set);
        } else if outcome.winners().next().is_some() {
            decided_set = Some(set.decide(has_won));
        }

        let round = self.phase.show_result(now + result_time(&outcome))?;
        let (outcome, _) = self.outcome.insert((outcome, tallies));
        Some(EndedRound { round, outcome, decided_set, idlers })
    }
}

/// Whether a person is waiting for this round to end: to play the next, for their place in this one, or for a
/// seat.
fn others_wait(round: &Round, members: &Members, now: Duration) -> bool {
    let waits = |seat: &Seat| round.contestant(seat.player).map_or(seat.is_ready(), |each| !each.is_alive());
    members.seats().present(now).any(|seat| !seat.holder.is_bot() && waits(seat))
        || members
            .viewers()
            .iter()
            .any(|(_, each)| !each.is_bot && each.is_watching() && each.asks_for_seat())
}
