//! The room as it was some seconds ago, for spectators who might otherwise coach a player.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::Stage;

use super::bulletin::Bulletin;
use super::publishing::OVERVIEW_INTERVAL;

const EDITION_INTERVAL: Duration = Tick(3).time();

/// Oldest first. The first is the one on show.
#[derive(Default)]
pub(super) struct Editions(VecDeque<Edition>);

struct Edition {
    bulletin: Bulletin,
    stage: Stage,
    /// When it goes on show.
    due: Duration,
}

impl Editions {
    /// Returns when it next has work.
    pub(super) fn follow(
        &mut self,
        live: &Bulletin,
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
        let interval = if live.has_thumbnails() { OVERVIEW_INTERVAL } else { EDITION_INTERVAL };
        let mut next_copy = match self.0.back() {
            Some(last) if last.bulletin.revision() == live.revision() => None,
            Some(last) => Some((last.due + interval).saturating_sub(delay)),
            None => Some(now),
        };
        if next_copy.take_if(|time| *time <= now).is_some() {
            self.0.push_back(Edition { bulletin: live.clone(), stage, due: now + delay });
        }
        while self.0.get(1).is_some_and(|next| next.due <= now) {
            self.0.pop_front();
        }
        next_copy.into_iter().chain(self.0.get(1).map(|next| next.due)).min()
    }

    /// `None` without a delay.
    pub(super) fn on_show(&self, now: Duration) -> Option<(&Bulletin, Stage)> {
        self.0.front().map(|edition| (&edition.bulletin, edition.stage.aged(now.saturating_sub(edition.due))))
    }
}
