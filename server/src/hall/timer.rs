//! A room's timer. One task waits for it, and any task or thread can move it without waking that one.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

/// Tokio has no timer that never fires.
const WITHOUT_A_DEADLINE: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub(super) struct Timer {
    sleep: Pin<Box<Sleep>>,
    /// The room's deadline, while `sleep` is set to it.
    set_to: Option<Option<Duration>>,
}

impl Timer {
    pub(super) fn new() -> Self {
        Self { sleep: Box::pin(sleep(WITHOUT_A_DEADLINE)), set_to: None }
    }

    /// `now` reads the clock that the deadline goes by.
    pub(super) fn set(&mut self, deadline: Option<Duration>, now: impl FnOnce() -> Duration) {
        if self.set_to.replace(deadline) != Some(deadline) {
            let wait = deadline.map_or(WITHOUT_A_DEADLINE, |deadline| deadline.saturating_sub(now()));
            self.sleep.as_mut().reset(Instant::now() + wait);
        }
    }

    pub(super) fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        ready!(self.sleep.as_mut().poll(context));
        self.set_to = None;
        Poll::Ready(())
    }
}
