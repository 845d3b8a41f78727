//! Moves through a replay: at a speed, or by jumps.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::replay::{Moment, Playback};

/// Each speed in quarters of real time, with its label.
pub const SPEEDS: [(u32, &str); 6] =
    [(1, "0.25x"), (2, "0.5x"), (4, "1x"), (8, "2x"), (16, "4x"), (32, "8x")];
const REAL_TIME: usize = 2;
/// A jump lands this long before its highlight, so that one sees it happen.
const RUN_UP_TICKS: u32 = 90;
/// How long the last boards stay before the result covers them.
const LAST_LOOK_TICKS: u32 = 60;

pub struct PlaybackControls {
    playback: Playback,
    now: Duration,
    /// The time in the replay. It is finer than a tick, and runs on a little past the end.
    position: Duration,
    speed: usize,
    is_paused: bool,
}

impl PlaybackControls {
    pub(super) fn new(playback: Playback, now: Duration) -> Self {
        Self { playback, now, position: Duration::ZERO, speed: REAL_TIME, is_paused: false }
    }

    /// Lets time pass, and returns whether that has brought the replay to its end.
    pub(super) fn advance(&mut self, now: Duration) -> bool {
        let elapsed = now - std::mem::replace(&mut self.now, now);
        if self.is_paused {
            return false;
        }
        self.position += elapsed * SPEEDS[self.speed].0 / 4;
        self.playback.seek(Tick::at(self.position));
        self.is_paused = Tick::at(self.position) >= self.playback.length() + LAST_LOOK_TICKS;
        self.is_paused
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        (!self.is_paused).then(|| self.now + Tick(1).time())
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub(super) fn now(&self) -> Duration {
        self.now
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The index of the present speed in [`SPEEDS`].
    pub fn speed(&self) -> usize {
        self.speed
    }

    pub fn is_at_end(&self) -> bool {
        self.playback.tick() == self.playback.length()
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Pauses or plays. At the end, playing starts the replay again.
    pub(crate) fn toggle(&mut self) {
        self.is_paused ^= true;
        if !self.is_paused && self.is_at_end() {
            self.seek(Tick(0));
        }
    }

    pub(crate) fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn seek(&mut self, tick: Tick) {
        self.playback.seek(tick);
        self.position = self.playback.tick().time();
    }

    pub(super) fn seek_tenths(&mut self, tenths: u32) {
        self.seek(Tick(self.playback.length().0 * tenths / 10));
    }

    /// Goes to the next or the previous moment of this kind, and pauses there.
    pub(super) fn step(&mut self, kind: Moment, is_forward: bool) {
        self.pause();
        self.seek(self.nearest(self.playback.ticks_of(kind), is_forward, 0));
    }

    /// Goes to just before the next or the previous highlight.
    pub(super) fn jump(&mut self, is_forward: bool) {
        let run_ups = self.playback.ticks_of(Moment::Highlight).map(|tick| tick.back(RUN_UP_TICKS));
        // While the replay plays, going back skips the highlight that was just jumped to.
        self.seek(self.nearest(run_ups, is_forward, if self.is_paused { 0 } else { 2 * RUN_UP_TICKS }));
    }

    fn nearest(
        &self,
        mut ticks: impl DoubleEndedIterator<Item = Tick>,
        is_forward: bool,
        slack: u32,
    ) -> Tick {
        let here = self.playback.tick();
        if is_forward {
            ticks.find(|&tick| tick > here).unwrap_or(self.playback.length())
        } else {
            ticks.rfind(|&tick| tick + slack < here).unwrap_or_default()
        }
    }
}
