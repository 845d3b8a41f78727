//! All that was done to one core, in order. Most steps take one byte: its low half says what was done, and
//! its high half holds a small number.

use linefeud_core::{Action, Game, Garbage, Kind, Tick, WIDTH};

use super::MAX_TICKS;
use crate::rows::Rows;
use crate::wire::{append, take};

/// A log of this size holds hours of the fastest play.
const MAX_LOG_BYTES: usize = 512 * 1024;

// 0 to 10 are the actions, each after a wait of up to 15 ticks.
const WAIT: u8 = 11;
const DEAL: u8 = 12;
const GARBAGE: u8 = 13;
const FORFEIT: u8 = 14;
const _: () =
    assert!(Action::ALL.len() == WAIT as usize, "a new action needs the code 15, and a new version");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    Act(Action),
    Deal(Kind),
    /// `from` is the attacker's index among the round's entrants.
    Garbage {
        garbage: Garbage,
        from: u8,
    },
    /// The player forfeits as of this tick, which may be before the core's own.
    Forfeit(Tick),
}

impl Step {
    pub(super) fn apply(self, game: &mut Game, events: &mut impl FnMut(linefeud_core::Event)) {
        match self {
            Self::Act(action) => _ = game.act(action, events),
            Self::Deal(kind) => {
                let mut kind = Some(kind);
                game.deal(|| kind.take(), events);
            }
            Self::Garbage { garbage, .. } => game.queue_garbage(garbage),
            Self::Forfeit(tick) => game.forfeit(tick),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    pub(super) bytes: Vec<u8>,
    /// The checksum of the board as it ended.
    pub(super) checksum: u32,
}

#[derive(Default)]
pub struct Recorder {
    bytes: Vec<u8>,
    tick: Tick,
}

impl Recorder {
    /// `tick` is the core's own.
    pub fn record(&mut self, tick: Tick, step: Step) {
        if self.bytes.len() > MAX_LOG_BYTES {
            return;
        }
        let mut wait = tick.since(std::mem::replace(&mut self.tick, tick));
        if wait > if matches!(step, Step::Act(_)) { 15 } else { 0 } {
            self.bytes.push(WAIT);
            append(&std::mem::take(&mut wait), &mut self.bytes);
        }
        match step {
            Step::Act(action) => self.bytes.push((wait as u8) << 4 | action as u8),
            Step::Deal(kind) => self.bytes.push((kind as u8) << 4 | DEAL),
            Step::Garbage { garbage: Garbage { lines, hole, due }, from } => {
                self.bytes.push(hole << 4 | GARBAGE);
                append(&(lines, due.since(tick), from), &mut self.bytes);
            }
            Step::Forfeit(as_of) => {
                self.bytes.push(FORFEIT);
                append(&as_of, &mut self.bytes);
            }
        }
    }

    /// `None` if the game was too long to record.
    pub fn finish(self, game: &Game) -> Option<Log> {
        (self.bytes.len() <= MAX_LOG_BYTES && game.tick() <= MAX_TICKS)
            .then(|| Log { bytes: self.bytes, checksum: checksum(game) })
    }
}

pub(super) fn checksum(game: &Game) -> u32 {
    let mut bytes = Vec::new();
    append(&(Rows::pack(&game.state().board), game.state().hold), &mut bytes);
    crc32fast::hash(&bytes)
}

/// A place in a log.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    offset: usize,
    tick: Tick,
}

impl Cursor {
    /// `None` at the end, and at anything that is no step.
    pub(super) fn next(&mut self, log: &Log) -> Option<(Tick, Step)> {
        let (mut bytes, mut tick) = (&log.bytes[self.offset..], self.tick);
        if let Some(rest) = bytes.strip_prefix(&[WAIT]) {
            bytes = rest;
            tick = tick + take(&mut bytes)?;
        }
        let byte = take::<u8>(&mut bytes)?;
        let step = match (byte & 0xf, byte >> 4) {
            (DEAL, kind) => Step::Deal(*Kind::ALL.get(usize::from(kind))?),
            (GARBAGE, hole) if usize::from(hole) < WIDTH => {
                let (lines, delay, from) = take(&mut bytes)?;
                Step::Garbage { garbage: Garbage { lines, hole, due: tick + delay }, from }
            }
            (FORFEIT, 0) => Step::Forfeit(take(&mut bytes)?),
            (action, wait) => {
                tick = tick + wait.into();
                Step::Act(*Action::ALL.get(usize::from(action))?)
            }
        };
        *self = Self { offset: log.bytes.len() - bytes.len(), tick };
        Some((tick, step))
    }

    pub(super) fn steps(mut self, log: &Log) -> impl Iterator<Item = (Tick, Step)> {
        std::iter::from_fn(move || self.next(log))
    }

    pub(super) fn is_at_end(&self, log: &Log) -> bool {
        self.offset == log.bytes.len()
    }
}
