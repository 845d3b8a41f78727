//! What people say in a room, and what the room tells them.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use linefeud_protocol::{ChatLine, Message, Name, Sentence, ServerMessage};

use super::link_id::LinkId;
use super::outbox::Outbox;
use crate::budget::Budget;

/// A newcomer is sent this many lines. At their longest they fill a quarter of a link's mail.
const HISTORY_LINES: usize = 30;

/// This limit is for the whole room, so that a crowd cannot overflow anyone's mail.
const MAX_LINES_PER_SECOND: u32 = 10;

pub(super) struct Chat {
    history: VecDeque<Line>,
    /// The number of lines so far.
    said: u64,
    /// For each link that misses held lines, the number of the first that it missed.
    held_since: BTreeMap<LinkId, u64>,
    budget: Budget,
}

struct Line {
    number: u64,
    bytes: Vec<u8>,
    /// Whether the line is held back from the living players of the round in which it was said.
    is_held: bool,
}

impl Default for Chat {
    fn default() -> Self {
        let budget = Budget::per_second(MAX_LINES_PER_SECOND);
        Self { history: VecDeque::new(), said: 0, held_since: BTreeMap::new(), budget }
    }
}

/// Sends one link a notice, which is not kept in the history.
pub(super) fn tell(link: LinkId, text: &str, outbox: &mut Outbox) {
    outbox.send(link, &ServerMessage::Chat(ChatLine { from: None, text: Sentence::new(text) }));
}

impl Chat {
    /// Counts one line. Returns false if the room as a whole chats too fast.
    pub(super) fn allow_line(&mut self, now: Duration) -> bool {
        self.budget.spend(1, now)
    }

    /// Sends everyone a notice.
    pub(super) fn announce(&mut self, text: &str, outbox: &mut Outbox) {
        self.say(None, Sentence::new(text), None, outbox);
    }

    /// Sends everyone a line. A held line comes with the links of the living players, who get it later.
    pub(super) fn say(
        &mut self,
        from: Option<Name>,
        text: Sentence,
        held_from: Option<&[LinkId]>,
        outbox: &mut Outbox,
    ) {
        let (bytes, number) = (ServerMessage::Chat(ChatLine { from, text }).to_packet(), self.said);
        let living = held_from.unwrap_or_default();
        outbox.broadcast(&bytes, |link| !living.contains(&link));
        for &link in living {
            self.held_since.entry(link).or_insert(number);
        }
        if self.history.len() == HISTORY_LINES {
            self.history.pop_front();
        }
        self.history.push_back(Line { number, bytes, is_held: held_from.is_some() });
        self.said += 1;
    }

    /// Sends a new link the recent lines.
    pub(super) fn recount(&mut self, link: LinkId, is_living: bool, outbox: &mut Outbox) {
        for line in &self.history {
            if line.is_held && is_living {
                self.held_since.entry(link).or_insert(line.number);
            } else {
                outbox.send_encoded(link, &line.bytes);
            }
        }
    }

    /// Sends the held lines to the players who are out. Once the round is over, no line is held.
    pub(super) fn release(
        &mut self,
        is_living: impl Fn(LinkId) -> bool,
        is_in_round: bool,
        outbox: &mut Outbox,
    ) {
        for (link, since) in self.held_since.extract_if(.., |&link, _| !is_living(link)) {
            let held = self.history.iter().filter(|line| line.is_held && line.number >= since);
            held.for_each(|line| outbox.send_encoded(link, &line.bytes));
        }
        if !is_in_round {
            self.history.iter_mut().for_each(|line| line.is_held = false);
        }
    }
}
