//! Who is in a room: its seats, its viewers, its leader and its bans.
//!
//! A seat has a link exactly while the viewer of that link is seated. Each viewer has a channel in the
//! outbox, and is sent a `Welcome` whenever their place changes.

mod balance;
mod bans;
mod claims;
mod leadership;
mod member;
mod reservation;
mod seat;
mod seats;
mod viewer;
mod viewers;

use std::collections::BTreeSet;
use std::time::Duration;

use linefeud_core::Rules;
use linefeud_protocol::private::{BANNED_FROM_ROOM, Watch, distinct_name, normal_name};
use linefeud_protocol::{Goodbye, Join, Name, PlayerId, Role, ServerId, Support, Token, Welcome};
use rand::{Rng, RngExt};

use self::bans::RoomBans;
use self::claims::Claimants;
pub(super) use self::claims::{Settlement, goodbye_for_silence};
use self::leadership::Leadership;
pub(crate) use self::member::Member;
pub(crate) use self::reservation::Reservation;
pub(crate) use self::seat::Seat;
pub(crate) use self::seats::Seats;
use self::viewer::Place;
pub(crate) use self::viewer::Viewer;
pub(crate) use self::viewers::Viewers;
use super::link_id::LinkId;
use super::outbox::Outbox;
use crate::fingerprint::Fingerprint;
use crate::player::Holder;

pub(crate) struct Members {
    server: ServerId,
    seats: Seats,
    viewers: Viewers,
    claimants: Claimants,
    leadership: Leadership,
    reservation: Option<Reservation>,
    bans: RoomBans,
    /// Whether the last member to go chose to leave, and did not just drop away.
    has_last_left: bool,
    has_had_player: bool,
    last_link: LinkId,
    last_id: PlayerId,
}

/// What the room can read.
impl Members {
    pub(super) fn new(server: ServerId, is_led_only_by_operators: bool) -> Self {
        Self {
            server,
            seats: Seats::default(),
            viewers: Viewers::default(),
            claimants: Claimants::default(),
            leadership: Leadership::new(is_led_only_by_operators),
            reservation: None,
            bans: RoomBans::default(),
            has_last_left: false,
            has_had_player: false,
            last_link: LinkId::BEFORE_ALL,
            last_id: PlayerId(0),
        }
    }

    pub(super) fn seats(&self) -> &Seats {
        &self.seats
    }

    pub(super) fn seats_mut(&mut self) -> &mut Seats {
        &mut self.seats
    }

    pub(super) fn seats_mut_and_viewers(&mut self) -> (&mut Seats, &Viewers) {
        (&mut self.seats, &self.viewers)
    }

    pub(super) fn viewers(&self) -> &Viewers {
        &self.viewers
    }

    pub(super) fn leader(&self) -> Option<PlayerId> {
        self.leadership.leader()
    }

    pub(super) fn has_operator(&self) -> bool {
        self.leadership.has_operator()
    }

    pub(super) fn reservation(&self) -> Option<&Reservation> {
        self.reservation.as_ref()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seats.is_empty() && self.viewers.is_empty()
    }

    /// Whether a person is connected, or has a seat that is being kept.
    pub(super) fn has_person(&self) -> bool {
        self.seats.iter().any(|seat| !seat.holder.is_bot())
            || self.viewers.iter().any(|(_, viewer)| !viewer.is_bot)
    }

    /// Whether the room is empty because its last member chose to leave.
    pub(super) fn have_all_left(&self) -> bool {
        self.is_empty() && self.has_last_left
    }

    pub(super) fn has_had_player(&self) -> bool {
        self.has_had_player
    }

    pub(super) fn bans(&self) -> &BTreeSet<Fingerprint> {
        &self.bans.0
    }

    pub(super) fn leaders_identity(&self) -> Option<Fingerprint> {
        self.leadership.identity()
    }

    /// When time alone next changes something for a member.
    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        let for_leader = self.leadership.deadline(now).filter(|_| !self.is_empty());
        self.seats.deadline(now).into_iter().chain(for_leader).min()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Member> {
        let connected = self.viewers.iter().filter(|(_, viewer)| !viewer.is_claiming());
        let unconnected = self.seats.iter().filter(|seat| seat.link.is_none());
        connected
            .map(|(link, viewer)| Member::of_viewer(link, viewer))
            .chain(unconnected.map(Member::of_seat))
    }
}

/// How members come and go.
impl Members {
    /// Takes up the bans and the leader of a room that is being restored.
    pub(super) fn restore(&mut self, bans: BTreeSet<Fingerprint>, leader: Option<Fingerprint>) {
        self.bans = RoomBans(bans);
        self.leadership.expect(leader, Duration::ZERO);
    }

    /// Notes that a member has left by choice, which ends the room if they were the last. Someone who never said who
    /// they are may be banned, and must not lift that ban by ending the room.
    pub(super) fn note_leave(&mut self, was_identified: bool) {
        self.has_last_left = was_identified || self.bans.is_empty();
    }

    /// Lets a connection in. If its token opens a seat, it gets that or claims it.
    pub(super) fn admit(&mut self, join: &Join, outbox: &mut Outbox, now: Duration) -> LinkId {
        self.last_link = self.last_link.next();
        let link = self.last_link;
        let token = join.seat.filter(|_| join.role != Role::Spectator);
        let reclaimed = token.and_then(|token| self.seats.iter().find(|seat| seat.opens_with(token)));
        let viewer = match reclaimed {
            Some(seat) => Viewer::claiming(seat, join, now),
            None => Viewer::new(self.next_id(), self.distinct(&join.name), join, now),
        };
        let settlement =
            viewer.is_claiming().then(|| Settlement::by_seat(&viewer, &self.seats, now)).flatten();
        if viewer.is_claiming() {
            self.claimants.add(link);
        }
        if viewer.is_operator {
            self.leadership.add_operator(link, viewer.id);
        }
        self.viewers.0.insert(link, viewer);
        outbox.open(link, now);
        match settlement {
            Some(settlement) => self.settle_claim(link, settlement, outbox, now),
            None => self.welcome(link, outbox),
        }
        link
    }

    /// A claim that the state of its seat has settled.
    pub(super) fn settled_claim(&self, now: Duration) -> Option<(LinkId, Settlement)> {
        self.claimants.settled(&self.viewers, &self.seats, now)
    }

    /// Moves a seat to the link that claims it, or closes that link if the seat has gone.
    pub(super) fn settle_claim(&mut self, link: LinkId, why: Settlement, outbox: &mut Outbox, now: Duration) {
        self.claimants.remove(link);
        let Some(seat) = self.viewers.of(link).and_then(|viewer| self.seats.of(viewer.id)) else {
            return self.dismiss(link, Settlement::Void.goodbye(), outbox);
        };
        if let Some(older) = seat.link {
            self.dismiss(older, why.goodbye(), outbox);
        }
        self.link_seat(link, now);
        self.welcome(link, outbox);
    }

    /// Takes the first identity that a link gives, unless it is banned. Returns whether it was taken. A
    /// client cannot give one with its join, as it offers one only to a server that has shown its id.
    pub(super) fn identify(
        &mut self,
        link: LinkId,
        identity: Option<Token>,
        rng: &mut impl Rng,
        outbox: &mut Outbox,
    ) -> bool {
        let Some(viewer) = self.viewers.of_mut(link).filter(|viewer| !viewer.is_identified()) else {
            return false;
        };
        let is_banned = identity.is_some_and(|token| self.bans.has(token));
        if is_banned && !viewer.is_operator {
            self.dismiss(link, Goodbye::for_good(BANNED_FROM_ROOM), outbox);
            return false;
        }
        viewer.identity = Some(identity.unwrap_or_else(|| Token(rng.random())));
        viewer.fingerprint = viewer.identity.map(Fingerprint::of_identity);
        true
    }

    /// Counts the messages of a packet. Returns false if the link sends too fast.
    pub(super) fn hear(&mut self, link: LinkId, messages: usize, now: Duration) -> bool {
        self.viewers.of_mut(link).is_some_and(|viewer| viewer.hear(messages, now))
    }

    /// Counts one line of chat. Returns false if the link chats too fast.
    pub(super) fn allow_chat(&mut self, link: LinkId, now: Duration) -> bool {
        self.viewers.of_mut(link).is_some_and(|viewer| viewer.chat_budget.spend(1, now))
    }

    pub(super) fn set_support(&mut self, link: LinkId, support: Support) {
        self.viewers.of_mut(link).into_iter().for_each(|viewer| viewer.support = Some(support));
    }

    pub(super) fn set_watch(&mut self, link: LinkId, watch: Watch) {
        self.viewers.of_mut(link).into_iter().for_each(|viewer| viewer.watch = Some(watch));
    }

    pub(super) fn reserve(&mut self, reservation: Option<Reservation>) {
        self.reservation = reservation;
    }

    /// Closes a link with a goodbye. Its seat is kept.
    pub(super) fn dismiss(&mut self, link: LinkId, goodbye: Goodbye, outbox: &mut Outbox) {
        self.unlink(link);
        outbox.dismiss(link, goodbye);
    }

    /// Forgets a link whose connection is gone. Its seat is kept.
    pub(super) fn disconnect(&mut self, link: LinkId, outbox: &mut Outbox) {
        self.unlink(link);
        outbox.forget(link);
    }

    /// Keeps an identity out of the room. Returns false if the room can hold no more bans.
    pub(super) fn ban(&mut self, identity: Option<Fingerprint>) -> bool {
        self.bans.add(identity)
    }

    /// Passes the lead on if its holder is gone. Returns the heir's name if they take over from someone.
    pub(super) fn review_leader(&mut self, may_watch: bool, now: Duration) -> Option<Name> {
        if may_watch
            && self.leadership.review_watcher(self.reservation.as_ref(), &self.seats, &self.viewers, now)
        {
            return None;
        }
        self.leadership.review(&self.seats, now).map(|seat| seat.name.clone())
    }

    /// Returns the new leader's name, or `None` if that player cannot lead.
    pub(super) fn hand_over(&mut self, player: PlayerId, now: Duration) -> Option<Name> {
        let seat = self.seats.of(player)?;
        self.leadership.hand_over(seat, now).then(|| seat.name.clone())
    }

    fn unlink(&mut self, link: LinkId) {
        self.leadership.forget(link);
        self.claimants.remove(link);
        let Some(viewer) = self.viewers.0.remove(link) else { return };
        self.has_last_left = false;
        if let Some(seat) = viewer.seat().and_then(|player| self.seats.of_mut(player)) {
            seat.link = None;
        }
    }

    fn next_id(&mut self) -> PlayerId {
        self.last_id.0 = self.last_id.0.wrapping_add(1);
        self.last_id
    }

    /// The wanted name in its normal form, with a number if a member's looks like it.
    fn distinct(&self, wanted: &Name) -> Name {
        let of_viewers = self.viewers.iter().map(|(_, viewer)| &viewer.name);
        distinct_name(&normal_name(wanted), self.seats.iter().map(|seat| &seat.name).chain(of_viewers))
    }
}

/// How members take seats and give them up.
impl Members {
    /// Notes whether a viewer without a seat wants one.
    pub(super) fn set_wants_seat(&mut self, link: LinkId, wants: bool) {
        self.viewers.of_mut(link).into_iter().for_each(|viewer| viewer.wants_seat = wants);
    }

    /// Seats a viewer who asks for that, if fewer than `most` seats are taken. Returns whether it did.
    pub(super) fn offer_seat(
        &mut self,
        link: LinkId,
        most: usize,
        rng: &mut impl Rng,
        outbox: &mut Outbox,
        now: Duration,
    ) -> bool {
        let is_free = |viewer: &Viewer| match &self.reservation {
            Some(reservation) => reservation.has_seat_for(viewer.fingerprint, &self.seats, most, now),
            None => self.seats.len() < most,
        };
        let takes_it =
            |viewer: &&mut Viewer| viewer.is_watching() && viewer.asks_for_seat() && is_free(viewer);
        let Some(viewer) = self.viewers.of_mut(link).filter(takes_it) else { return false };
        let Some(holder) = viewer.holder() else { return false };
        self.seats.add(match viewer.former_seat.take() {
            Some(seat) => *seat,
            None => Seat::new(viewer.id, viewer.name.clone(), holder, Token(rng.random()), now),
        });
        self.link_seat(link, now);
        self.welcome(link, outbox);
        true
    }

    pub(super) fn add_seated_bot(&mut self, name: &Name, rng: &mut impl Rng, now: Duration) -> PlayerId {
        let (name, player) = (self.distinct(name), self.next_id());
        self.seats.add(Seat::new(player, name, Holder::SeatedBot, Token(rng.random()), now));
        player
    }

    /// Frees a seat. If its player is connected, they watch from now on.
    pub(super) fn unseat(&mut self, player: PlayerId, outbox: &mut Outbox) {
        let Some(mut seat) = self.seats.remove(player) else { return };
        self.has_last_left &= seat.holder.is_seated_bot();
        let Some(link) = seat.link.take() else { return };
        let Some(viewer) = self.viewers.of_mut(link) else { return };
        (seat.marked_ready, seat.idle_since) = (false, None);
        // Someone whom only the rules keep from playing gets a seat again when they change.
        (viewer.place, viewer.wants_seat) = (Place::Watching, viewer.is_outdated);
        viewer.former_seat = Some(Box::new(seat));
        self.welcome(link, outbox);
    }

    /// Seated bots do not keep a room alive.
    pub(super) fn unseat_abandoned_bots(&mut self) {
        if self.viewers.is_empty() && self.seats.has_only_seated_bots() {
            self.seats = Seats::default();
        }
    }

    /// Notes whether a client can play by these rules. Returns the viewer if that has changed, and they want
    /// to play.
    pub(super) fn check_rules(&mut self, link: LinkId, rules: &Rules) -> Option<&Viewer> {
        let viewer = self.viewers.of_mut(link).filter(|viewer| !viewer.is_claiming())?;
        let is_outdated = !viewer.can_play(rules);
        let has_changed = std::mem::replace(&mut viewer.is_outdated, is_outdated) != is_outdated;
        (has_changed && viewer.wants_seat).then_some(viewer)
    }

    /// Tells a client where it stands.
    pub(super) fn welcome(&self, link: LinkId, outbox: &mut Outbox) {
        let Some(viewer) = self.viewers.of(link) else { return };
        let welcome = Welcome {
            server: self.server,
            you: viewer.id,
            name: viewer.name.clone(),
            identity: viewer.identity,
            seat: viewer.player().and_then(|player| self.seats.of(player)).map(|seat| seat.token),
            wants_seat: viewer.asks_for_seat(),
        };
        outbox.send_welcome(link, welcome);
    }

    /// Joins a viewer to the seat with their id, if there is one.
    fn link_seat(&mut self, link: LinkId, now: Duration) {
        let Some(viewer) = self.viewers.of_mut(link) else { return };
        let Some(seat) = self.seats.of_mut(viewer.id) else { return };
        (seat.link, seat.identity, seat.clocked) = (Some(link), viewer.identity, viewer.clocked);
        seat.hear(now);
        (viewer.place, self.has_had_player) = (Place::Seated, true);
    }
}
