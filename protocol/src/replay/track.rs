//! One board of a replay: its core as the server played it, and the game that a viewer is shown.

use linefeud_core::private::GameExt;
use linefeud_core::{Event, Game, Tick};

use super::arrivals::Arrival;
use super::log::{Cursor, Log};

#[derive(Clone)]
pub(super) struct Track {
    pub(super) core: Game,
    pub(super) cursor: Cursor,
    /// The lines that have arrived on other boards.
    pub(super) sent: u32,
    /// Where the board stopped, which for a survivor nothing in its log says.
    played: Tick,
    /// The lines that have arrived here, and when the last of them did.
    arrived: u32,
    last_arrival: Tick,
    /// The game without its early garbage, while the core holds some.
    masked: Option<Box<Game>>,
}

impl Track {
    pub(super) fn new(core: Game, played: Tick) -> Self {
        let cursor = Cursor::default();
        Self { core, cursor, sent: 0, played, arrived: 0, last_arrival: Tick(0), masked: None }
    }

    pub(super) fn shown(&self) -> &Game {
        self.masked.as_deref().unwrap_or(&self.core)
    }

    /// The tick from which the director knows that this game is over. The room credits a knock-out to the last
    /// attacker, so that waits until all of the board's garbage has arrived.
    pub(super) fn end_is_told(&self) -> Option<Tick> {
        (self.core.is_over() && self.masked.is_none()).then(|| self.core.tick().max(self.last_arrival))
    }

    pub(super) fn receive(&mut self, arrival: &Arrival) {
        self.arrived = self.arrived.saturating_add(arrival.garbage.lines);
        self.last_arrival = arrival.tick;
    }

    /// Plays the log up to `tick`. All that arrives by then must have been received.
    pub(super) fn play_to(&mut self, tick: Tick, log: &Log, events: &mut impl FnMut(Tick, Event)) {
        let until = tick.min(self.played);
        loop {
            let mut cursor = self.cursor;
            let next = cursor.next(log).filter(|&(tick, _)| tick <= until);
            let tick = next.map_or(until, |(tick, _)| tick);
            // A lock by gravity is followed by a deal, so `tick` is at or just after it.
            let events = &mut |event| events(tick, event);
            self.core.advance_to(tick, events);
            let Some((_, step)) = next else { break };
            step.apply(&mut self.core, events);
            self.cursor = cursor;
        }
        self.masked = self.without_early_garbage().map(Box::new);
    }

    /// Early lines are the newest in the queue, and cannot have risen, as they are not due. A clear may have
    /// cancelled some, which is then shown when they arrive.
    fn without_early_garbage(&self) -> Option<Game> {
        let mut early =
            self.core.state().stats.received.checked_sub(self.arrived).filter(|&lines| lines > 0)?;
        let mut state = self.core.state().clone();
        for garbage in state.garbage.0.iter_mut().rev() {
            let lines = early.min(garbage.lines);
            garbage.lines -= lines;
            early -= lines;
        }
        state.garbage.0.retain(|garbage| garbage.lines > 0);
        state.stats.received = self.arrived;
        state.stats.cancelled = state.stats.cancelled.saturating_sub(early);
        let mut masked = Game::restore(*self.core.rules(), state).ok()?;
        masked.recall_spun_piece(&self.core);
        Some(masked)
    }
}
