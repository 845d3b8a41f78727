//! What someone who directs a room can see and do. They stand above it, as a tournament's organiser does, and
//! have the room play duels on courts. The room knows nothing of why.
//!
//! These calls happen at the time of the room's last call. What they change goes out at [`Room::settle`].

use std::time::Duration;

use linefeud_core::bot::Level;
use linefeud_protocol::private::{MatchId, OptionSet};
use linefeud_protocol::{MAX_PLAYERS, Name, PlayerId, ServerMessage, Share};

use super::event::Event;
use super::link_id::LinkId;
use super::members::{Member, Reservation, Seats, Viewers};
use super::rounds::{Court, Lineup};
use super::views::Slot;
use super::{Room, chat};
use crate::inquiry::{Inquiry, Title};
use crate::player::Holder;

/// What passes between a room and its director, besides the calls here.
#[derive(Default)]
pub(super) struct Handover {
    /// Whether the room has changed since its director last looked.
    pub(super) has_news: bool,
    /// Whether the leader has said to start.
    pub(super) is_start_ordered: bool,
    /// Whether the director has changed something since the last [`Room::settle`].
    is_unsettled: bool,
}

/// What the director can see.
impl Room {
    pub(crate) fn now(&self) -> Duration {
        self.uptime.now()
    }

    pub(crate) fn option_set(&self) -> OptionSet {
        self.settings.option_set()
    }

    pub(crate) fn countdown(&self) -> Duration {
        self.settings.setup().countdown
    }

    pub(crate) fn seats(&self) -> &Seats {
        self.members.seats()
    }

    pub(crate) fn viewers(&self) -> &Viewers {
        self.members.viewers()
    }

    pub(crate) fn leader(&self) -> Option<Member> {
        self.member(self.members.leader()?)
    }

    pub(crate) fn court(&self, id: MatchId) -> Option<&Court> {
        self.arena.courts.get(&id)
    }

    /// Whether this player is in a round that is being played.
    pub(crate) fn has_playing(&self, player: PlayerId) -> bool {
        self.arena.has_playing(player)
    }

    pub(crate) fn is_reserved(&self) -> bool {
        self.members.reservation().is_some()
    }

    pub(crate) fn has_stopped_dealing(&self) -> bool {
        self.arena.own.has_stopped_dealing()
    }

    /// Whether the room would deal a round now, if it were not directed.
    pub(crate) fn is_ready_to_start(&self) -> bool {
        let lineup = Lineup { seats: self.seats(), settings: &self.settings, now: self.now() };
        self.arena.own.next_players(lineup, || self.viewers().has_player_arriving()).is_some()
    }

    /// The level of a seated bot.
    pub(crate) fn level(&self, player: PlayerId) -> Option<Level> {
        self.bots.level(player)
    }

    /// Someone without a rated round counts as a newcomer, and a seated bot by its level.
    pub(crate) fn rating(&self, player: PlayerId) -> i32 {
        self.results.rating(player, self.level(player))
    }
}

/// What the director can do.
impl Room {
    /// From now on the room leaves the start of a tournament's format to its director.
    pub(crate) fn accept_director(&mut self) {
        self.settings.accept_director();
    }

    pub(crate) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.handover.has_news)
    }

    pub(crate) fn take_start_order(&mut self) -> bool {
        std::mem::take(&mut self.handover.is_start_ordered)
    }

    /// Updates the room after the director's changes. Returns false if there were none.
    pub(crate) fn settle(&mut self) -> bool {
        let is_unsettled = std::mem::take(&mut self.handover.is_unsettled);
        if is_unsettled {
            self.update(self.now());
        }
        is_unsettled
    }

    /// Makes the room wake by `time`, so that its director gets a turn. Each update of the room cancels this.
    pub(crate) fn wake_director_by(&mut self, time: Option<Duration>) {
        self.uptime.wake_by(time);
    }

    /// While the room is reserved, its options and its leader stay as they are.
    pub(crate) fn reserve(&mut self, reservation: Option<Reservation>) {
        if self.members.reservation() != reservation.as_ref() {
            // Whoever got ready for a match that never came has not asked for another tournament.
            if reservation.is_none() {
                self.members.seats_mut().clear_ready_marks();
            }
            self.settings.set_reserved(reservation.is_some());
            self.members.reserve(reservation);
            self.arena.own.forget_the_last_round();
            self.publisher.post_replay(None);
            self.touch();
        }
    }

    /// Opens a court, or changes who plays on it and what their score is.
    pub(crate) fn assign_court(
        &mut self,
        id: MatchId,
        players: [Option<PlayerId>; 2],
        score: [u8; 2],
        appeal: u16,
    ) {
        let mut has_changed = !self.arena.courts.contains_key(&id);
        let court = self.arena.courts.entry(id).or_default();
        has_changed |= std::mem::replace(&mut court.players, players) != players;
        court.appeal = appeal;
        for (player, wins) in players.into_iter().zip(score) {
            has_changed |= player.is_some_and(|player| self.members.seats_mut().set_set_wins(player, wins));
        }
        self.handover.is_unsettled |= has_changed;
    }

    /// Removes a court. A round that is being played on it ends without a result.
    pub(crate) fn close_court(&mut self, id: MatchId) {
        for player in self.arena.courts.remove(&id).into_iter().flat_map(|court| court.players).flatten() {
            self.members.seats_mut().set_set_wins(player, 0);
        }
        self.touch();
    }

    /// Deals a court's next round. `shares` are the handicaps of the two sides.
    pub(crate) fn deal_at(&mut self, id: MatchId, first_to: u8, shares: [Share; 2]) {
        let players = self.court(id).map_or([None; 2], |court| court.players);
        for (player, share) in players.into_iter().zip(shares) {
            player.and_then(|player| self.members.seats_mut().set_share(player, share));
        }
        let now = self.now();
        let dealt =
            self.arena.deal_at((id, first_to), self.members.seats_mut(), &self.settings, &mut self.rng, now);
        self.handover.is_unsettled |= dealt.is_some();
    }

    /// Takes the last round's boards off a court that is free.
    pub(crate) fn clear_court(&mut self, id: MatchId) {
        self.handover.is_unsettled |= self.arena.courts.get_mut(&id).is_some_and(Court::clear);
    }

    pub(crate) fn show_result(&mut self, id: MatchId) {
        let now = self.now();
        self.arena
            .courts
            .get_mut(&id)
            .into_iter()
            .for_each(|court| court.show_result(self.members.seats_mut(), now));
        self.touch();
    }

    /// Pauses a court's round in a way that its players cannot end, or lets it go on.
    pub(crate) fn hold_court(&mut self, id: MatchId, is_held: bool) {
        let (now, round) = (self.now(), self.arena.courts.get_mut(&id).and_then(Court::playing_mut));
        self.handover.is_unsettled |= round.is_some_and(|round| round.set_halted(is_held, now));
    }

    pub(crate) fn set_ready(&mut self, players: &[PlayerId], is_ready: bool) {
        self.members.seats_mut().set_ready(players, is_ready);
        self.touch();
    }

    /// Seats a bot that was there before the room was restored, unless it is there again already.
    pub(crate) fn restore_bot(&mut self, name: &Name, level: Level) {
        let is_there =
            self.seats().iter().any(|seat| seat.name == *name && matches!(seat.holder, Holder::SeatedBot));
        if !is_there
            && self.seats().len() < MAX_PLAYERS
            && let Some(permit) = self.bots.take_permit()
        {
            let now = self.now();
            self.bots.seat((level, Some(name)), Some(permit), &mut self.members, &mut self.rng, now);
            self.touch();
        }
    }

    /// Posts a `Tournament` or a `Schedule`, of which only the newest counts.
    pub(crate) fn post(&mut self, message: ServerMessage) {
        let slot =
            if matches!(message, ServerMessage::Schedule(_)) { Slot::Schedule } else { Slot::Tournament };
        self.publisher.post(slot, message);
        self.touch();
    }

    pub(crate) fn send(&mut self, link: LinkId, message: &ServerMessage) {
        self.outbox.send(link, message);
        self.touch();
    }

    pub(crate) fn tell(&mut self, link: LinkId, text: &str) {
        chat::tell(link, text, &mut self.outbox);
        self.touch();
    }

    pub(crate) fn tell_everyone(&mut self, text: &str) {
        self.announce(text);
        self.touch();
    }

    pub(crate) fn record_title(&mut self, title: Title) {
        let scope = self.settings.standings_scope();
        self.outbox.emit(Event::Inquire(Inquiry { title: Some(title), ..Inquiry::new(scope) }));
    }

    fn touch(&mut self) {
        self.handover.is_unsettled = true;
    }
}
