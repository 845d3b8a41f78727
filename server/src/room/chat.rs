//! What people say in a room, and what the room tells them.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_protocol::{ChatLine, Message, Name, Sentence, ServerMessage};

use super::phase::Phase;
use super::{LinkId, Room};
use crate::budget::Budget;

/// What a newcomer is sent. At their longest these fill a quarter of a link's mail.
const HISTORY_LINES: usize = 30;

/// For the whole room, so that a crowd cannot overflow anyone's mail.
const MAX_LINES_PER_SECOND: u32 = 10;

pub(super) struct Chat {
    history: VecDeque<Line>,
    /// Counts the lines so far.
    said: u64,
    budget: Budget,
}

struct Line {
    number: u64,
    bytes: Vec<u8>,
    /// From those who are still in the round in which it was said.
    is_held: bool,
}

impl Default for Chat {
    fn default() -> Self {
        Self { history: VecDeque::new(), said: 0, budget: Budget::per_second(MAX_LINES_PER_SECOND) }
    }
}

impl Room {
    /// A notice from the shell, for one link.
    pub(crate) fn notify(&mut self, link: LinkId, text: &str, time: Duration) {
        let now = self.wake(time);
        self.tell(link, text);
        self.schedule(link..=link, now);
    }

    /// A notice from the shell, for everyone.
    pub(crate) fn notify_all(&mut self, text: &str, time: Duration) {
        let now = self.wake(time);
        self.announce(text);
        self.schedule_all(now);
    }

    pub(super) fn say(&mut self, link: LinkId, text: Sentence, now: Duration) {
        let Some(viewer) = self.viewers.get_mut(&link).filter(|_| !text.as_str().is_empty()) else { return };
        if viewer.chat_budget.spend(1, now) && self.chat.budget.spend(1, now) {
            let (from, seat) = (Some(viewer.name.clone()), viewer.seat);
            let is_held = self.options.holds_chat
                && matches!(self.phase, Phase::Playing(_))
                && !self.phase.has_living(seat);
            self.broadcast(from, text, is_held);
        } else {
            self.tell(link, &format!("Too fast; this was not sent: {text}"));
        }
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.broadcast(None, Sentence::new(text), false);
    }

    pub(super) fn tell(&mut self, link: LinkId, text: &str) {
        if let Some(viewer) = self.viewers.get_mut(&link) {
            viewer.mail(&ServerMessage::Chat(ChatLine { from: None, text: Sentence::new(text) }).to_packet());
        }
    }

    /// Mails a new link the recent lines.
    pub(super) fn recount_chat(&mut self, link: LinkId) {
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        let is_living = self.phase.has_living(viewer.seat);
        for line in &self.chat.history {
            if line.is_held && is_living {
                viewer.held_since.get_or_insert(line.number);
            } else {
                viewer.mail(&line.bytes);
            }
        }
    }

    /// Mails the held lines to those who are out, or to all once the round is over.
    pub(super) fn release_chat(&mut self) {
        for seat in self.seats.iter().filter(|_| self.options.holds_chat) {
            let Some(viewer) = seat.link.and_then(|link| self.viewers.get_mut(&link)) else { continue };
            if let Some(since) = viewer.held_since.take_if(|_| !self.phase.has_living(viewer.seat)) {
                let held = self.chat.history.iter().filter(|line| line.is_held && line.number >= since);
                held.for_each(|line| viewer.mail(&line.bytes));
            }
        }
        if !matches!(self.phase, Phase::Playing(_)) {
            self.chat.history.iter_mut().for_each(|line| line.is_held = false);
        }
    }

    fn broadcast(&mut self, from: Option<Name>, text: Sentence, is_held: bool) {
        let (bytes, number) = (ServerMessage::Chat(ChatLine { from, text }).to_packet(), self.chat.said);
        for viewer in self.viewers.values_mut() {
            if is_held && self.phase.has_living(viewer.seat) {
                viewer.held_since.get_or_insert(number);
            } else {
                viewer.mail(&bytes);
            }
        }
        if self.chat.history.len() == HISTORY_LINES {
            self.chat.history.pop_front();
        }
        self.chat.history.push_back(Line { number, bytes, is_held });
        self.chat.said += 1;
    }
}
