//! When garbage is shown to arrive.
//!
//! A log counts in its own core's ticks, and a core trails the room by its player's round trip. So the log of
//! a slow link holds garbage before the clear that sent it. The room's tick is behind no core's, and the time
//! at which garbage is due was counted from it, so a playback shows garbage from that tick on.

use linefeud_core::{Garbage, Tick};

use super::Replay;
use super::log::{Cursor, Step};

/// Garbage that the room passed on. Boards are counted in the order of the entrants.
pub(super) struct Arrival {
    pub(super) tick: Tick,
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) garbage: Garbage,
}

/// All of a round's arrivals, sorted by tick.
pub(super) fn arrivals(replay: &Replay) -> Vec<Arrival> {
    let (delay, length) = (replay.header.rules.garbage_delay.into(), replay.header.length());
    let mut arrivals = Vec::new();
    for (to, log) in (0..replay.header.round.entrants.len() as u8).zip(&replay.logs) {
        // A board's garbage keeps its order, and the last of it is there when the replay ends.
        let mut tick = Tick(0);
        for (queued, step) in Cursor::default().steps(log) {
            if let Step::Garbage { garbage, from } = step {
                tick = garbage.due.back(delay).max(queued).max(tick).min(length);
                arrivals.push(Arrival { tick, from, to, garbage });
            }
        }
    }
    arrivals.sort_by_key(|arrival| arrival.tick);
    arrivals
}
