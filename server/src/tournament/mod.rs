//! Runs tournaments in a room, from above it. Like the room, this touches no socket, clock or disk.
//!
//! A result is stored before it is shown. So whenever the record changes, the organiser hands it to the shell
//! and does nothing more until the shell says that it is stored. Rounds play on meanwhile, and those that end
//! wait at their courts.

mod attendance;
mod calls;
mod notices;
mod opening;
mod proceedings;
mod record;
mod rulings;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::private::{Ruling, Schedule};
use linefeud_protocol::{ClientMessage, ServerMessage};
use rand::SeedableRng;
use rand::rngs::ChaCha12Rng;

use self::attendance::Attendance;
use self::calls::{to_the_next_second, whole_seconds};
use self::opening::Opening;
use self::proceedings::Proceedings;
pub use self::record::TournamentRecord;
use crate::room::{LinkId, Room, Viewer};

/// A disk that takes longer than this holds up no tournament.
const STORING_TIME: Duration = Duration::from_secs(5);
/// Referees have as many places again, so that nobody else can crowd their rulings out.
const MAX_WAITING_RULINGS: usize = 16;
const NOT_STORED: &str =
    "The server cannot store this tournament, so a restart would lose results. It keeps trying.";

/// After each call to the room or to this, the shell calls [`Self::follow`] and then [`Self::poll_store`].
pub struct Organiser {
    rng: ChaCha12Rng,
    opening: Opening,
    /// The running tournament, or the last one.
    proceedings: Option<Proceedings>,
    /// The record that the room has been shown.
    shown: Option<Arc<TournamentRecord>>,
    storing: Option<Storing>,
    is_disk_failing: bool,
    /// Whether the tournament is posted. The last one is taken down while the room has another format.
    is_posted: bool,
    schedule: Schedule,
    rulings: VecDeque<(LinkId, Ruling)>,
    /// The links of whoever runs the server.
    hosts: BTreeSet<LinkId>,
    /// The links of those whom the schedule names as referees.
    referees: Vec<LinkId>,
    /// A room that is disturbed before its first viewer is in takes itself for abandoned, and unseats its bots.
    has_had_viewer: bool,
    /// Whether something other than the room has changed since the last [`Self::follow`].
    has_news: bool,
}

struct Storing {
    is_handed_over: bool,
    given_up_at: Duration,
}

impl Organiser {
    /// `secret` must be random. `stored` is the room's tournament from before it stood empty.
    pub fn new(room: &mut Room, secret: [u8; 32], stored: Option<Arc<TournamentRecord>>) -> Self {
        room.accept_director();
        let proceedings = stored.clone().map(Proceedings::resume);
        room.reserve(proceedings.as_ref().and_then(Proceedings::reservation));
        Self {
            rng: ChaCha12Rng::from_seed(secret),
            opening: Opening::default(),
            proceedings,
            shown: stored,
            storing: None,
            is_disk_failing: false,
            is_posted: false,
            schedule: Schedule::default(),
            rulings: VecDeque::new(),
            hosts: BTreeSet::new(),
            referees: Vec::new(),
            has_had_viewer: false,
            has_news: true,
        }
    }

    /// Lets this link referee, as its player runs the server.
    pub fn trust(&mut self, link: LinkId) {
        self.has_news |= self.hosts.insert(link);
    }

    /// Takes the rulings in a packet that the room is given too. Returns the stem of a match's replay if the
    /// packet asks for one; it is empty if there is no such replay.
    pub fn hear(&mut self, link: LinkId, messages: &[ClientMessage]) -> Option<String> {
        let mut wanted = None;
        for message in messages {
            match *message {
                ClientMessage::Ruling(ruling) if self.has_place_for_a_ruling(link) => {
                    self.rulings.push_back((link, ruling));
                    self.has_news = true;
                }
                ClientMessage::WantMatchReplay((id, round)) => {
                    let stem = self.shown.as_ref().and_then(|record| record.replays(id).nth(round.into()));
                    wanted = Some(stem.unwrap_or_default().to_owned());
                }
                _ => {}
            }
        }
        wanted
    }

    /// Does whatever follows from what has happened.
    pub fn follow(&mut self, room: &mut Room) {
        self.has_had_viewer |= !room.viewers().is_empty();
        if self.has_had_viewer && room.take_news() | std::mem::take(&mut self.has_news) {
            self.step(room);
            while room.settle() {
                self.step(room);
            }
            room.take_news();
            room.wake_director_by(self.deadline(room.now()));
        }
    }

    /// A record to store. The shell answers with [`Self::stored`].
    pub fn poll_store(&mut self) -> Option<Arc<TournamentRecord>> {
        self.storing.as_mut().filter(|storing| !storing.is_handed_over)?.is_handed_over = true;
        Some(self.proceedings.as_ref()?.record.clone())
    }

    /// Says that a record has been stored, or that it could not be. The room has just been told the time.
    pub fn stored(&mut self, record: &Arc<TournamentRecord>, is_stored: bool, room: &mut Room) {
        let Some(proceedings) = self.proceedings.as_mut().filter(|each| Arc::ptr_eq(&each.record, record))
        else {
            return;
        };
        if !std::mem::replace(&mut self.is_disk_failing, !is_stored) && !is_stored {
            room.tell_everyone(NOT_STORED);
        }
        if self.storing.take().is_some() {
            (self.shown, self.is_posted) = (Some(record.clone()), true);
            proceedings.reveal(room);
        }
        self.has_news = true;
    }

    /// The running or last tournament, as far as it has been shown.
    pub fn record(&self) -> Option<&Arc<TournamentRecord>> {
        self.shown.as_ref()
    }

    fn step(&mut self, room: &mut Room) {
        self.proceedings.iter_mut().for_each(|proceedings| proceedings.follow_desertion(room));
        if let Some((storing, proceedings)) = self.storing.as_ref().zip(self.proceedings.as_ref()) {
            if room.now() < storing.given_up_at {
                return;
            }
            self.stored(&proceedings.record.clone(), false, room);
        }
        self.change_record(room);
        let record = self.proceedings.as_ref().map(|each| &each.record);
        if record.map(Arc::as_ptr) != self.shown.as_ref().map(Arc::as_ptr) {
            self.storing = Some(Storing { is_handed_over: false, given_up_at: room.now() + STORING_TIME });
        } else {
            self.run(room);
        }
        room.reserve(self.proceedings.as_ref().and_then(Proceedings::reservation));
    }

    /// Takes in results and rulings, or starts a tournament.
    fn change_record(&mut self, room: &mut Room) {
        let has_format = room.option_set().tournament.format.is_some();
        match &mut self.proceedings {
            Some(proceedings) if has_format => proceedings.take_results(room),
            // A permanent room's format can change between two runs of the server.
            Some(proceedings) => proceedings.abandon(),
            None => {}
        }
        while let Some((link, ruling)) = self.rulings.pop_front() {
            let referee = room
                .viewers()
                .of(link)
                .filter(|viewer| self.is_referee(link, viewer))
                .map(|viewer| viewer.name.clone());
            match (self.proceedings.as_mut().filter(|_| has_format), referee) {
                (Some(proceedings), Some(referee)) => proceedings.rule((link, &referee), ruling, room),
                (Some(_), None) => room.tell(link, "Only the referee can do that."),
                (None, _) => room.tell(link, "This room has no tournament."),
            }
        }
        let is_ordered = room.take_start_order();
        if self.proceedings.as_ref().is_some_and(Proceedings::is_under_way) || room.is_reserved() {
            self.opening.note_running(room.now());
        } else if !has_format {
            self.opening = Opening::default();
        } else if self.opening.is_due(is_ordered, room)
            && let Some((record, seats)) = opening::enter(room, &mut self.rng)
        {
            self.proceedings = Some(Proceedings::start(record, Attendance::of(seats), room));
        }
    }

    fn run(&mut self, room: &mut Room) {
        let has_format = room.option_set().tournament.format.is_some();
        let starts_in = self.opening.starts_in(room.now()).map(|left| whole_seconds(left) as u8);
        let mut schedule = Schedule { starts_in, ..Schedule::default() };
        self.hosts.retain(|&link| room.viewers().of(link).is_some());
        if self.proceedings.is_some() && has_format {
            let referees = room.viewers().iter().filter(|&(link, viewer)| self.is_referee(link, viewer));
            let (links, ids): (_, Vec<_>) = referees.map(|(link, viewer)| (link, viewer.id)).unzip();
            (self.referees, schedule.referees) = (links, ids.into_iter().collect());
        }
        if let Some(proceedings) = self.proceedings.as_mut().filter(|_| has_format) {
            if !std::mem::replace(&mut self.is_posted, true) {
                proceedings.reveal(room);
            }
            proceedings.run(&mut schedule, room);
        } else if std::mem::take(&mut self.is_posted) {
            room.post(ServerMessage::Tournament(None));
        }
        if schedule != self.schedule {
            room.post(ServerMessage::Schedule(schedule.clone()));
            self.schedule = schedule;
        }
    }

    fn has_place_for_a_ruling(&self, link: LinkId) -> bool {
        self.rulings.len() < MAX_WAITING_RULINGS * if self.referees.contains(&link) { 2 } else { 1 }
    }

    fn is_referee(&self, link: LinkId, viewer: &Viewer) -> bool {
        let appointed = self.proceedings.as_ref().and_then(|each| each.record.referee.as_ref());
        let is_appointed = appointed.is_some_and(|&(_, identity)| viewer.fingerprint == Some(identity));
        !viewer.is_claiming() && (is_appointed || viewer.is_operator || self.hosts.contains(&link))
    }

    fn deadline(&self, now: Duration) -> Option<Duration> {
        if let Some(storing) = &self.storing {
            return Some(storing.given_up_at);
        }
        let countdown = self.opening.starts_in(now).map(|left| now + to_the_next_second(left));
        countdown
            .into_iter()
            .chain(self.proceedings.as_ref().and_then(Proceedings::deadline))
            .filter(|&time| time > now)
            .min()
    }
}
