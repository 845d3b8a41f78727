//! Posts what a room looks like.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{BoardView, Roster, SeatView, ServerMessage, Thumbnail};

use super::Room;
use super::bulletin::Slot;
use super::phase::Phase;
use super::seat::Seat;

/// With more boards than this most are thumbnails on any screen.
const BIG_ROUND: usize = 16;
/// How often such a round posts what concerns all its boards.
pub(super) const OVERVIEW_INTERVAL: Duration = Tick(12).time();

#[derive(Default)]
pub(super) struct Press {
    /// For each contestant, the count of changes that their posted board includes.
    posted: Vec<u64>,
    next_overview: Duration,
}

impl Room {
    pub(super) fn publish(&mut self, now: Duration) {
        self.bulletin.post_stage(self.phase.stage(now));
        let is_big = self.phase.contestants().len() > BIG_ROUND;
        let is_held_back =
            is_big && matches!(self.phase, Phase::Playing(_)) && now < self.press.next_overview;
        if is_held_back {
            self.uptime.wake_by(Some(self.press.next_overview));
        } else {
            self.press.next_overview = now + OVERVIEW_INTERVAL;
            self.bulletin.post(Slot::Roster, ServerMessage::Roster(self.roster(now)));
        }
        self.press.posted.resize(self.phase.contestants().len(), 0);
        (0..self.press.posted.len()).for_each(|board| self.publish_board(board));
        match self.phase.round() {
            None => self.bulletin.take_down_round(),
            Some(_) if is_held_back => {}
            Some(round) => {
                for (index, each) in round.contestants().iter().enumerate().filter(|_| is_big) {
                    let thumbnail = Thumbnail::of(each.entry.player, each.game());
                    self.bulletin.post(Slot::Thumbnail(index), ServerMessage::Thumbnail(thumbnail));
                }
                self.bulletin.post(Slot::Tactics, ServerMessage::Tactics(round.tactics()));
                self.bulletin.post(Slot::Commentary, ServerMessage::Commentary(round.commentary().clone()));
            }
        }
        self.publish_late(now);
    }

    pub(super) fn publish_board(&mut self, index: usize) {
        let contestant = &self.phase.contestants()[index];
        if std::mem::replace(&mut self.press.posted[index], contestant.changes) != contestant.changes {
            let view = BoardView::of(contestant.entry.player, contestant.game());
            self.bulletin.post(Slot::Board(index), ServerMessage::Board(view));
        }
    }

    /// Passes what is posted on to those who watch with a delay.
    pub(super) fn publish_late(&mut self, now: Duration) {
        let delay = Duration::from_secs(self.options.spectator_delay.into());
        self.uptime.wake_by(self.editions.follow(&self.bulletin, self.phase.stage(now), delay, now));
    }

    fn roster(&self, now: Duration) -> Roster {
        let seat_view = |seat: &Seat| {
            let contestant = self.phase.round().and_then(|round| round.contestant(seat.player));
            SeatView {
                player: seat.player,
                name: seat.name.clone(),
                is_bot: seat.person.is_none(),
                wins: seat.wins,
                set_wins: seat.set_wins,
                team: self.team_of(seat),
                share: seat.share,
                ready: seat.is_ready(),
                is_warned: seat.is_warned(now),
                presence: seat.presence(now),
                wants_pause: contestant.is_some_and(|each| each.wants_pause),
                place: contestant.and_then(|each| each.place),
            }
        };
        Roster {
            seats: self.seats.iter().map(seat_view).collect(),
            leader: self.leader,
            options: self.options,
            min_players: self.setup.min_players,
            spectators: self.audience.count,
            watchers: self.audience.newest.clone(),
        }
    }
}
