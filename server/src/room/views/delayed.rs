//! The room for spectators who might otherwise coach a player. Its boards, results and replay are those of
//! some seconds ago. Who is in it, and its options, are those of now.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{Format, Roster, SeatView, ServerMessage, Stage};

use super::{OVERVIEW_INTERVAL, Revision, Slot, Views};

const COPY_INTERVAL: Duration = Tick(3).time();

#[derive(Default)]
pub(crate) struct DelayedViews {
    /// Copies of the live views, oldest first. The first is the one on show.
    copies: VecDeque<DelayedCopy>,
    shown: Views,
    /// The live roster, and its seats for the next copy.
    roster: Roster,
    seats: Arc<[SeatView]>,
    room_revision: Option<Revision>,
    /// Whether the room or the first copy has changed since `shown` was made from them.
    is_stale: bool,
}

struct DelayedCopy {
    views: Views,
    seats: Arc<[SeatView]>,
    stage: Stage,
    /// When this copy goes on show.
    due: Duration,
}

impl DelayedViews {
    pub(crate) fn follow_roster(&mut self, roster: &Roster) {
        if *self.seats != *roster.seats {
            self.seats = roster.seats.iter().cloned().collect();
        }
        if self.roster != *roster {
            (self.roster, self.is_stale) = (roster.clone(), true);
        }
    }

    /// Drops the past, which a room that has stood empty does not show to whoever comes next.
    pub(crate) fn forget(&mut self) {
        if !self.copies.is_empty() {
            (self.copies, self.is_stale) = (VecDeque::new(), true);
        }
    }

    /// Copies the live views if they have changed, and returns when to call it again. The delay is not zero.
    pub(crate) fn follow(
        &mut self,
        live: &Views,
        stage: Stage,
        delay: Duration,
        now: Duration,
    ) -> Option<Duration> {
        self.is_stale |=
            std::mem::replace(&mut self.room_revision, live.room_revision()) != self.room_revision;
        // After the delay has been shortened, nothing waits for longer than the new one.
        let too_late = self.copies.iter_mut().rev().take_while(|each| each.due > now + delay);
        too_late.for_each(|each| each.due = now + delay);
        let interval = if live.has_thumbnails() { OVERVIEW_INTERVAL } else { COPY_INTERVAL };
        let mut next_copy = match self.copies.back() {
            Some(last) if last.views.revision() == live.revision() => None,
            Some(last) => Some((last.due + interval).saturating_sub(delay)),
            None => Some(now),
        };
        if next_copy.take_if(|time| *time <= now).is_some() {
            self.copies.push_back(DelayedCopy {
                views: live.clone(),
                seats: self.seats.clone(),
                stage,
                due: now + delay,
            });
        }
        while self.copies.get(1).is_some_and(|next| next.due <= now) {
            self.copies.pop_front();
            self.is_stale = true;
        }
        if let Some(copy) = self.copies.front().filter(|_| std::mem::take(&mut self.is_stale)) {
            self.shown.mirror(&copy.views, live);
            self.shown.post(Slot::Roster, ServerMessage::Roster(with_scores_of(&copy.seats, &self.roster)));
        }
        next_copy.into_iter().chain(self.copies.get(1).map(|next| next.due)).min()
    }

    /// `None` if the room has no delay.
    pub(crate) fn on_show(&self, now: Duration) -> Option<(&Views, Stage)> {
        self.copies.front().map(|copy| (&self.shown, copy.stage.aged(now.saturating_sub(copy.due))))
    }
}

/// The live roster, with all that tells of a round's course taken from the `earlier` seats.
fn with_scores_of(earlier: &[SeatView], live: &Roster) -> Roster {
    let position = |seat: &SeatView| earlier.iter().position(|each| each.player == seat.player);
    let rewind = |seat: &SeatView| {
        let then = position(seat).map(|position| &earlier[position]);
        SeatView {
            wins: then.map_or(0, |then| then.wins),
            set_wins: then.map_or(0, |then| then.set_wins),
            share: then.filter(|_| live.options.automatic_handicaps).unwrap_or(seat).share,
            wants_pause: then.is_some_and(|then| then.wants_pause),
            place: then.and_then(|then| then.place),
            ..seat.clone()
        }
    };
    let mut seats: Vec<_> = live.seats.iter().map(rewind).collect();
    if live.options.format == Format::WinnerStaysOn {
        seats.sort_by_key(|seat| position(seat).unwrap_or(usize::MAX));
    }
    Roster { seats: seats.into_iter().collect(), watchers: live.watchers.clone(), ..*live }
}
