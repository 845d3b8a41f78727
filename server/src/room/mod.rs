//! A room takes messages and the time, and gives back packets. Times are durations since any fixed
//! moment, by a clock that never goes back.
//!
//! After each call the shell sends [`Room::poll_transmit`] to every link from [`Room::poll_ready`], when
//! that link can take it, and calls [`Room::advance`] at [`Room::deadline`]. It also runs each
//! [`Room::poll_thought`] on another thread and brings its decision back, and stores what a round leaves.

mod audience;
mod bulletin;
mod chat;
mod delay;
mod delivery;
mod house_bots;
mod idlers;
mod leader;
mod lineup;
mod members;
mod messages;
mod operator;
mod options;
mod pacer;
mod phase;
mod publishing;
mod records;
mod replays;
mod seat;
mod seating;
mod uptime;
mod viewer;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use linefeud_core::Game;
use linefeud_protocol::{
    Goodbye, Join, Options, Password, PlayerId, Role, RoomName, RoomSummary, RoundInfo, ServerId, Stage,
    Tables,
};
use rand::SeedableRng;
use rand_chacha::ChaCha12Rng;
use tokio::sync::Semaphore;

use self::audience::Audience;
use self::bulletin::Bulletin;
use self::chat::Chat;
use self::delay::Editions;
pub use self::delivery::Transmit;
pub use self::house_bots::{Decision, Thought};
pub(crate) use self::operator::Member;
use self::options::MAX_SEATS;
pub use self::options::{Charter, RoomOptions};
use self::phase::Phase;
use self::publishing::Press;
pub(crate) use self::replays::FinishedRound;
use self::replays::Replays;
use self::seat::Seat;
use self::uptime::{Alarm, Uptime};
use self::viewer::Viewer;
use crate::door::Ban;
use crate::fingerprint::Fingerprint;
use crate::round::Round;
use crate::standings::Inquiry;

/// One connection to a room; later ones have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(u64);

pub struct Room {
    name: RoomName,
    founded: Duration,
    setup: RoomOptions,
    options: Options,
    server: ServerId,
    password: Option<Password>,
    /// Seeds each round, and makes tokens.
    rng: ChaCha12Rng,
    uptime: Uptime,

    seats: Vec<Seat>,
    viewers: BTreeMap<LinkId, Viewer>,
    links_opened: u64,
    ids_given: u32,
    leader: Option<PlayerId>,
    /// In the order in which they came.
    operators: Vec<LinkId>,
    /// Only an operator leads it.
    is_permanent: bool,
    /// The server is stopping, so no round is dealt.
    is_closing: bool,
    banned: BTreeSet<Fingerprint>,
    /// Ordered by an operator, for the shell to carry out.
    server_bans: Vec<Ban>,
    /// Shared by all the rooms of a server.
    bot_seats: Arc<Semaphore>,
    chat: Chat,

    phase: Phase,
    rounds_dealt: u32,
    rounds_finished: u32,
    replays: Replays,
    /// The players of a set that is under way.
    set: Option<Vec<PlayerId>>,

    /// Work for the shell to do off the room's thread.
    thoughts: VecDeque<Thought>,
    inquiries: VecDeque<Inquiry>,
    tables: Tables,

    bulletin: Bulletin,
    press: Press,
    editions: Editions,
    audience: Audience,
    ready: VecDeque<LinkId>,
    /// For links that have been dismissed and not yet told.
    goodbyes: BTreeMap<LinkId, Goodbye>,
}

impl Room {
    pub fn new(setup: RoomOptions, charter: Charter) -> Self {
        let Charter { name, founded, server, password, unlisted, secret } = charter;
        Self {
            name,
            founded,
            options: Options { seats: setup.seats.min(MAX_SEATS), unlisted, ..Options::default() },
            setup,
            server,
            password,
            rng: ChaCha12Rng::from_seed(secret),
            uptime: Uptime::default(),
            seats: Vec::new(),
            viewers: BTreeMap::new(),
            links_opened: 0,
            ids_given: 0,
            leader: None,
            operators: Vec::new(),
            is_permanent: false,
            is_closing: false,
            banned: BTreeSet::new(),
            server_bans: Vec::new(),
            bot_seats: Arc::new(Semaphore::new(MAX_SEATS.into())),
            chat: Chat::default(),
            phase: Phase::Lobby,
            rounds_dealt: 0,
            rounds_finished: 0,
            set: None,
            thoughts: VecDeque::new(),
            inquiries: VecDeque::new(),
            tables: Tables::default(),
            replays: Replays::default(),
            press: Press::default(),
            editions: Editions::default(),
            audience: Audience::default(),
            bulletin: Bulletin::default(),
            ready: VecDeque::new(),
            goodbyes: BTreeMap::new(),
        }
    }

    /// The shell has checked the passwords, and the operator's secret if there is one.
    pub fn join(&mut self, join: &Join, time: Duration) -> Result<LinkId, Goodbye> {
        if join.role == Role::Spectator && !self.options.allows_spectators && join.operator_secret.is_none() {
            return Err(audience::turned_away());
        }
        let now = self.wake(time);
        let link = self.admit(join, now);
        self.update(now);
        self.schedule(link..=link, now);
        Ok(link)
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

    pub(crate) fn summary(&self) -> RoomSummary {
        RoomSummary {
            name: self.name.clone(),
            players: self.seats.len() as u8,
            seats: self.options.seats,
            spectators: self.audience.count,
            is_playing: matches!(self.phase, Phase::Playing(_)),
            has_password: self.password.is_some(),
            names: self
                .seats
                .iter()
                .filter(|_| self.password.is_none())
                .map(|seat| seat.name.clone())
                .collect(),
        }
    }

    pub(crate) fn password(&self) -> Option<&Password> {
        self.password.as_ref()
    }

    /// As of the last call.
    pub fn stage(&self) -> Stage {
        self.phase.stage(self.uptime.now())
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn round(&self) -> Option<RoundInfo> {
        self.phase.round().map(Round::info)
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

    /// Brings everything up to `now`, and works out who must hear of it and when.
    fn update(&mut self, now: Duration) {
        self.uptime.clear_alarm();
        let is_roll_call = self.is_roll_call(now);
        self.review_seats(now);
        self.review_idlers(now);
        if is_roll_call {
            self.review_links(now);
            self.count_audience();
        }
        self.review_leader(now);
        self.run_phase(now);
        self.review_house_bots(now);
        self.release_chat();
        self.publish(now);

        self.uptime.wake_by(self.phase.deadline(now));
        self.uptime.wake_by(self.seats.iter().filter_map(|seat| seat.deadline(now)).min());
        self.schedule_all(now);
    }
}
