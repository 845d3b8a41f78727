//! Turns presses, releases and time into actions. Where the terminal reports releases, it repeats held
//! keys itself; elsewhere each event is one tap.

use std::time::Duration;

use linefeud_core::{Action, HEIGHT, WIDTH};

use super::bindings::{Bindings, Control};
use super::handling::{Handling, Timing};
use super::key::{Key, KeyPhase, Keystroke};

/// Without releases, hard drops that follow each other faster than this come from a held key.
const HELD_DROP_GAP: Duration = Duration::from_millis(100);

/// A board that keys can play on.
pub trait Playfield {
    /// Returns whether any of the actions did something.
    fn play(&mut self, actions: &[Action], now: Duration) -> bool;

    /// How long ago a piece last locked without a hard drop.
    fn since_self_lock(&self) -> Option<Duration>;
}

/// A player's keys and timings, and whether releases are reported.
#[derive(Clone, Copy)]
pub struct Keyboard<'a> {
    pub bindings: &'a Bindings,
    pub handling: &'a Handling,
    pub has_releases: bool,
}

/// A press or a release of something that has its control without a binding, as on a touch screen or a gamepad.
#[derive(Clone, Copy)]
pub struct Button {
    /// This tells it from the keys and buttons that are held with it.
    pub key: Key,
    pub control: Control,
    pub is_down: bool,
}

#[derive(Default)]
pub struct Controller {
    /// The held keys, in the order in which they were pressed.
    held: Vec<Held>,
    last_drop_event: Option<Duration>,
}

struct Held {
    key: Key,
    control: Control,
    next_repeat: Duration,
}

impl Controller {
    /// Plays a keystroke on `field`. Returns false for a press of a key that does not move the piece.
    pub fn take(
        &mut self,
        stroke: Keystroke,
        Keyboard { bindings, handling, has_releases }: Keyboard<'_>,
        field: &mut dyn Playfield,
        now: Duration,
    ) -> bool {
        match bindings.control(stroke).filter(|control| control.moves_the_piece()) {
            _ if stroke.phase == KeyPhase::Release => self.release(stroke.key, handling, now),
            Some(control) if has_releases => {
                self.key((stroke.key, control, stroke.phase), handling, field, now)
            }
            Some(control) => self.tap(control, handling, field, now),
            None => return false,
        }
        true
    }

    /// Plays a button on `field`, as it would a key.
    pub fn push(&mut self, button: Button, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        if button.is_down {
            self.key((button.key, button.control, KeyPhase::Press), handling, field, now);
        } else {
            self.release(button.key, handling, now);
        }
    }

    /// Takes a key event from a terminal that reports releases.
    fn key(
        &mut self,
        (key, control, phase): (Key, Control, KeyPhase),
        handling: &Handling,
        field: &mut dyn Playfield,
        now: Duration,
    ) {
        self.repeat(handling, field, now);
        if phase != KeyPhase::Press || self.held.iter().any(|held| held.key == key) {
            return;
        }
        let wait = match control {
            Control::SoftDrop => Timing::SoftDrop,
            // Without DAS, the press itself is the first of the repeats.
            _ if handling.ms(Timing::Das) == 0 => Timing::Arr,
            _ => Timing::Das,
        };
        self.held.push(Held { key, control, next_repeat: now + handling.time(wait) });
        act_once(control, handling, field, now);
        self.repeat(handling, field, now);
    }

    fn release(&mut self, key: Key, handling: &Handling, now: Duration) {
        let leader = self.shift().map(|index| self.held[index].key);
        self.held.retain(|held| held.key != key);
        if let Some(index) = self.shift().filter(|_| leader == Some(key)) {
            // The other direction takes over with its charge, but not with the repeats that it sat out.
            let held = &mut self.held[index];
            held.next_repeat = held.next_repeat.max(now + handling.time(Timing::Arr));
        }
    }

    /// Takes a key event from a terminal that reports no releases.
    fn tap(&mut self, control: Control, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        let is_held_drop = control == Control::HardDrop
            && self.last_drop_event.replace(now).is_some_and(|last| now - last < HELD_DROP_GAP);
        if !is_held_drop {
            act_once(control, handling, field, now);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Plays the repeats that are due. Call it also whenever the board may have changed, because a key
    /// that repeats instantly acts on each new piece and each new gap.
    pub fn repeat(&mut self, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        // A slide can open a fall and the fall another slide, but each fall uses up a row.
        for _ in 0..HEIGHT {
            let mut actions = Vec::new();
            for index in self.shift().into_iter().chain(self.soft_drop()) {
                self.held[index].take_repeats(handling, now, &mut actions);
            }
            if actions.is_empty() || !field.play(&actions, now) {
                break;
            }
        }
    }

    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        let repeats =
            self.shift().into_iter().chain(self.soft_drop()).map(|index| self.held[index].next_repeat);
        repeats.filter(|&time| time > now).min()
    }

    /// The held key that moves the piece sideways: of two directions, the last one pressed wins.
    fn shift(&self) -> Option<usize> {
        self.held.iter().rposition(|held| matches!(held.control, Control::Left | Control::Right))
    }

    fn soft_drop(&self) -> Option<usize> {
        self.held.iter().rposition(|held| held.control == Control::SoftDrop)
    }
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
        if interval.is_zero() {
            actions.push(all_the_way);
        } else {
            let count = 1 + overdue.div_duration_f64(interval) as u32;
            self.next_repeat += interval * count;
            actions.extend(std::iter::repeat_n(step, most.min(count as usize)));
        }
    }
}

fn act_once(control: Control, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
    let is_guarded = || field.since_self_lock().is_some_and(|since| since < handling.time(Timing::DropGuard));
    let action = match control {
        Control::Left => Action::Left,
        Control::Right => Action::Right,
        Control::SoftDrop => Action::StepDown,
        Control::HardDrop if !is_guarded() => Action::HardDrop,
        Control::TurnClockwise => Action::TurnClockwise,
        Control::TurnAnticlockwise => Action::TurnAnticlockwise,
        Control::TurnHalf => Action::TurnHalf,
        Control::Hold => Action::Hold,
        Control::LeftWall => Action::LeftWall,
        Control::RightWall => Action::RightWall,
        Control::DropToFloor => Action::DropToFloor,
        _ => return,
    };
    field.play(&[action], now);
}

#[cfg(test)]
mod tests;
