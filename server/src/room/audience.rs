//! Those who watch. A large audience is visited in turn, a slice at a time, so that a player's action never
//! waits for all of it.

use std::time::Duration;

use linefeud_protocol::{Goodbye, List, Watcher};

use super::{LinkId, Room};

/// Of connections without a seat.
const LARGE: usize = 32;
/// Few enough to be written to in half a millisecond.
const SLICE: usize = 24;
/// Half the time between two of a spectator's frames.
const LAP: Duration = Duration::from_millis(50);
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Audience {
    pub(super) count: u32,
    pub(super) newest: List<Watcher, 32>,
    /// The first link of the next slice, unless a lap begins.
    next_link: Option<LinkId>,
    next_slice: Duration,
}

pub(super) fn turned_away() -> Goodbye {
    Goodbye::for_good("this room allows no spectators; join it as a player when it has a free seat")
}

impl Room {
    pub(super) fn has_large_audience(&self) -> bool {
        self.viewers.len() > self.seats.len() + LARGE
    }

    /// Whether it is time for what takes a look at every connection.
    pub(super) fn is_roll_call(&self, now: Duration) -> bool {
        !self.has_large_audience() || self.audience.next_link.is_none() && now >= self.audience.next_slice
    }

    pub(super) fn count_audience(&mut self) {
        if !self.options.allows_spectators {
            for link in self.links(|viewer| viewer.is_watching() && !viewer.is_operator) {
                self.dismiss(link, turned_away());
            }
        }
        let watchers = self.viewers.values().rev().filter(|viewer| viewer.is_watching());
        self.audience.count = watchers.clone().count() as u32;
        self.audience.newest =
            watchers.map(|viewer| Watcher { player: viewer.id, name: viewer.name.clone() }).collect();
    }

    /// Schedules the players, and the spectators whose turn it is.
    pub(super) fn schedule_all(&mut self, now: Duration) {
        if !self.has_large_audience() {
            return self.schedule(.., now);
        }
        for link in self.seats.iter().filter_map(|seat| seat.link).collect::<Vec<_>>() {
            self.schedule(link..=link, now);
        }
        if now >= self.audience.next_slice {
            let first = self.audience.next_link.unwrap_or(LinkId(0));
            self.audience.next_link = self.viewers.range(first..).nth(SLICE).map(|(&link, _)| link);
            self.schedule(first..self.audience.next_link.unwrap_or(LinkId(u64::MAX)), now);
            self.audience.next_slice =
                now + SHORTEST_PAUSE.max(LAP * SLICE as u32 / self.viewers.len() as u32);
        }
        self.uptime.wake_by(Some(self.audience.next_slice));
    }
}
