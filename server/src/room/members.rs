//! Who is in a room: arriving, taking a seat, coming back and leaving.

use std::collections::HashSet;
use std::time::Duration;

use linefeud_protocol::{
    Goodbye, Join, Message, Name, PlayerId, Role, SeatGrant, ServerMessage, Token, Welcome,
};
use rand::RngExt;

use super::phase::Phase;
use super::seat::Seat;
use super::viewer::Viewer;
use super::{LinkId, MAX_SEATS, Room};

impl Room {
    pub(super) fn admit(&mut self, join: &Join, now: Duration) -> LinkId {
        self.links_opened += 1;
        let link = LinkId(self.links_opened);
        let token = join.seat.filter(|_| join.role != Role::Spectator);
        let reclaimed = token.and_then(|token| self.seats.iter().position(|seat| seat.opens_with(token)));
        if let Some(older) = reclaimed.and_then(|index| self.seats[index].link) {
            self.dismiss(older, Goodbye::for_good("a newer connection has taken this seat; play on there"));
        }
        let name =
            reclaimed.map_or_else(|| self.distinct(&join.name), |index| self.seats[index].name.clone());
        let mut viewer = Viewer::new(name, join, now);

        match reclaimed.or_else(|| self.add_seat(&viewer, now)) {
            Some(index) => sit(&mut viewer, link, &mut self.seats[index], now),
            None => viewer
                .mail(&ServerMessage::Welcome(Welcome { name: viewer.name.clone(), seat: None }).to_packet()),
        }
        if let Some(round) = self.phase.round_mut() {
            if let Some(contestant) = viewer.seat.and_then(|player| round.contestant_mut(player)) {
                contestant.entry.clocked = join.clocked;
                contestant.start_new_epoch();
            }
            viewer.introduce(round);
        }
        if let Some(outcome) = &self.last_outcome {
            viewer.mail(&ServerMessage::Outcome(outcome.clone()).to_packet());
        }
        self.viewers.insert(link, viewer);
        link
    }

    /// An explicit quit: the seat goes at once.
    pub(super) fn leave(&mut self, link: LinkId, now: Duration) {
        let seat = self.viewers.get(&link).and_then(|viewer| viewer.seat);
        self.dismiss(link, Goodbye::for_good("you left the room"));
        if let Some(player) = seat {
            self.remove_seat(player, now);
        }
    }

    pub(super) fn dismiss(&mut self, link: LinkId, goodbye: Goodbye) {
        self.unlink(link);
        self.goodbyes.insert(link, goodbye);
        self.ready.push_back(link);
    }

    pub(super) fn unlink(&mut self, link: LinkId) {
        if let Some(seat) = self.viewers.remove(&link).and_then(|viewer| self.seat_mut(viewer.seat?)) {
            seat.link = None;
        }
    }

    /// Closes dead links, frees expired seats, and seats those who have waited longest.
    pub(super) fn review_members(&mut self, now: Duration) {
        let lost: Vec<_> =
            self.viewers.iter().filter(|(_, each)| each.is_lost(now)).map(|(&link, _)| link).collect();
        for link in lost {
            self.dismiss(link, Goodbye::for_now("the server closed this link, which had stopped answering"));
        }

        if matches!(&self.phase, Phase::Playing(round) if round.is_attended()) {
            self.seats.iter_mut().for_each(|seat| seat.keep(now));
        }
        while let Some(seat) = self.seats.iter().find(|seat| seat.has_expired(now)) {
            self.remove_seat(seat.player, now);
        }

        let mut viewers = std::mem::take(&mut self.viewers);
        for (&link, viewer) in viewers.iter_mut().filter(|(_, viewer)| viewer.seat.is_none()) {
            if let Some(index) = self.add_seat(viewer, now) {
                sit(viewer, link, &mut self.seats[index], now);
            }
        }
        self.viewers = viewers;
    }

    pub(super) fn seat_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.player == player)
    }

    /// The new seat's index, if the viewer wants one and one is free.
    fn add_seat(&mut self, viewer: &Viewer, now: Duration) -> Option<usize> {
        let index = self.seats.len();
        if viewer.role == Role::Spectator || index >= self.options.seats.min(MAX_SEATS).into() {
            return None;
        }
        self.seats_given += 1;
        let grant = SeatGrant { player: PlayerId(self.seats_given), token: Token(self.rng.random()) };
        self.seats.push(Seat::new(grant, viewer.name.clone(), viewer.role == Role::Bot, now));
        Some(index)
    }

    fn remove_seat(&mut self, player: PlayerId, now: Duration) {
        self.seats.retain(|seat| seat.player != player);
        self.withdraw(player, now);
    }

    fn distinct(&self, wanted: &Name) -> Name {
        let folded = |name: &Name| name.as_str().to_lowercase();
        let names =
            self.seats.iter().map(|seat| &seat.name).chain(self.viewers.values().map(|viewer| &viewer.name));
        let taken: HashSet<_> = names.map(folded).collect();
        let mut name = wanted.clone();
        for number in 2.. {
            if !taken.contains(&folded(&name)) {
                break;
            }
            name = wanted.numbered(number);
        }
        name
    }
}

fn sit(viewer: &mut Viewer, link: LinkId, seat: &mut Seat, now: Duration) {
    seat.link = Some(link);
    seat.clocked = viewer.clocked;
    seat.hear(now);
    viewer.seat = Some(seat.player);
    viewer.mail(
        &ServerMessage::Welcome(Welcome { name: seat.name.clone(), seat: Some(seat.grant()) }).to_packet(),
    );
}
