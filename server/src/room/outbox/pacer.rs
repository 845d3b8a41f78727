//! Fits one viewer's frames to their link. Whatever is written past what the link can carry waits in
//! kernel buffers, and shows the viewer the past.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::Tick;

/// Views stop while a frame is unacknowledged for the link's round trip and this much more, or for the
/// shortest window if that is longer.
const WINDOW_MARGIN: Duration = Duration::from_millis(500);
const SHORTEST_WINDOW: Duration = Duration::from_secs(1);
/// A round trip of 3 s is measured as up to this much, as an acknowledgement waits for the next heartbeat.
const LONGEST_ROUND_TRIP: Duration = Duration::from_millis(3500);
/// A longer window is not filled with more frames: the views are spread out by this part of the extra time.
const SPREAD_DIVISOR: u32 = 25;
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
    unacknowledged: VecDeque<SentFrame>,
    /// The number of the last frame with views, until it has been acknowledged.
    unacknowledged_views: Option<u32>,
    best_round_trip: Option<Duration>,
    is_congested: bool,
    /// The least time between views that this link has shown it needs, and when that last grew.
    backoff: Duration,
    backed_off: Duration,
}

struct SentFrame {
    number: u32,
    sent: Duration,
    /// Whether it had no views and none were ahead of it, so that its round trip is the link's own.
    is_probe: bool,
}

impl Pacer {
    /// Numbers a frame that is sent now.
    pub(super) fn send(&mut self, has_views: bool, now: Duration) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.last_frame = now;
        if has_views {
            (self.last_views, self.unacknowledged_views) = (Some(now), Some(self.last_number));
        }
        if self.unacknowledged.len() < MAX_TRACKED {
            let is_probe = self.unacknowledged_views.is_none();
            self.unacknowledged.push_back(SentFrame { number: self.last_number, sent: now, is_probe });
        }
        self.last_number
    }

    pub(super) fn acknowledge(&mut self, seen: u32, now: Duration) {
        self.unacknowledged_views.take_if(|number| *number <= seen);
        while let Some(frame) = self.unacknowledged.pop_front_if(|frame| frame.number <= seen) {
            let round_trip = LONGEST_ROUND_TRIP.min(now - frame.sent);
            // A slow probe shows that the link itself has become longer, and not that our frames queue on it.
            let best =
                self.best_round_trip.filter(|&best| !(frame.is_probe && round_trip > best + MAX_QUEUEING));
            self.best_round_trip = Some(best.map_or(round_trip, |best| best.min(round_trip)));
        }
        self.is_congested = self.is_queueing(now);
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
        self.oldest_age(now) < self.window()
    }

    /// Whether the viewer has yet to acknowledge a frame.
    pub(super) fn is_new(&self) -> bool {
        self.best_round_trip.is_none()
    }

    /// When views may next be sent, or `None` until the viewer has caught up.
    pub(super) fn next_views(&self, interval: Duration, now: Duration) -> Option<Duration> {
        let spread = (self.window() - SHORTEST_WINDOW) / SPREAD_DIVISOR;
        let time =
            self.last_views.map_or(Duration::ZERO, |last| last + interval.max(self.backoff).max(spread));
        // A link that has lately been too slow is judged between its acknowledgements too.
        let is_congested = self.is_congested || self.backoff >= MIN_BACKOFF && self.is_queueing(now);
        (self.is_open(now) && !is_congested).then_some(time)
    }

    fn is_queueing(&self, now: Duration) -> bool {
        self.best_round_trip.is_some_and(|best| self.oldest_age(now) > best + MAX_QUEUEING)
    }

    fn window(&self) -> Duration {
        SHORTEST_WINDOW.max(self.best_round_trip.unwrap_or_default() + WINDOW_MARGIN)
    }

    fn oldest_age(&self, now: Duration) -> Duration {
        self.unacknowledged.front().map_or(Duration::ZERO, |frame| now - frame.sent)
    }
}
