//! The recent lines of a room's chat, and which of its notices are still news.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_protocol::{ChatLine, Flow, Stage};

const MAX_LINES: usize = 200;

#[derive(Default)]
pub(super) struct ChatLog {
    lines: VecDeque<Line>,
    newest_round: Option<u32>,
    /// The number of lines so far. Each count below is what this one was at some moment.
    count: u64,
    before_this_round: u64,
    before_last_finished_round: u64,
    before_pause: u64,
}

struct Line {
    line: ChatLine,
    number: u64,
    /// When the line was heard, unless it was said before this client came.
    heard: Option<Duration>,
    is_from_server: bool,
}

impl Line {
    fn is_rooms_notice(&self) -> bool {
        self.is_from_server && self.line.from.is_none()
    }
}

impl ChatLog {
    pub(super) fn hear(&mut self, line: ChatLine, heard: Option<Duration>) {
        self.push(Line { line, number: self.count, heard, is_from_server: true });
    }

    /// Adds a line that only this client has.
    pub(super) fn note(&mut self, line: ChatLine, heard: Option<Duration>) {
        self.push(Line { line, number: self.count, heard, is_from_server: false });
    }

    /// A delay shows some viewers a round again, which ages no notice.
    pub(super) fn begin_round(&mut self, id: u32) {
        if Some(id) > self.newest_round {
            (self.newest_round, self.before_this_round) = (Some(id), self.count);
        }
    }

    pub(super) fn finish_round(&mut self) {
        self.before_last_finished_round = self.before_this_round;
    }

    /// Takes the stage from the frame that ends a packet.
    pub(super) fn follow(&mut self, stage: Stage) {
        if !matches!(stage, Stage::Round { flow: Flow::Paused { .. }, .. }) {
            self.before_pause = self.count;
        }
    }

    /// The lines from the oldest on, each with its age if that is known.
    pub(super) fn aged(
        &self,
        now: Duration,
    ) -> impl DoubleEndedIterator<Item = (&ChatLine, Option<Duration>)> {
        self.lines.iter().map(move |each| (&each.line, each.heard.map(|heard| now - heard)))
    }

    /// The lines from the oldest on, without the room's notices from before the last finished round.
    pub(super) fn current(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        let is_stale = |each: &Line| each.is_rooms_notice() && each.number < self.before_last_finished_round;
        self.lines.iter().filter(move |each| !is_stale(each)).map(|each| &each.line)
    }

    pub(super) fn pause_notice(&self) -> Option<&ChatLine> {
        let mut since_pause = self.lines.iter().rev().take_while(|each| each.number >= self.before_pause);
        since_pause.find(|each| each.line.from.is_none() && each.heard.is_some()).map(|each| &each.line)
    }

    fn push(&mut self, line: Line) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        self.count += 1;
    }
}

#[cfg(test)]
mod tests {
    use linefeud_protocol::Sentence;

    use super::*;

    #[test]
    fn a_round_that_is_shown_again_ages_no_notice() {
        let mut chat = ChatLog::default();
        for (notice, round, expected) in [("options", 1, 0), ("benched", 1, 1), ("leader", 2, 0)] {
            chat.hear(ChatLine { from: None, text: Sentence::new(notice) }, None);
            chat.begin_round(round);
            chat.finish_round();
            assert_eq!(chat.current().count(), expected, "{notice}");
        }
    }
}
