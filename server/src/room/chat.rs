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

/// The most held lines that wait for a round's end. At their longest they fill half of a link's mail.
const MAX_HELD_LINES: usize = 60;

pub(super) struct Chat {
    history: VecDeque<Line>,
    held: HeldLines,
    budget: Budget,
}

struct Line {
    bytes: Vec<u8>,
    is_notice: bool,
    /// Whether the line is held back from the living players of the round in which it was said.
    is_held: bool,
}

/// The lines that living players have yet to get, since the room last had no round.
#[derive(Default)]
struct HeldLines {
    /// The newest lines, and how many were said before them.
    newest: VecDeque<Vec<u8>>,
    dropped: usize,
    /// The links that miss some, each with how many were said before the first that it misses.
    links: BTreeMap<LinkId, usize>,
}

impl Default for Chat {
    fn default() -> Self {
        Self {
            history: VecDeque::new(),
            held: HeldLines::default(),
            budget: Budget::per_second(MAX_LINES_PER_SECOND),
        }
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
        let is_notice = from.is_none();
        let bytes = ServerMessage::Chat(ChatLine { from, text }).to_packet();
        outbox.broadcast(&bytes, |link| held_from.is_none_or(|living| !living.contains(&link)));
        if let Some(living) = held_from {
            self.held.keep(bytes.clone(), living);
        }
        if self.history.len() == HISTORY_LINES {
            self.history.pop_front();
        }
        self.history.push_back(Line { bytes, is_notice, is_held: held_from.is_some() });
    }

    /// Sends a new link the recent lines.
    pub(super) fn recount(&mut self, link: LinkId, is_living: bool, outbox: &mut Outbox) {
        let lines = self.history.iter().filter(|line| !(line.is_held && is_living));
        lines.for_each(|line| outbox.send_encoded(link, &line.bytes));
        self.held.links.extend((is_living && !self.held.newest.is_empty()).then_some((link, 0)));
    }

    /// Sends the held lines to the players who are out. Once the round is over, no line is held.
    pub(super) fn release(
        &mut self,
        is_living: impl Fn(LinkId) -> bool,
        is_in_round: bool,
        outbox: &mut Outbox,
    ) {
        let HeldLines { newest, dropped, links } = &mut self.held;
        for (link, first) in links.extract_if(.., |&link, _| !is_living(link)) {
            if let missed @ 1.. = dropped.saturating_sub(first) {
                tell(
                    link,
                    &format!("Held chat keeps its last {MAX_HELD_LINES} lines; you missed {missed} more."),
                    outbox,
                );
            }
            newest
                .iter()
                .skip(first.saturating_sub(*dropped))
                .for_each(|line| outbox.send_encoded(link, line));
        }
        if !is_in_round && !newest.is_empty() {
            self.held = HeldLines::default();
            self.history.iter_mut().for_each(|line| line.is_held = false);
        }
    }

    /// A round has ended, so the notices from before it would only mislead a newcomer.
    pub(super) fn forget_notices(&mut self) {
        self.history.retain(|line| !line.is_notice);
    }
}

impl HeldLines {
    fn keep(&mut self, line: Vec<u8>, living: &[LinkId]) {
        for &link in living {
            self.links.entry(link).or_insert(self.dropped + self.newest.len());
        }
        if self.newest.len() == MAX_HELD_LINES {
            self.newest.pop_front();
            self.dropped += 1;
        }
        self.newest.push_back(line);
    }
}
