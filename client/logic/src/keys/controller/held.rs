//! The keys that are down, and when each repeats.

use std::time::Duration;

use linefeud_core::{Action, HEIGHT, WIDTH};

use crate::keys::{Control, Handling, Key, Timing};

/// The keys are in the order in which they were pressed.
#[derive(Default)]
pub(super) struct HeldKeys(Vec<Held>);

struct Held {
    key: Key,
    control: Control,
    next_repeat: Duration,
}

impl HeldKeys {
    /// Returns false if the key is down already.
    pub(super) fn press(&mut self, key: Key, control: Control, handling: &Handling, now: Duration) -> bool {
        let is_new = self.0.iter().all(|held| held.key != key);
        let wait =
            if control == Control::SoftDrop { handling.time(Timing::SoftDrop) } else { charge(handling) };
        self.0.extend(is_new.then_some(Held { key, control, next_repeat: now + wait }));
        is_new
    }

    pub(super) fn release(&mut self, key: Key, handling: &Handling, now: Duration) {
        let leader =
            self.shift().map(|index| &self.0[index]).filter(|held| held.key == key).map(|held| held.control);
        self.0.retain(|held| held.key != key);
        let Some((leader, index)) = leader.zip(self.shift()) else { return };
        // The other direction takes over, but not with the repeats that it sat out.
        let is_cancelled = handling.cancels() && self.0[index].control != leader;
        self.delay_shift(now + if is_cancelled { charge(handling) } else { handling.time(Timing::Arr) });
    }

    /// Keeps the held move from repeating before `until`.
    pub(super) fn delay_shift(&mut self, until: Duration) {
        if let Some(index) = self.shift() {
            self.0[index].next_repeat = self.0[index].next_repeat.max(until);
        }
    }

    pub(super) fn take_repeats(&mut self, handling: &Handling, now: Duration) -> Vec<Action> {
        let mut actions = Vec::new();
        for index in self.repeating() {
            self.0[index].take_repeats(handling, now, &mut actions);
        }
        actions
    }

    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        self.repeating().map(|index| self.0[index].next_repeat).filter(|&time| time > now).min()
    }

    /// What each key did when it was pressed.
    pub(super) fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().filter_map(|held| held.control.action())
    }

    /// The held move's step: -1 for left, and 1 for right.
    pub(super) fn direction(&self) -> Option<i8> {
        self.shift().map(|index| if self.0[index].control == Control::Left { -1 } else { 1 })
    }

    /// The key that moves the piece sideways: of two directions, the last one pressed wins.
    fn shift(&self) -> Option<usize> {
        self.0.iter().rposition(|held| matches!(held.control, Control::Left | Control::Right))
    }

    fn repeating(&self) -> impl Iterator<Item = usize> + use<> {
        self.shift().into_iter().chain(self.0.iter().rposition(|held| held.control == Control::SoftDrop))
    }
}

/// The time from a move's press to its first repeat. Without DAS, the press itself is the first of the repeats.
fn charge(handling: &Handling) -> Duration {
    handling.time(if handling.time(Timing::Das).is_zero() { Timing::Arr } else { Timing::Das })
}

impl Held {
    fn take_repeats(&mut self, handling: &Handling, now: Duration, actions: &mut Vec<Action>) {
        let Some(overdue) = now.checked_sub(self.next_repeat) else { return };
        let (timing, step, all_the_way, most) = match self.control {
            Control::Left => (Timing::Arr, Action::Left, Action::LeftWall, WIDTH),
            Control::Right => (Timing::Arr, Action::Right, Action::RightWall, WIDTH),
            _ => (Timing::SoftDrop, Action::StepDown, Action::DropToFloor, HEIGHT / 2),
        };
        let interval = handling.time(timing);
        // A repeat that crosses the board within a millisecond would only keep the processor busy.
        if interval * (most as u32) < Duration::from_millis(1) {
            actions.push(all_the_way);
        } else {
            let count = 1 + overdue.div_duration_f64(interval) as u32;
            self.next_repeat += interval * count;
            actions.extend(std::iter::repeat_n(step, most.min(count as usize)));
        }
    }
}
