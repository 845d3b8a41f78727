//! Fits one viewer's frames to their link. Whatever is written past what the link can carry waits in
//! kernel buffers, and shows the viewer the past.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::Tick;

/// Views stop while a frame this old is unacknowledged.
const WINDOW: Duration = Duration::from_secs(1);
const MAX_TRACKED: usize = 128;

/// A frame that takes this much longer than the link's best is waiting in some buffer.
const MAX_QUEUEING: Duration = Duration::from_millis(250);
const MIN_BACKOFF: Duration = Tick(3).time();
const MAX_BACKOFF: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Pacer {
    last_number: u32,
    last_frame: Duration,
    last_views: Option<Duration>,
    unacknowledged: VecDeque<(u32, Duration)>,
    best_round_trip: Option<Duration>,
    is_congested: bool,
    /// The least time between views that this link has shown it needs, and when that last grew.
    backoff: Duration,
    backed_off: Duration,
}

impl Pacer {
    /// Numbers a frame that is sent now.
    pub(super) fn send(&mut self, has_views: bool, now: Duration) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.last_frame = now;
        if has_views {
            self.last_views = Some(now);
        }
        if self.unacknowledged.len() < MAX_TRACKED {
            self.unacknowledged.push_back((self.last_number, now));
        }
        self.last_number
    }

    pub(super) fn acknowledge(&mut self, seen: u32, now: Duration) {
        while let Some((_, sent)) = self.unacknowledged.pop_front_if(|(number, _)| *number <= seen) {
            self.best_round_trip = self.best_round_trip.into_iter().chain([now - sent]).min();
        }
        let Some(best_round_trip) = self.best_round_trip else { return };
        self.is_congested = self.oldest_age(now) > best_round_trip + MAX_QUEUEING;
        if !self.is_congested {
            self.backoff -= self.backoff / 32;
        } else if now >= self.backed_off + MAX_QUEUEING {
            // The backoff grows only once for all the acknowledgements that a stall delivers together.
            self.backoff = (self.backoff * 2).clamp(MIN_BACKOFF, MAX_BACKOFF);
            self.backed_off = now;
        }
    }

    pub(super) fn last_frame(&self) -> Duration {
        self.last_frame
    }

    pub(super) fn is_open(&self, now: Duration) -> bool {
        self.oldest_age(now) < WINDOW
    }

    /// When views may next be sent, or `None` until the viewer has caught up.
    pub(super) fn next_views(&self, interval: Duration, now: Duration) -> Option<Duration> {
        let time = self.last_views.map_or(Duration::ZERO, |last| last + interval.max(self.backoff));
        (self.is_open(now) && !self.is_congested).then_some(time)
    }

    fn oldest_age(&self, now: Duration) -> Duration {
        self.unacknowledged.front().map_or(Duration::ZERO, |&(_, sent)| now - sent)
    }
}
