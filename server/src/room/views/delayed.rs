//! The room as it was some seconds ago, for spectators who might otherwise coach a player.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::Stage;

use super::{OVERVIEW_INTERVAL, Views};

const COPY_INTERVAL: Duration = Tick(3).time();

/// Copies of the views, oldest first. The first is the one on show.
#[derive(Default)]
pub(crate) struct DelayedViews(VecDeque<DelayedCopy>);

struct DelayedCopy {
    views: Views,
    stage: Stage,
    /// When this copy goes on show.
    due: Duration,
}

impl DelayedViews {
    /// Copies the live views if they have changed, and returns when to call it again.
    pub(crate) fn follow(
        &mut self,
        live: &Views,
        stage: Stage,
        delay: Duration,
        now: Duration,
    ) -> Option<Duration> {
        if delay.is_zero() {
            self.0 = VecDeque::new();
            return None;
        }
        // After the delay has been shortened, nothing waits for longer than the new one.
        self.0
            .iter_mut()
            .rev()
            .take_while(|each| each.due > now + delay)
            .for_each(|each| each.due = now + delay);
        let interval = if live.has_thumbnails() { OVERVIEW_INTERVAL } else { COPY_INTERVAL };
        let mut next_copy = match self.0.back() {
            Some(last) if last.views.revision() == live.revision() => None,
            Some(last) => Some((last.due + interval).saturating_sub(delay)),
            None => Some(now),
        };
        if next_copy.take_if(|time| *time <= now).is_some() {
            self.0.push_back(DelayedCopy { views: live.clone(), stage, due: now + delay });
        }
        while self.0.get(1).is_some_and(|next| next.due <= now) {
            self.0.pop_front();
        }
        next_copy.into_iter().chain(self.0.get(1).map(|next| next.due)).min()
    }

    /// `None` if the room has no delay.
    pub(crate) fn on_show(&self, now: Duration) -> Option<(&Views, Stage)> {
        self.0.front().map(|copy| (&copy.views, copy.stage.aged(now.saturating_sub(copy.due))))
    }
}
