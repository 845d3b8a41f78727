//! Taking a seat, and giving it up.

use std::time::Duration;

use linefeud_protocol::{Format, PlayerId, Team, Token};
use rand::RngExt;

use super::phase::Phase;
use super::seat::Seat;
use super::{LinkId, Room};
use crate::standings::Person;

impl Room {
    pub(super) fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    pub(super) fn seat_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.player == player)
    }

    pub(super) fn team_of(&self, seat: &Seat) -> Option<Team> {
        (self.options.format == Format::Teams).then_some(seat.team)
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.seats.len() < self.options.seats.into()
    }

    /// Whether a player is in a round that has not ended.
    pub(super) fn is_playing(&self, player: PlayerId) -> bool {
        matches!(&self.phase, Phase::Playing(round) if round.contestant(player).is_some())
    }

    pub(super) fn want_seat(&mut self, link: LinkId, wants: bool, now: Duration) {
        match self.viewers.get(&link).and_then(|viewer| viewer.seat) {
            Some(_) if wants => {}
            Some(player) if self.is_playing(player) => {
                self.tell(link, "You can change to watching once this round is over.")
            }
            Some(player) => self.bench(player, now),
            None => {
                self.viewers.entry(link).and_modify(|viewer| viewer.wants_seat = wants);
                if !self.offer_seat(link, now) {
                    self.welcome(link);
                }
            }
        }
    }

    /// Seats a viewer who wants that, if a seat is free.
    pub(super) fn offer_seat(&mut self, link: LinkId, now: Duration) -> bool {
        let is_free = self.has_free_seat();
        let Some(viewer) = self.viewers.get_mut(&link).filter(|viewer| viewer.wants_seat && is_free) else {
            return false;
        };
        let Some(identity) = viewer.identity else { return false };
        let seat = viewer.former_seat.take().map_or_else(
            || {
                let person = (!viewer.is_bot).then(|| Person::new(identity, &viewer.asked_name));
                Seat::new(viewer.id, viewer.name.clone(), person, Token(self.rng.random()), now)
            },
            |seat| *seat,
        );
        self.add_seat(seat);
        self.sit(link, self.seats.len() - 1, now);
        true
    }

    /// At the end of the queue, and in the smaller of the first two teams.
    pub(super) fn add_seat(&mut self, mut seat: Seat) {
        let size = |team| self.seats.iter().filter(|seat| seat.team == team).count();
        seat.team = if size(Team::Blue) < size(Team::Red) { Team::Blue } else { Team::Red };
        self.seats.push(seat);
    }

    pub(super) fn sit(&mut self, link: LinkId, index: usize, now: Duration) {
        let (Some(viewer), seat) = (self.viewers.get_mut(&link), &mut self.seats[index]) else { return };
        seat.link = Some(link);
        seat.identity = viewer.identity;
        seat.clocked = viewer.clocked;
        seat.hear(now);
        viewer.seat = Some(seat.player);
        self.welcome(link);
    }

    /// Moves a player to the spectators.
    pub(super) fn bench(&mut self, player: PlayerId, now: Duration) {
        let Some(mut seat) = self.remove_seat(player, now) else { return };
        let Some((link, viewer)) = seat.link.and_then(|link| Some((link, self.viewers.get_mut(&link)?)))
        else {
            return;
        };
        (seat.marked_ready, seat.idle_since) = (false, None);
        (viewer.seat, viewer.wants_seat, viewer.former_seat) = (None, false, Some(Box::new(seat)));
        self.welcome(link);
    }

    pub(super) fn remove_seat(&mut self, player: PlayerId, now: Duration) -> Option<Seat> {
        let seat = self.seats.remove(self.seats.iter().position(|seat| seat.player == player)?);
        self.set.iter_mut().for_each(|set| set.retain(|&each| each != player));
        self.withdraw(player, now);
        Some(seat)
    }
}
