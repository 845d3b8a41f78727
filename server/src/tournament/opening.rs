//! When a tournament starts, who is entered, and how they are seeded.

use std::cmp::Reverse;
use std::time::Duration;

use linefeud_protocol::private::{MAX_COMPETITORS, Seeding};
use linefeud_protocol::{PlayerId, Token};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::record::{Entrant, TournamentRecord};
use crate::bracket::Bracket;
use crate::room::{Room, Seat};

/// Bots are always ready, so without this the next tournament would replace their podium at once.
const PODIUM_OF_BOTS: Duration = Duration::from_secs(30);
/// Latecomers can make the countdown this many times as long, as they can a round's.
const LONGEST_COUNTDOWN_TIMES: u32 = 4;

/// The countdown to a tournament, which runs while all who are seated are ready.
#[derive(Default)]
pub(super) struct Opening {
    countdown: Option<Countdown>,
    /// When the last tournament was over.
    last_end: Option<Duration>,
}

struct Countdown {
    began: Duration,
    ends: Duration,
    seats: usize,
}

impl Opening {
    pub(super) fn note_running(&mut self, now: Duration) {
        (self.countdown, self.last_end) = (None, Some(now));
    }

    /// Returns whether a tournament is to start now. It `is_ordered` if the leader has just said so.
    pub(super) fn is_due(&mut self, is_ordered: bool, room: &mut Room) -> bool {
        let (now, length, seats) = (room.now(), room.countdown(), room.seats().len());
        if is_ordered && let Some(leader) = room.leader() {
            room.set_ready(&[leader.player], true);
        }
        if !room.is_ready_to_start() {
            self.countdown = None;
            return is_ordered;
        }
        let has_only_bots = room.seats().iter().all(|seat| seat.holder.is_bot());
        let podium_ends = self.last_end.filter(|_| has_only_bots).map_or(now, |end| end + PODIUM_OF_BOTS);
        let countdown = self.countdown.get_or_insert(Countdown {
            began: now,
            ends: podium_ends.max(now + length),
            seats,
        });
        if std::mem::replace(&mut countdown.seats, seats) < seats {
            countdown.ends =
                (now + length).min(countdown.began + length * LONGEST_COUNTDOWN_TIMES).max(podium_ends);
        }
        is_ordered || now >= countdown.ends
    }

    /// What is left of the countdown.
    pub(super) fn starts_in(&self, now: Duration) -> Option<Duration> {
        self.countdown.as_ref().map(|countdown| countdown.ends.saturating_sub(now))
    }
}

/// Enters whoever is seated. Returns the tournament, and the seat of each entrant.
pub(super) fn enter(room: &Room, rng: &mut impl Rng) -> Option<(TournamentRecord, Vec<PlayerId>)> {
    let options = room.option_set();
    let mut seats: Vec<&Seat> = room.seats().iter().take(MAX_COMPETITORS).collect();
    match options.tournament.seeding {
        Seeding::Rating => seats.sort_by_key(|seat| Reverse(room.rating(seat.player))),
        Seeding::Chance => seats.shuffle(rng),
        Seeding::LeadersOrder => {}
    }
    let entrant = |seat: &&Seat| Entrant::of(seat.player, seat.name.clone(), &seat.holder, room);
    let (format, count) = (options.tournament.format?, Some(seats.len() as u8).filter(|&count| count > 1)?);
    let record = TournamentRecord {
        id: Token(rng.random()),
        referee: room.leader().and_then(|leader| Some((leader.name, leader.identity?))),
        entrants: seats.iter().map(entrant).collect(),
        bracket: Bracket::new(format, count, options.released.first_to, options.first_to_in_a_final()),
        paused: Default::default(),
        is_abandoned: false,
    };
    Some((record, seats.iter().map(|seat| seat.player).collect()))
}
