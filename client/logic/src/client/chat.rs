//! The recent lines of a room's chat.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_protocol::ChatLine;

const MAX_LINES: usize = 200;

/// Each line is kept with the time at which it was heard, unless it was said before this client came.
#[derive(Default)]
pub(super) struct ChatLog(VecDeque<(ChatLine, Option<Duration>)>);

impl ChatLog {
    pub(super) fn push(&mut self, line: ChatLine, heard: Option<Duration>) {
        if self.0.len() == MAX_LINES {
            self.0.pop_front();
        }
        self.0.push_back((line, heard));
    }

    /// The lines from the oldest on, each with its age if that is known.
    pub(super) fn aged(
        &self,
        now: Duration,
    ) -> impl DoubleEndedIterator<Item = (&ChatLine, Option<Duration>)> {
        self.0.iter().map(move |(line, heard)| (line, heard.map(|heard| now - heard)))
    }
}
