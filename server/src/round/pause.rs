//! When a round stops, and when it goes on.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{PauseCause, PlayerId};

use super::contestant::Contestant;
use super::{Participant, Round, millis};

/// A pause is set this many ticks ahead, so that every client hears of a pause before its own clock gets
/// there.
const LEAD: u32 = 6;

/// How long a duel waits for each of its players, in all.
const MAX_ABSENCE: Duration = Duration::from_secs(30);

const COUNTDOWN_AFTER_ABSENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Pause {
    pub(super) at: Tick,
    why: Why,
}

#[derive(Clone, Copy, PartialEq)]
enum Why {
    Agreed,
    Suspended,
    /// Whoever directs the room has stopped the round, and only they can let it go on.
    Halted,
    /// Absent players have been charged up to this time.
    Absence(Duration),
}

impl Round {
    pub(crate) fn want_pause(&mut self, player: PlayerId, wants: bool, now: Duration) {
        let is_held = self.is_held();
        let Some(contestant) = self.contestant_mut(player) else { return };
        contestant.wants_pause = wants && !is_held && contestant.is_alive();
        if is_held && !wants && !self.is_halted() {
            self.resume(self.countdown, now);
        }
    }

    /// Returns whether that changes anything.
    pub(crate) fn set_halted(&mut self, is_halted: bool, now: Duration) -> bool {
        match (self.is_halted(), is_halted) {
            (false, true) => self.stop(Why::Halted, LEAD, now),
            (true, false) => self.resume(self.countdown, now),
            _ => return false,
        }
        true
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.pause.is_some_and(|pause| pause.why == Why::Halted)
    }

    /// The server stood still, so the players must say when they are back.
    pub(crate) fn suspend(&mut self, now: Duration) {
        if !self.is_held() {
            self.stop(Why::Suspended, 0, now);
        }
    }

    /// Ends a pause that has kept others waiting for too long. Its players may have walked away, so each has
    /// to act again.
    pub(crate) fn cut_pause_short(&mut self, now: Duration) {
        self.contestants.iter_mut().filter(|each| each.is_alive()).for_each(Contestant::await_action);
        self.resume(self.countdown, now);
    }

    /// The player who has used up their time away before the round's first tick. They do not forfeit: a round
    /// that never began has no result.
    pub(crate) fn no_show(&self, now: Duration) -> Option<&Participant> {
        let is_out_of_time = self.forfeit_time().is_some_and(|time| now >= time) && !self.has_begun(now);
        self.awaited().filter(|_| is_out_of_time).map(|each| &each.participant)
    }

    /// Whether the round is paused until someone resumes it.
    pub(crate) fn is_held(&self) -> bool {
        self.pause.is_some_and(|pause| matches!(pause.why, Why::Agreed | Why::Suspended | Why::Halted))
    }

    /// Whether someone is sitting out a held pause, and so keeps the seats of the absent.
    pub(crate) fn is_attended(&self) -> bool {
        self.is_held() && self.living().any(|each| !each.is_away && !each.participant.holder.is_bot())
    }

    pub(super) fn charge_absences(&mut self, now: Duration) {
        let Some(Pause { why: Why::Absence(charged_to), .. }) = &mut self.pause else { return };
        let waited = now - std::mem::replace(charged_to, now);
        let tick = self.forfeit_tick();
        for contestant in self.contestants.iter_mut().filter(|each| each.is_away) {
            contestant.absence += waited;
            if contestant.absence >= MAX_ABSENCE {
                contestant.forfeit(tick);
            }
        }
    }

    pub(super) fn review_pause(&mut self, now: Duration) {
        let agrees = |each: &Contestant| each.wants_pause || each.is_away || each.participant.holder.is_bot();
        if self.is_held() {
            if !self.is_halted() && self.living().all(|each| each.participant.holder.is_bot()) {
                self.resume(self.countdown, now);
            }
        } else if self.living().any(|each| each.wants_pause) && self.living().all(agrees) {
            // With nobody else to tell, the pause need not wait for the news to travel.
            let people = self.contestants.iter().filter(|each| !each.participant.holder.is_bot()).count();
            self.stop(Why::Agreed, if self.is_local && people == 1 { 1 } else { LEAD }, now);
        } else if self.awaited().is_none() {
            self.resume(COUNTDOWN_AFTER_ABSENCE, now);
        } else if self.pause.is_none() {
            self.stop(Why::Absence(now), LEAD, now);
        }
    }

    pub(super) fn pause_cause(&self, pause: Pause, now: Duration) -> PauseCause {
        match (pause.why, self.awaited().zip(self.forfeit_time())) {
            (_, Some((awaited, forfeits))) => PauseCause::Absent {
                player: awaited.participant.player,
                left_ms: millis(forfeits.saturating_sub(now)),
            },
            (Why::Suspended, _) => PauseCause::Suspended,
            _ => PauseCause::Agreed,
        }
    }

    /// When the player for whom the round is paused runs out of time.
    pub(super) fn forfeit_time(&self) -> Option<Duration> {
        let Why::Absence(charged_to) = self.pause?.why else { return None };
        Some(charged_to + MAX_ABSENCE.saturating_sub(self.awaited()?.absence))
    }

    /// The absent player of a duel that is still open. If both are absent, it is the one with less time left.
    fn awaited(&self) -> Option<&Contestant> {
        let is_open_duel = self.contestants.len() == 2 && self.living().count() == 2;
        self.living().filter(|each| is_open_duel && each.is_away).max_by_key(|each| each.absence)
    }

    fn stop(&mut self, why: Why, lead: u32, now: Duration) {
        self.pause = Some(Pause { at: self.clock.stop(lead, now), why });
        if self.is_held() {
            self.contestants.iter_mut().for_each(|each| each.wants_pause = false);
        }
    }

    /// The countdown is part of the wait, or a player could stop a round for ever by coming and going.
    pub(super) fn charge_return(&mut self, index: usize) {
        if matches!(self.pause, Some(Pause { why: Why::Absence(_), .. })) {
            self.contestants[index].absence += COUNTDOWN_AFTER_ABSENCE;
        }
    }

    fn resume(&mut self, countdown: Duration, now: Duration) {
        self.pause = None;
        self.clock.restart(now + countdown);
    }
}
