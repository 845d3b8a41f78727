//! A refilling allowance for anything that a client could do too often.

use std::time::Duration;

/// Deep enough for the backlog that a stalled link delivers at once.
const DEPTH: Duration = Duration::from_secs(2);

pub(crate) struct Budget {
    cost: Duration,
    /// When all that has been spent will have refilled.
    full_at: Duration,
}

impl Budget {
    pub(crate) fn per_second(rate: u32) -> Self {
        Self { cost: Duration::from_secs(1) / rate, full_at: Duration::ZERO }
    }

    /// Returns false, and spends nothing, if there is not that much left.
    pub(crate) fn spend(&mut self, count: usize, now: Duration) -> bool {
        let full_at = self.full_at.max(now) + self.cost * count as u32;
        let is_covered = full_at <= now + DEPTH;
        if is_covered {
            self.full_at = full_at;
        }
        is_covered
    }
}
