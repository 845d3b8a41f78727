//! A disk for one tournament's record. It writes in order, takes its time, and may fail.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use linefeud_server::private::TournamentRecord;

#[derive(Default)]
pub(crate) struct Disk {
    pub(crate) delay: Duration,
    pub(crate) is_failing: bool,
    /// The writes under way, each with when it began and when it ends.
    pending: VecDeque<(Duration, Duration, Arc<TournamentRecord>)>,
    /// The JSON of each record that has been written, oldest first.
    written: Vec<String>,
    has_lost_the_last_write: bool,
}

impl Disk {
    pub(super) fn begin_write(&mut self, record: Arc<TournamentRecord>, now: Duration) {
        let ends = self.pending.back().map_or(now, |&(_, ends, _)| ends).max(now + self.delay);
        self.pending.push_back((now, ends, record));
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.pending.front().map(|&(_, ends, _)| ends)
    }

    /// A write that has ended by `now`, and whether it succeeded.
    pub(super) fn finish_write(&mut self, now: Duration) -> Option<(Arc<TournamentRecord>, bool)> {
        let (.., record) = self.pending.pop_front_if(|(_, ends, _)| *ends <= now)?;
        self.has_lost_the_last_write = self.is_failing;
        self.written.extend((!self.is_failing).then(|| record.to_json()));
        Some((record, !self.is_failing))
    }

    /// Whether it has failed, or takes this long over a write.
    pub(super) fn is_in_trouble(&self, patience: Duration) -> bool {
        self.has_lost_the_last_write || self.pending.iter().any(|&(began, ends, _)| ends - began >= patience)
    }

    /// The writes under way are lost.
    pub(super) fn lose_power(&mut self) {
        (self.pending, self.has_lost_the_last_write) = Default::default();
    }

    pub(crate) fn read(&self) -> Option<TournamentRecord> {
        self.written.last().map(|json| TournamentRecord::from_json(json).expect("a stored record is unsound"))
    }

    pub(super) fn has_ever_held(&self, text: &str) -> bool {
        self.written.iter().rev().any(|json| json.contains(text))
    }
}
