//! A refilling allowance for anything that a client could do too often.

use std::time::Duration;

pub(crate) struct Budget {
    cost: Duration,
    depth: Duration,
    /// When all that has been spent will have refilled.
    full_at: Duration,
}

impl Budget {
    /// Allows `count` in each `time`, which may all come at once.
    pub(crate) fn new(count: u32, time: Duration) -> Self {
        Self { cost: time / count.max(1), depth: time, full_at: Duration::ZERO }
    }

    /// Allows two seconds' worth at once, which is the backlog that a stalled link delivers.
    pub(crate) fn per_second(rate: u32) -> Self {
        Self::new(2 * rate, Duration::from_secs(2))
    }

    pub(crate) fn covers(&self, count: usize, now: Duration) -> bool {
        self.full_at.max(now) + self.cost * count as u32 <= now + self.depth
    }

    /// Returns false, and spends nothing, if there is not that much left.
    pub(crate) fn spend(&mut self, count: usize, now: Duration) -> bool {
        let is_covered = self.covers(count, now);
        if is_covered {
            self.full_at = self.full_at.max(now) + self.cost * count as u32;
        }
        is_covered
    }

    pub(crate) fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now
    }
}
