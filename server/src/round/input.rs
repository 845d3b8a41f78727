//! The line in which one player's actions wait for their tick.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Tick};
use linefeud_protocol::{Actions, Epoch, MAX_PIECES_PER_SECOND, MAX_TRAIL};

use super::clock::Reading;
use crate::budget::Budget;

const MAX_ACTIONS_PER_SECOND: u32 = 20 * MAX_PIECES_PER_SECOND;
const MAX_WAITING: usize = 128;

/// An honest clock can be this many ticks ahead after the server itself has stood still.
const MAX_LEAD: u32 = MAX_TRAIL;

pub(super) struct Input {
    pub(super) epoch: Epoch,
    /// The sequence number of the last actions taken from the line.
    pub(super) applied: u32,
    waiting: VecDeque<(Tick, Actions)>,
    actions: Budget,
    pieces: Budget,
}

/// The actions cannot be taken, so neither can any that follow them in their epoch.
pub(super) struct Refused;

impl Input {
    pub(super) fn new(round: u32) -> Self {
        Self {
            epoch: Epoch { round, count: 0 },
            applied: 0,
            waiting: VecDeque::new(),
            actions: Budget::per_second(MAX_ACTIONS_PER_SECOND),
            pieces: Budget::per_second(MAX_PIECES_PER_SECOND),
        }
    }

    pub(super) fn push(&mut self, actions: Actions, room_tick: Tick, now: Duration) -> Result<(), Refused> {
        let expected = self.applied + self.waiting.len() as u32 + 1;
        if actions.epoch != self.epoch || actions.sequence < expected {
            return Ok(());
        }
        let stamp = actions.tick.unwrap_or(room_tick);
        let drops = actions.actions.iter().filter(|&&action| action == Action::HardDrop).count();
        let is_sound = actions.sequence == expected
            && stamp <= room_tick + MAX_LEAD
            && self.waiting.len() < MAX_WAITING
            && self.actions.spend(actions.actions.len().max(1), now)
            && self.pieces.spend(drops, now);
        if !is_sound {
            return Err(Refused);
        }
        self.waiting.push_back((stamp, actions));
        Ok(())
    }

    /// The next actions whose tick has come, with that tick.
    pub(super) fn pop(&mut self, clock: Reading) -> Option<(Tick, Actions)> {
        let due = self.waiting.pop_front_if(|(stamp, _)| clock.takes(*stamp))?;
        self.applied += 1;
        Some(due)
    }

    pub(super) fn next_stamp(&self) -> Option<Tick> {
        self.waiting.front().map(|&(stamp, _)| stamp)
    }

    /// Drops all that is waiting, and all that is still on its way.
    pub(super) fn raise_epoch(&mut self) {
        self.epoch.count = self.epoch.count.wrapping_add(1);
        self.applied = 0;
        self.waiting.clear();
    }
}
