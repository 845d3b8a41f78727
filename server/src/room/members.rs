//! Who is in a room: arriving, saying who one is, coming back and leaving.

use std::collections::HashSet;
use std::time::Duration;

use linefeud_protocol::{Goodbye, Join, Message, Name, PlayerId, Role, ServerMessage, Token, Welcome};
use rand::RngExt;

use super::phase::Phase;
use super::viewer::Viewer;
use super::{LinkId, Room};
use crate::fingerprint::Fingerprint;

impl Room {
    pub(super) fn admit(&mut self, join: &Join, now: Duration) -> LinkId {
        self.links_opened += 1;
        let link = LinkId(self.links_opened);
        let token = join.seat.filter(|_| join.role != Role::Spectator);
        let reclaimed = token.and_then(|token| self.seats.iter().position(|seat| seat.opens_with(token)));
        let viewer = match reclaimed {
            Some(index) => {
                if let Some(older) = self.seats[index].link {
                    self.dismiss(
                        older,
                        Goodbye::for_good("a newer connection has taken this seat; play on there"),
                    );
                }
                let seat = &self.seats[index];
                let mut viewer = Viewer::new(seat.player, seat.name.clone(), join, now);
                viewer.identity = seat.identity;
                viewer
            }
            None => Viewer::new(self.next_id(), self.distinct(&join.name), join, now),
        };
        self.operators.extend(viewer.is_operator.then_some(link));
        self.viewers.insert(link, viewer);
        match reclaimed {
            Some(index) => self.sit(link, index, now),
            None => self.welcome(link),
        }
        self.catch_up(link);
        link
    }

    /// Mails a new link all that it has missed.
    fn catch_up(&mut self, link: LinkId) {
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        if let Some(contestant) =
            viewer.seat.and_then(|player| self.phase.round_mut()?.contestant_mut(player))
        {
            contestant.entry.clocked = viewer.clocked;
            contestant.start_new_epoch();
        }
        viewer.mail(&ServerMessage::Tables(self.tables.clone()).to_packet());
        self.recount_chat(link);
        self.look_up(link);
    }

    /// The client could not say this sooner: it offers an identity only to a server that has shown its id.
    pub(super) fn identify(&mut self, link: LinkId, identity: Option<Token>, now: Duration) {
        let Some(viewer) = self.viewers.get_mut(&link).filter(|viewer| viewer.identity.is_none()) else {
            return;
        };
        if !viewer.is_operator
            && identity.is_some_and(|identity| self.banned.contains(&Fingerprint::of_identity(identity)))
        {
            return self.dismiss(
                link,
                Goodbye::for_good("the leader has banned you from this room; join another with --room"),
            );
        }
        viewer.identity = Some(identity.unwrap_or_else(|| Token(self.rng.random())));
        if !self.offer_seat(link, now) {
            self.welcome(link);
        }
        self.look_up(link);
    }

    /// Tells a client where it stands.
    pub(super) fn welcome(&mut self, link: LinkId) {
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        let welcome = Welcome {
            server: self.server,
            you: viewer.id,
            name: viewer.name.clone(),
            identity: viewer.identity,
            seat: self.seats.iter().find(|seat| Some(seat.player) == viewer.seat).map(|seat| seat.token),
            wants_seat: viewer.wants_seat,
        };
        viewer.mail(&ServerMessage::Welcome(welcome).to_packet());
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

    /// Closes dead links, and seats those who have waited longest.
    pub(super) fn review_links(&mut self, now: Duration) {
        for link in self.links(|viewer| viewer.is_lost(now)) {
            self.dismiss(link, Goodbye::for_now("the server closed this link, which had stopped answering"));
        }
        for link in self.links(|viewer| viewer.wants_seat && viewer.is_watching()) {
            self.offer_seat(link, now);
        }
    }

    /// Frees expired seats.
    pub(super) fn review_seats(&mut self, now: Duration) {
        if matches!(&self.phase, Phase::Playing(round) if round.is_attended()) {
            self.seats.iter_mut().for_each(|seat| seat.keep(now));
        }
        while let Some(seat) = self.seats.iter().find(|seat| seat.has_expired(now)) {
            self.remove_seat(seat.player, now);
        }
        // The server's own bots do not keep a room alive.
        if self.viewers.is_empty() && self.seats.iter().all(|seat| seat.house_bot.is_some()) {
            self.seats.clear();
        }
    }

    pub(super) fn links(&self, is_wanted: impl Fn(&Viewer) -> bool) -> Vec<LinkId> {
        self.viewers.iter().filter(|(_, viewer)| is_wanted(viewer)).map(|(&link, _)| link).collect()
    }

    pub(super) fn mail_all(&mut self, message: &ServerMessage) {
        let bytes = message.to_packet();
        self.viewers.values_mut().for_each(|viewer| viewer.mail(&bytes));
    }

    pub(super) fn next_id(&mut self) -> PlayerId {
        self.ids_given = self.ids_given.wrapping_add(1);
        PlayerId(self.ids_given)
    }

    pub(super) fn distinct(&self, wanted: &Name) -> Name {
        let names =
            self.seats.iter().map(|seat| &seat.name).chain(self.viewers.values().map(|viewer| &viewer.name));
        let taken: HashSet<_> = names.map(|name| name.as_str().to_lowercase()).collect();
        let mut name = wanted.clone();
        for number in 2.. {
            if !taken.contains(&name.as_str().to_lowercase()) {
                break;
            }
            name = wanted.numbered(number);
        }
        name
    }
}
