//! Turns what each platform sends into true presses, repeats and releases.
//!
//! | Platform | Sends for a held key |
//! | --- | --- |
//! | kitty's protocol | A press, repeats, a release |
//! | Windows Terminal, and the old console | A press, more presses, a release |
//! | Other terminals on Windows | A press and a release at the same instant, again and again |
//! | Other terminals on Unix | A press, again and again |

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use linefeud_client_logic::private::{Bindings, Control, Key, KeyPhase};

use super::event::{Event, KeyEvent};
use crate::input::KeyUse;

/// The times after a press at which systems begin to repeat a key.
const REPEAT_DELAYS: RangeInclusive<Duration> = Duration::from_millis(180)..=Duration::from_millis(1100);
/// The times between two repeats.
const REPEAT_GAPS: RangeInclusive<Duration> = Duration::from_millis(10)..=Duration::from_millis(100);
const MAX_HELD_KEYS: usize = 16;

/// What the keyboard is used for at the moment, and the player's keys.
pub(in crate::terminal) type Purpose<'a> = (KeyUse, &'a Bindings);

pub(super) struct Phases {
    fakes_releases: bool,
    has_releases: bool,
    /// The presses that wait for their releases, and when each came.
    held: Vec<(KeyEvent, Instant)>,
    /// The newest press or repeat. A system repeats no other key.
    last: Option<(KeyEvent, Instant)>,
    /// Whether `last` is held back, because only what follows it can show that it was the first repeat.
    is_in_doubt: bool,
    ready: VecDeque<Event>,
}

impl Phases {
    pub(super) fn new(fakes_releases: bool) -> Self {
        Self {
            fakes_releases,
            has_releases: false,
            held: Vec::new(),
            last: None,
            is_in_doubt: false,
            ready: VecDeque::new(),
        }
    }

    pub(super) fn has_releases(&self) -> bool {
        self.has_releases
    }

    /// Takes an event, and the time of the read that it came with.
    pub(super) fn push(&mut self, event: Event, now: Instant, purpose: Purpose<'_>) {
        match event {
            Event::Key(event) if event.stroke.phase == KeyPhase::Release => self.release(event, now),
            Event::Key(event) => self.press(event, now, purpose),
            other => {
                self.give_up();
                if other == Event::FocusLost {
                    self.release_all();
                }
                self.ready.push_back(other);
            }
        }
    }

    pub(super) fn pop(&mut self) -> Option<Event> {
        self.ready.pop_front()
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.last.filter(|_| self.is_in_doubt).map(|(_, at)| at + *REPEAT_GAPS.end())
    }

    /// Stops waiting for a repeat: the event in doubt was a press.
    pub(super) fn give_up(&mut self) {
        let doubted = self.last.filter(|_| std::mem::take(&mut self.is_in_doubt));
        self.ready.extend(doubted.map(|(event, _)| Event::Key(event)));
    }

    pub(super) fn release_all(&mut self) {
        self.held.clear();
    }

    fn press(&mut self, mut event: KeyEvent, now: Instant, (key_use, bindings): Purpose<'_>) {
        let is_held = self.held.iter().any(|(held, _)| held.stroke.identity() == event.stroke.identity());
        // A Unix terminal is not asked for releases while it reports text.
        let expects_release =
            (self.has_releases || event.stroke.key.is_modifier()) && key_use != KeyUse::Typing;
        if !is_held && (self.fakes_releases || expects_release) {
            self.held.drain(..self.held.len().saturating_sub(MAX_HELD_KEYS - 1));
            self.held.push((event, now));
        }
        // Where releases are made up, so is a Shift around each capital, even one that Caps Lock made.
        if self.fakes_releases && !self.has_releases && event.stroke.key.is_modifier() {
            return;
        }
        let same = self.last.filter(|(last, _)| last.stroke.identity() == event.stroke.identity());
        let gap = same.map_or(Duration::MAX, |(_, at)| now - at);
        let was_repeat = same.is_some_and(|(last, _)| last.stroke.phase == KeyPhase::Repeat);
        let goes_on =
            was_repeat && gap <= *REPEAT_GAPS.end() || self.is_in_doubt && REPEAT_GAPS.contains(&gap);
        match key_use {
            KeyUse::Typing => {
                // The keypad's digits are arrows only where there is nothing to type.
                event.stroke.key = event.stroke.text.map_or(event.stroke.key, Key::character);
                return self.pass_on(event, now, false);
            }
            // A Ctrl that plays makes no command of another key that plays.
            KeyUse::Board if self.holds_bound_ctrl(bindings, now) => {
                event.has_ctrl &= bindings.control(event.stroke).is_none()
            }
            KeyUse::Board | KeyUse::Menu => {}
        }
        // A release may have been lost, so a key that has been silent for long is pressed anew.
        if is_held && gap <= *REPEAT_DELAYS.end() || !self.has_releases && goes_on {
            (event.stroke.phase, self.is_in_doubt) = (KeyPhase::Repeat, false);
        }
        // A move must not wait, and does no harm when it is repeated.
        let may_wait = !bindings.control(event.stroke).is_some_and(Control::moves_the_piece)
            && !event.stroke.menu_key().steps();
        let is_tap = !self.has_releases && event.stroke.phase == KeyPhase::Press;
        self.pass_on(event, now, is_tap && may_wait && REPEAT_DELAYS.contains(&gap));
    }

    /// A Ctrl that is made up comes in the same read as its letter.
    fn holds_bound_ctrl(&self, bindings: &Bindings, now: Instant) -> bool {
        let real = self.held.iter().filter(|(_, at)| !self.fakes_releases || self.has_releases || *at < now);
        real.map(|(held, _)| held.stroke).any(|held| {
            matches!(held.key, Key::LeftCtrl | Key::RightCtrl) && bindings.control(held).is_some()
        })
    }

    fn pass_on(&mut self, event: KeyEvent, now: Instant, is_in_doubt: bool) {
        self.give_up();
        (self.last, self.is_in_doubt) = (Some((event, now)), is_in_doubt);
        self.ready.extend((!is_in_doubt).then_some(Event::Key(event)));
    }

    fn release(&mut self, event: KeyEvent, now: Instant) {
        let index = self.held.iter().position(|(held, _)| held.stroke.identity() == event.stroke.identity());
        let press = index.map(|index| self.held.remove(index));
        // A release that is made up comes in the same read as its press, unless the shell took that press.
        self.has_releases |= !self.fakes_releases || press.is_some_and(|(_, at)| at < now);
        if self.has_releases {
            self.give_up();
            self.ready.push_back(Event::Key(event));
        }
    }
}
