//! A room takes messages and the time, and gives back packets and events. Times are durations since any
//! fixed moment, by a clock that never goes back.
//!
//! After each call the shell carries out every [`Event`], and it calls [`Room::advance`] at
//! [`Room::deadline`].
//!
//! `Room` is made of parts, which keep their own fields and know nothing of it. Its methods only join them:
//! here the shell's calls, in `messages` a client's, in `orders` the leader's and the operator's, in
//! `directing` those of a tournament's organiser, and in `update` what follows from any of those and from time.

mod audience;
mod chat;
mod directing;
mod event;
mod link_id;
mod link_map;
mod members;
mod memory;
mod messages;
mod orders;
mod outbox;
mod polls;
mod publisher;
mod remembered;
mod results;
mod rounds;
mod seated_bots;
mod settings;
#[cfg(test)]
mod tests;
mod thought;
mod update;
mod uptime;
mod views;
mod visibility;

use std::time::Duration;

use linefeud_core::Game;
use linefeud_core::bot::Level;
use linefeud_protocol::private::NO_SPECTATORS;
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{
    Goodbye, Join, MAX_PLAYERS, Options, PlayerId, Role, RoomSummary, RoundInfo, Stage, Token,
};
use rand::SeedableRng;
use rand::rngs::ChaCha12Rng;

use self::audience::Audience;
use self::chat::Chat;
use self::directing::Handover;
pub(crate) use self::event::{DecidedSet, Event, FinishedRound};
pub use self::link_id::LinkId;
pub(crate) use self::link_map::LinkMap;
use self::members::Members;
pub(crate) use self::members::{Member, Reservation, Seat, Viewer};
pub(crate) use self::memory::Memory;
use self::outbox::Outbox;
pub use self::outbox::Transmit;
use self::polls::Polls;
use self::publisher::Publisher;
use self::remembered::Remembered;
use self::results::Results;
use self::rounds::Arena;
pub(crate) use self::rounds::{CourtResult, CourtState};
use self::seated_bots::SeatedBots;
pub use self::settings::Charter;
use self::settings::Settings;
pub use self::thought::{Decision, Thought};
use self::uptime::Uptime;
use self::visibility::Visibility;
use crate::fingerprint::Fingerprint;
use crate::inquiry::Answer;
use crate::options::{PermanentRoom, RoomOptions};
use crate::quota::Quota;
use crate::round::Round;

/// One room's logic, without a socket or a clock.
///
/// After each call a shell sends [`Room::poll_transmit`] to every link from [`Room::poll_ready`], when that
/// link can take it, and calls [`Room::advance`] at [`Room::deadline`]. It also runs each
/// [`Room::poll_thought`] on another thread and brings its decision back, and stores each
/// [`Room::poll_replay`].
pub struct Room {
    settings: Settings,
    uptime: Uptime,
    /// This generator seeds each round, and makes tokens.
    rng: ChaCha12Rng,
    members: Members,
    audience: Audience,
    bots: SeatedBots,
    arena: Arena,
    handover: Handover,
    results: Results,
    remembered: Remembered,
    chat: Chat,
    publisher: Publisher,
    outbox: Outbox,
    polls: Polls,
}

impl Room {
    pub fn new(setup: RoomOptions, charter: Charter) -> Self {
        Self::on_server(setup, charter, None, Quota::new(MAX_PLAYERS as u32))
    }

    /// `bot_quota` is shared by all the rooms of the server.
    pub(crate) fn on_server(
        setup: RoomOptions,
        charter: Charter,
        permanent: Option<&PermanentRoom>,
        bot_quota: Quota,
    ) -> Self {
        let mut room = Self {
            uptime: Uptime::default(),
            rng: ChaCha12Rng::from_seed(charter.secret),
            members: Members::new(charter.server, permanent.is_some()),
            settings: Settings::new(setup, charter, permanent),
            audience: Audience::default(),
            bots: SeatedBots::new(bot_quota),
            arena: Arena::default(),
            handover: Handover::default(),
            results: Results::default(),
            remembered: Remembered::default(),
            chat: Chat::default(),
            publisher: Publisher::default(),
            outbox: Outbox::default(),
            polls: Polls::default(),
        };
        let levels = permanent.iter().flat_map(|room| &room.bots).filter_map(|&level| Level::new(level));
        for level in levels.take(room.settings.seats().min(MAX_PLAYERS)) {
            room.bots.seat((level, None), None, &mut room.members, &mut room.rng, Duration::ZERO);
        }
        room
    }

    /// Gives a new room, whose time starts at zero, the memory that an [`Event::Remember`] told of.
    pub(crate) fn restore(&mut self, Memory { options, scope, bans, leader }: Memory) {
        self.settings.restore(options, scope);
        self.members.restore(bans, leader);
    }

    pub(crate) fn memory(&self) -> Memory {
        remembered::memory_of(&self.settings, &self.members)
    }

    /// Tells the room the time since 1970, in case the machine's clock has been corrected.
    pub(crate) fn set_date(&mut self, date: Duration, time: Duration) {
        self.settings.set_date(date, time);
    }

    /// The shell has checked the passwords, and the operator's secret if there is one.
    pub fn join(&mut self, join: &Join, time: Duration) -> Result<LinkId, Goodbye> {
        if join.role == Role::Spectator && !self.options().allows_spectators && join.operator_secret.is_none()
        {
            return Err(Goodbye::for_good(NO_SPECTATORS));
        }
        let now = self.wake(time);
        let link = self.members.admit(join, &mut self.outbox, now);
        self.restart_input(link);
        self.results.send_tables(link, &mut self.outbox);
        let is_living = self.arena.has_living(self.members.viewers().player_of(link));
        self.chat.recount(link, is_living, &mut self.outbox);
        self.look_up(link);
        self.update(now);
        self.schedule(link..=link, now);
        Ok(link)
    }

    /// The connection is gone. Its seat is kept for a while.
    pub fn disconnect(&mut self, link: LinkId, time: Duration) {
        let now = self.wake(time);
        self.members.disconnect(link, &mut self.outbox);
        self.update(now);
    }

    /// Says goodbye to every connection.
    pub fn close(&mut self, goodbye: &Goodbye) {
        for link in self.members.viewers().links(|_, _| true) {
            self.members.dismiss(link, goodbye.clone(), &mut self.outbox);
        }
    }

    pub fn advance(&mut self, time: Duration) {
        self.wake(time);
    }

    /// Takes the move that a [`Thought`] has found.
    pub fn decide(&mut self, decision: &Decision, time: Duration) {
        let now = self.wake(time);
        if let Some(round) = self.arena.playing_mut(decision.player) {
            self.bots.follow_decision(decision, round, now);
            self.update(now);
        }
    }

    /// Takes the answer to an [`Event::Inquire`].
    pub(crate) fn show_standings(&mut self, answer: Answer, time: Duration) {
        let now = self.wake(time);
        self.results.show(answer, &self.members, &mut self.outbox);
        self.schedule_all(now);
    }

    /// Whether this token opens a seat, and has not been shown so often that it is a flood of its own.
    pub(crate) fn accept_token(&mut self, token: Token, time: Duration) -> bool {
        self.members.seats_mut().accept_token(token, time)
    }

    pub(crate) fn poll_event(&mut self) -> Option<Event> {
        self.outbox.poll_event()
    }

    /// The link's next packet, as of now.
    pub fn poll_transmit(&mut self, link: LinkId, time: Duration) -> Option<Transmit> {
        self.wake(time);
        let frame = self.take_frame(link).map(|packet| Transmit { packet, is_last: false });
        frame.or_else(|| self.outbox.take_goodbye(link))
    }

    /// The link's next packet as of the last call, unless that is its goodbye.
    pub(crate) fn take_frame(&mut self, link: LinkId) -> Option<Vec<u8>> {
        let now = self.uptime.now();
        let viewer = self.members.viewers().of(link).filter(|_| self.outbox.is_flagged(link))?;
        let snapshot = self.arena.contestant_mut(viewer.seat()).and_then(|each| each.take_snapshot(now));
        let visibility = Visibility::new(&self.arena, &self.publisher, &self.members, &self.settings, now);
        let frame = self.outbox.take_frame(link, snapshot, |focus| visibility.sight(viewer, focus));
        self.schedule(link..=link, now);
        frame
    }

    /// A link that has something to send; players come before spectators. Each is named once until its
    /// packet has been fetched.
    pub fn poll_ready(&mut self) -> Option<LinkId> {
        self.sorted_events().ready.pop_front()
    }

    pub fn poll_thought(&mut self) -> Option<Thought> {
        self.sorted_events().thoughts.pop_front()
    }

    /// The replay of a round that has just ended.
    pub fn poll_replay(&mut self) -> Option<ReplayFile> {
        self.sorted_events().replay.take()
    }

    fn sorted_events(&mut self) -> &mut Polls {
        while let Some(event) = self.poll_event() {
            self.polls.sort(event);
        }
        &mut self.polls
    }

    /// `None` while nothing can happen without a packet.
    pub fn deadline(&self) -> Option<Duration> {
        self.uptime.deadline()
    }

    /// Whether nobody is connected and no seat is being kept.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether the room is empty because its last member chose to leave, and did not just drop away.
    pub(crate) fn have_all_left(&self) -> bool {
        self.members.have_all_left()
    }

    /// Whether anyone has taken a seat since the room was made or restored.
    pub(crate) fn has_had_player(&self) -> bool {
        self.members.has_had_player()
    }

    /// Whether someone is here to see a round or its result.
    pub(crate) fn is_busy(&self) -> bool {
        self.arena.phases().any(|phase| phase.round().is_some()) && !self.members.viewers().is_empty()
    }

    /// The stage as of the last call.
    pub fn stage(&self) -> Stage {
        self.arena.own.phase().stage(self.uptime.now())
    }

    pub fn options(&self) -> &Options {
        self.settings.options()
    }

    pub fn round(&self) -> Option<RoundInfo> {
        self.arena.own.phase().round().map(Round::info)
    }

    /// The true core of each player of the present round.
    pub fn games(&self) -> impl Iterator<Item = (PlayerId, &Game)> {
        self.arena
            .phases()
            .flat_map(|phase| phase.contestants())
            .map(|each| (each.participant.player, each.game()))
    }

    pub(crate) fn rounds_on_show(&self) -> impl Iterator<Item = (RoundInfo, Stage, Vec<&Game>)> {
        self.arena.phases().filter_map(|phase| {
            let games = phase.contestants().iter().map(|each| each.game());
            Some((phase.round()?.info(), phase.stage(self.uptime.now()), games.collect()))
        })
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = Member> {
        self.members.all()
    }

    pub(crate) fn standings_scope(&self) -> Fingerprint {
        self.settings.standings_scope()
    }

    pub(crate) fn summary(&self) -> RoomSummary {
        let (seats, has_password) = (self.members.seats(), self.settings.has_password());
        RoomSummary {
            name: self.settings.name().clone(),
            players: seats.len() as u8,
            seats: self.options().seats,
            spectators: self.audience.count(),
            is_playing: self.arena.is_playing(),
            has_password,
            names: seats.iter().filter(|_| !has_password).map(|seat| seat.name.clone()).collect(),
        }
    }
}
