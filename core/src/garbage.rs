//! Attacks that wait to rise.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::tick::Tick;

pub const MAX_QUEUED_ATTACKS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Garbage {
    pub lines: u32,
    pub hole: u8,
    pub due: Tick,
}

/// The attacks that wait to rise, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GarbageQueue(pub ArrayVec<Garbage, MAX_QUEUED_ATTACKS>);

impl GarbageQueue {
    pub fn lines(&self) -> u32 {
        total(self.0.iter())
    }

    pub fn lines_due(&self, tick: Tick) -> u32 {
        total(self.0.iter().take_while(|garbage| garbage.due <= tick))
    }

    /// In a full queue the lines join the newest attack, so that none is lost.
    pub(crate) fn push(&mut self, garbage: Garbage) {
        if self.0.try_push(garbage).is_err() {
            let newest = &mut self.0[MAX_QUEUED_ATTACKS - 1];
            newest.lines = newest.lines.saturating_add(garbage.lines);
        }
    }

    /// Removes up to `lines` of the oldest, and returns how many there were.
    pub(crate) fn remove(&mut self, lines: u32) -> u32 {
        let mut left = lines;
        self.0.retain(|garbage| {
            let taken = left.min(garbage.lines);
            left -= taken;
            garbage.lines -= taken;
            garbage.lines > 0
        });
        lines - left
    }

    pub(crate) fn next_due_hole(&self, tick: Tick) -> Option<u8> {
        self.0.first().filter(|garbage| garbage.due <= tick).map(|garbage| garbage.hole)
    }
}

fn total<'a>(attacks: impl Iterator<Item = &'a Garbage>) -> u32 {
    attacks.fold(0, |lines, garbage| lines.saturating_add(garbage.lines))
}
