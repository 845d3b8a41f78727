//! When a board's owner is sent its core.

use std::time::Duration;

use linefeud_core::Tick;

/// A snapshot that only confirms a prediction rides on another frame once it is `RIDES_AFTER` old. After
/// `MAY_WAIT` it gets a frame of its own. Sending it sooner would cost a timer, and tell the owner nothing.
const RIDES_AFTER: Duration = Tick(12).time();
const MAY_WAIT: Duration = Tick(30).time();
/// After this many locks the owner needs the newly dealt pieces more than we need a quiet line.
const MAX_UNTOLD_LOCKS: u32 = 4;

pub(super) struct SnapshotTimer {
    pub(super) due: Option<Duration>,
    /// The piece number in the last core that they were sent.
    told_piece: u32,
}

impl SnapshotTimer {
    pub(super) fn new() -> Self {
        Self { due: Some(Duration::ZERO), told_piece: 0 }
    }

    pub(super) fn owe_at_once(&mut self) {
        self.due = Some(Duration::ZERO);
    }

    pub(super) fn owe_soon(&mut self, now: Duration) {
        self.due.get_or_insert(now + MAY_WAIT);
    }

    pub(super) fn note_piece(&mut self, piece: u32, now: Duration) {
        match piece - self.told_piece {
            0 => {}
            1..MAX_UNTOLD_LOCKS => self.owe_soon(now),
            _ => self.owe_at_once(),
        }
    }

    /// Whether a frame that is sent now carries the core.
    pub(super) fn take(&mut self, piece: u32, now: Duration) -> bool {
        let is_taken = self.due.take_if(|due| *due + RIDES_AFTER <= now + MAY_WAIT).is_some();
        if is_taken {
            self.told_piece = piece;
        }
        is_taken
    }
}
