//! A round's ticks. They stand still in a countdown and in a pause.

use std::time::Duration;

use linefeud_core::Tick;

pub(super) struct Clock {
    /// The tick at which this stretch of play starts, and when.
    from: Tick,
    starts: Duration,
    stop: Option<Tick>,
}

/// The clock at one moment.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) tick: Tick,
    /// In a pause or a countdown, the first tick at which no action is taken.
    pub(super) barrier: Option<Tick>,
}

impl Reading {
    pub(super) fn takes(self, stamp: Tick) -> bool {
        stamp <= self.tick && self.barrier.is_none_or(|barrier| stamp < barrier)
    }
}

impl Clock {
    pub(super) fn starting_at(starts: Duration) -> Self {
        Self { from: Tick(0), starts, stop: None }
    }

    pub(super) fn read(&self, now: Duration) -> Reading {
        let unstopped = self.from + Tick::at(now.saturating_sub(self.starts)).0;
        Reading {
            tick: self.stop.map_or(unstopped, |stop| stop.min(unstopped)),
            barrier: self.stop.or((now < self.starts).then_some(self.from)),
        }
    }

    /// What is left of a countdown.
    pub(super) fn starts_in(&self, now: Duration) -> Option<Duration> {
        (self.stop.is_none() && now < self.starts).then(|| self.starts - now)
    }

    /// When `tick` is under way, unless a pause comes first.
    pub(super) fn time_of(&self, tick: Tick) -> Option<Duration> {
        self.stop.is_none_or(|stop| tick < stop).then(|| self.starts + Tick(tick.since(self.from)).time())
    }

    /// Names the tick at which play stops: `lead` ahead, or where it already stands still.
    pub(super) fn stop(&mut self, lead: u32, now: Duration) -> Tick {
        let Reading { tick, barrier } = self.read(now);
        *self.stop.insert(barrier.unwrap_or(tick + lead))
    }

    pub(super) fn restart(&mut self, starts: Duration) {
        if let Some(from) = self.stop.take() {
            *self = Self { from, starts, stop: None };
        }
    }
}
