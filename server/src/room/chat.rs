//! What people say in a room, and what the room tells them.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_protocol::{ChatLine, Message, Name, Sentence, ServerMessage};

use super::{LinkId, Room};
use crate::budget::Budget;

/// What a newcomer is sent. At their longest these fill half of a link's mail.
const HISTORY_LINES: usize = 30;

/// For the whole room, so that a crowd cannot overflow anyone's mail.
const MAX_LINES_PER_SECOND: u32 = 10;

pub(super) struct Chat {
    history: VecDeque<Vec<u8>>,
    budget: Budget,
}

impl Default for Chat {
    fn default() -> Self {
        Self { history: VecDeque::new(), budget: Budget::per_second(MAX_LINES_PER_SECOND) }
    }
}

impl Chat {
    /// Encoded, oldest first.
    pub(super) fn history(&self) -> impl Iterator<Item = &[u8]> {
        self.history.iter().map(Vec::as_slice)
    }
}

impl Room {
    /// A notice from the shell, for one link.
    pub(crate) fn notify(&mut self, link: LinkId, text: &str, time: Duration) {
        let now = self.wake(time);
        self.tell(link, text);
        self.schedule(link..=link, now);
    }

    pub(super) fn say(&mut self, link: LinkId, text: Sentence, now: Duration) {
        let Some(viewer) = self.viewers.get_mut(&link).filter(|_| !text.as_str().is_empty()) else { return };
        if viewer.chat_budget.spend(1, now) && self.chat.budget.spend(1, now) {
            let from = Some(viewer.name.clone());
            self.broadcast(from, text);
        } else {
            self.tell(link, &format!("Too fast; this was not sent: {text}"));
        }
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.broadcast(None, Sentence::new(text));
    }

    pub(super) fn tell(&mut self, link: LinkId, text: &str) {
        if let Some(viewer) = self.viewers.get_mut(&link) {
            viewer.mail(&ServerMessage::Chat(ChatLine { from: None, text: Sentence::new(text) }).to_packet());
        }
    }

    fn broadcast(&mut self, from: Option<Name>, text: Sentence) {
        let message = ServerMessage::Chat(ChatLine { from, text });
        self.mail_all(&message);
        if self.chat.history.len() == HISTORY_LINES {
            self.chat.history.pop_front();
        }
        self.chat.history.push_back(message.to_packet());
    }
}
