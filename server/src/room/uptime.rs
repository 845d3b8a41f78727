//! The room's own time: the shell's, less the long stalls, so that no timer runs out while the server
//! itself is not there to listen.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::MAX_TRAIL;

/// A timer that is later than this has met a stall, and not just a busy machine.
const TOLERANCE: Duration = Tick(2).time();

/// A longer stall counts as this long, and pauses the round.
const LONGEST_STALL: Duration = Tick(MAX_TRAIL).time();

#[derive(Default)]
pub(super) struct Uptime {
    skipped: Duration,
    last_read: Duration,
    alarm: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alarm {
    NotYet,
    Due,
    Late,
    Overslept,
}

impl Uptime {
    pub(super) fn read(&mut self, shell_time: Duration) -> (Duration, Alarm) {
        let mut now = shell_time.saturating_sub(self.skipped).max(self.last_read);
        let alarm = match self.alarm.filter(|&alarm| alarm <= now) {
            None => Alarm::NotYet,
            Some(alarm) if now <= alarm + TOLERANCE => Alarm::Due,
            Some(_) if now <= self.last_read + LONGEST_STALL => Alarm::Late,
            Some(alarm) => {
                let stopped = alarm.max(self.last_read + LONGEST_STALL);
                self.skipped += now - stopped;
                now = stopped;
                Alarm::Overslept
            }
        };
        self.last_read = now;
        (now, alarm)
    }

    pub(super) fn now(&self) -> Duration {
        self.last_read
    }

    pub(super) fn shell_time(&self, time: Duration) -> Duration {
        time + self.skipped
    }

    pub(super) fn rings_by(&self, time: Duration) -> bool {
        self.alarm.is_some_and(|alarm| alarm <= time)
    }

    pub(super) fn clear_alarm(&mut self) {
        self.alarm = None;
    }

    /// Sets the alarm to this time, unless it is set to an earlier one.
    pub(super) fn wake_by(&mut self, time: Option<Duration>) {
        self.alarm = self.alarm.into_iter().chain(time).min();
    }

    /// The alarm, in the shell's time.
    pub(super) fn deadline(&self) -> Option<Duration> {
        self.alarm.map(|alarm| self.shell_time(alarm))
    }
}
