//! Those who watch. A large audience is visited in turn, a slice at a time, so that a player's action never
//! waits for all of it.

use std::ops::Range;
use std::time::Duration;

use linefeud_protocol::private::{OlderClients, Watch};
use linefeud_protocol::{List, Watcher};

use super::link_id::LinkId;
use super::members::{Members, Viewers};

/// An audience is large with more connections than this beyond the seats.
const LARGE: usize = 32;
/// A slice is few enough links to be written to in half a millisecond.
const SLICE: usize = 24;
/// A lap of all the slices takes half the time between two of a spectator's frames.
const LAP: Duration = Duration::from_millis(50);
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Audience {
    /// The number of spectators at the last roll call, and those of them who came last.
    count: u32,
    newest: List<Watcher, 32>,
    /// The roll call looks at everyone, so it also finds those who could not play every ruleset.
    older_clients: OlderClients,
    wants_glimpses: bool,
    /// The first link of the next slice, unless a lap begins.
    next_link: Option<LinkId>,
    next_slice: Duration,
}

pub(super) fn is_large(members: &Members) -> bool {
    members.viewers().len() > members.seats().len() + LARGE
}

impl Audience {
    pub(super) fn count(&self) -> u32 {
        self.count
    }

    pub(super) fn newest(&self) -> &List<Watcher, 32> {
        &self.newest
    }

    pub(super) fn older_clients(&self) -> &OlderClients {
        &self.older_clients
    }

    /// Whether anyone watches several courts at once.
    pub(super) fn wants_glimpses(&self) -> bool {
        self.wants_glimpses
    }

    /// Whether it is time for the work that takes a look at every connection.
    pub(super) fn is_roll_call(&self, members: &Members, now: Duration) -> bool {
        !is_large(members) || self.next_link.is_none() && now >= self.next_slice
    }

    pub(super) fn recount(&mut self, viewers: &Viewers) {
        let watchers = viewers.iter().rev().map(|(_, viewer)| viewer).filter(|viewer| viewer.is_watching());
        self.count = watchers.clone().count() as u32;
        self.newest =
            watchers.map(|viewer| Watcher { player: viewer.id, name: viewer.name.clone() }).collect();
        self.older_clients = viewers.iter().filter_map(|(_, viewer)| viewer.as_older_client()).collect();
        self.wants_glimpses = viewers.iter().any(|(_, viewer)| viewer.watch() == Watch::Several);
    }

    /// The links of a large audience whose turn it is, if it is anyone's.
    pub(super) fn take_slice(&mut self, viewers: &Viewers, now: Duration) -> Option<Range<LinkId>> {
        if now < self.next_slice {
            return None;
        }
        let first = self.next_link.unwrap_or(LinkId::BEFORE_ALL);
        self.next_link = viewers.link_after(first, SLICE);
        self.next_slice = now + SHORTEST_PAUSE.max(LAP * SLICE as u32 / viewers.len() as u32);
        Some(first..self.next_link.unwrap_or(LinkId::AFTER_ALL))
    }

    pub(super) fn next_slice(&self) -> Duration {
        self.next_slice
    }
}
