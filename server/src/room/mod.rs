//! A room takes packets and the time, and gives back packets. Times are durations since any fixed
//! moment, by a clock that never goes back.
//!
//! After each call the shell sends [`Room::poll_transmit`] to every link from [`Room::poll_ready`], when
//! that link can take it, and calls [`Room::advance`] at [`Room::deadline`].

mod bulletin;
mod delivery;
mod members;
mod options;
mod pacer;
mod phase;
mod seat;
mod uptime;
mod viewer;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use linefeud_core::Game;
use linefeud_protocol::{
    ClientMessage, Goodbye, Join, Lock, Message, Outcome, Password, PlayerId, RoomName, RoomSummary, Stage,
};
use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;

use self::bulletin::Bulletin;
pub use self::delivery::Transmit;
pub use self::options::{MAX_SEATS, RoomOptions};
use self::phase::Phase;
use self::seat::Seat;
use self::uptime::{Alarm, Uptime};
use self::viewer::Viewer;
use crate::door::check_password;

/// One connection to a room; later ones have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(u64);

pub struct Room {
    options: RoomOptions,
    password: Option<Password>,
    /// Seeds each round, and makes tokens.
    rng: ChaCha12Rng,
    uptime: Uptime,

    seats: Vec<Seat>,
    viewers: BTreeMap<LinkId, Viewer>,
    links_opened: u64,
    seats_given: u32,

    phase: Phase,
    rounds_started: u32,
    last_outcome: Option<Outcome>,

    bulletin: Bulletin,
    ready: VecDeque<LinkId>,
    /// For links that have been dismissed and not yet told.
    goodbyes: BTreeMap<LinkId, Goodbye>,
}

impl Room {
    /// `secret` must be random: pieces, holes and tokens all follow from it.
    pub fn new(options: RoomOptions, password: Option<Password>, secret: [u8; 32]) -> Self {
        Self {
            options,
            password,
            rng: ChaCha12Rng::from_seed(secret),
            uptime: Uptime::default(),
            seats: Vec::new(),
            viewers: BTreeMap::new(),
            links_opened: 0,
            seats_given: 0,
            phase: Phase::Lobby,
            rounds_started: 0,
            last_outcome: None,
            bulletin: Bulletin::default(),
            ready: VecDeque::new(),
            goodbyes: BTreeMap::new(),
        }
    }

    pub fn join(&mut self, join: &Join, time: Duration) -> Result<LinkId, Goodbye> {
        check_password(self.password.as_ref(), join.room_password.as_ref(), Lock::Room)?;
        let now = self.wake(time);
        let link = self.admit(join, now);
        self.update(now);
        Ok(link)
    }

    pub fn receive(&mut self, link: LinkId, packet: &[u8], time: Duration) {
        let now = self.wake(time);
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        viewer.hear(now);
        let seat = viewer.seat;
        match ClientMessage::read_all(packet) {
            Ok(messages) if viewer.budget.spend(messages.len().max(1), now) => {
                messages.into_iter().for_each(|message| self.handle(link, message, now));
            }
            Ok(_) => {
                self.dismiss(link, Goodbye::for_good("the server closed this link for sending too fast"))
            }
            Err(what) => {
                self.dismiss(link, Goodbye::for_good(&format!("the server closed this link for {what}")))
            }
        }
        if let Some(seat) = seat.and_then(|player| self.seat_mut(player)) {
            seat.hear(now);
        }
        // A spectator's heartbeat concerns nobody else, however large the audience.
        if seat.is_none() && self.viewers.contains_key(&link) {
            self.schedule(link..=link, now);
        } else {
            self.update(now);
        }
    }

    /// The connection is gone. Its seat is kept for a while.
    pub fn disconnect(&mut self, link: LinkId, time: Duration) {
        let now = self.wake(time);
        self.goodbyes.remove(&link);
        self.unlink(link);
        self.update(now);
    }

    /// Says goodbye to every connection.
    pub fn close(&mut self, goodbye: &Goodbye) {
        while let Some(&link) = self.viewers.keys().next() {
            self.dismiss(link, goodbye.clone());
        }
    }

    pub fn advance(&mut self, time: Duration) {
        self.wake(time);
    }

    /// `None` while nothing can happen without a packet.
    pub fn deadline(&self) -> Option<Duration> {
        self.uptime.deadline()
    }

    /// Whether nobody is connected and no seat is being kept.
    pub fn is_empty(&self) -> bool {
        self.seats.is_empty() && self.viewers.is_empty()
    }

    /// `None` if the room is unlisted.
    pub(crate) fn summary(&self, name: &RoomName) -> Option<RoomSummary> {
        Some(RoomSummary {
            name: name.clone(),
            players: self.seats.len() as u8,
            seats: self.options.seats,
            spectators: self.viewers.values().filter(|viewer| viewer.seat.is_none()).count() as u32,
            is_playing: matches!(self.phase, Phase::Playing(_)),
            has_password: self.password.is_some(),
            names: self
                .seats
                .iter()
                .filter(|_| self.password.is_none())
                .map(|seat| seat.name.clone())
                .collect(),
        })
    }

    /// As of the last call.
    pub fn stage(&self) -> Stage {
        self.phase.stage(self.uptime.now())
    }

    /// The true core of each player of the present round.
    pub fn games(&self) -> impl Iterator<Item = (PlayerId, &Game)> {
        self.phase.contestants().iter().map(|each| (each.entry.player, each.game()))
    }

    /// Does whatever has come due by `time`, and returns the room's own time.
    fn wake(&mut self, time: Duration) -> Duration {
        let (now, alarm) = self.uptime.read(time);
        if let (Phase::Playing(round), Alarm::Late | Alarm::Overslept) = (&mut self.phase, alarm) {
            round.hold_off_forcing(now);
            if alarm == Alarm::Overslept {
                round.suspend(now);
            }
        }
        if alarm != Alarm::NotYet {
            self.update(now);
        }
        now
    }

    fn handle(&mut self, link: LinkId, message: ClientMessage, now: Duration) {
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        if let ClientMessage::Heartbeat(heartbeat) = message {
            viewer.take_heartbeat(heartbeat, now);
        }
        match (message, viewer.seat, &mut self.phase) {
            (ClientMessage::Leave(()), _, _) => self.leave(link, now),
            (ClientMessage::Ready(ready), Some(player), _) => {
                self.seat_mut(player).into_iter().for_each(|seat| seat.marked_ready = ready);
            }
            (ClientMessage::Heartbeat(heartbeat), Some(player), Phase::Playing(round)) => {
                heartbeat.played_to.into_iter().for_each(|stamp| round.hear(player, stamp, now));
            }
            (ClientMessage::Actions(actions), Some(player), Phase::Playing(round)) => {
                round.submit(player, actions, now)
            }
            (ClientMessage::WantPause(wants), Some(player), Phase::Playing(round)) => {
                round.want_pause(player, wants, now);
            }
            _ => {}
        }
    }

    /// Brings everything up to `now`, and works out who must hear of it and when.
    fn update(&mut self, now: Duration) {
        self.review_members(now);
        self.run_phase(now);
        self.publish(now);

        self.uptime.clear_alarm();
        self.uptime.wake_by(self.phase.deadline(now));
        self.uptime.wake_by(self.seats.iter().map(|seat| seat.deadline(now)).min());
        self.schedule(.., now);
    }
}
