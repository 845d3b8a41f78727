//! One player's game. Time, actions, dealt pieces and queued garbage change it; nothing else does.

use crate::attack::split_surge;
use crate::clear::{Clear, Spin};
use crate::falling::Falling;
use crate::game_ext::GameExt;
use crate::garbage::Garbage;
use crate::movement::Action;
use crate::piece::{Kind, Piece};
use crate::rules::{Goal, MAX_PREVIEWS, Rules, rows_to_dig};
use crate::score;
use crate::state::{End, Ending, Impossible, State};
use crate::tick::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    Locked(Piece),
    /// The lock cleared lines, or was a spin.
    Cleared(Clear),
    /// The lines that are left for an opponent after cancelling. One lock can make several attacks.
    Attacked(u32),
    Ended(Ending),
}

#[derive(Clone, Debug, Eq)]
pub struct Game {
    rules: Rules,
    state: State,
    /// The piece of the last clear, which only screens need. [`State`] is released and has no place for it, so
    /// a restored game does not know it.
    pub(crate) cleared_with: Option<Kind>,
}

/// Games are equal if they play on alike.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.state == other.state
    }
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self { rules, state: State::default(), cleared_with: None }
    }

    /// Goes on from a state that may come from anywhere.
    pub fn restore(rules: Rules, state: State) -> Result<Self, Impossible> {
        state.check().map(|()| Self { rules, state, cleared_with: None })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    pub fn is_over(&self) -> bool {
        self.state.end.is_some()
    }

    /// The count of locks before the piece in play. Hold keeps it.
    pub fn piece_number(&self) -> u32 {
        self.state.stats.pieces
    }

    pub fn piece(&self) -> Option<Piece> {
        self.state.falling.map(|falling| falling.piece)
    }

    /// Where a hard drop would lock the piece.
    pub fn ghost(&self) -> Option<Piece> {
        self.piece().map(|piece| self.state.board.field().dropped(piece))
    }

    pub fn previews(&self) -> &[Kind] {
        let shown = usize::from(self.rules.previews).min(MAX_PREVIEWS);
        &self.state.dealt[..shown.min(self.state.dealt.len())]
    }

    /// Takes pieces from `next` until the game holds as many as it can, or `next` has no more.
    pub fn deal(&mut self, mut next: impl FnMut() -> Option<Kind>, events: &mut impl FnMut(Event)) {
        while !self.is_over() && !self.state.dealt.is_full() {
            let Some(kind) = next() else { break };
            self.state.dealt.push(kind);
            if self.state.falling.is_none() {
                self.spawn_next(events);
            }
        }
    }

    pub fn queue_garbage(&mut self, garbage: Garbage) {
        if garbage.lines > 0 {
            self.state.garbage.push(garbage);
            count(&mut self.state.stats.received, garbage.lines);
        }
    }

    /// Ends the game from outside, as of `tick`.
    pub fn forfeit(&mut self, tick: Tick) {
        self.state.falling = None;
        self.state.end.get_or_insert(End { tick, how: Ending::Forfeited });
    }

    /// Plays every tick up to `tick`. A game never goes back, and its clock stops when it ends.
    pub fn advance_to(&mut self, tick: Tick, events: &mut impl FnMut(Event)) {
        while self.state.tick < tick && !self.is_over() {
            self.state.tick.0 += 1;
            if self.has_lasted_its_goal() {
                self.end(Ending::ReachedGoal, events);
            } else if self.fall() {
                self.lock(events);
            }
        }
    }

    /// Returns whether the action changed anything.
    pub fn act(&mut self, action: Action, events: &mut impl FnMut(Event)) -> bool {
        match action {
            _ if self.state.falling.is_none() => false,
            Action::Hold => self.hold(events),
            Action::HardDrop => {
                self.steer(action);
                self.lock(events);
                true
            }
            _ => self.steer(action),
        }
    }

    fn steer(&mut self, action: Action) -> bool {
        let Some(falling) = &mut self.state.falling else { return false };
        let from_row = falling.piece.y;
        let moved = falling.steer(action, self.state.board.field(), &self.rules);
        let points = score::for_drop(action, from_row.abs_diff(falling.piece.y));
        self.state.stats.score = self.state.stats.score.saturating_add(points);
        moved
    }

    /// Returns whether the piece must lock.
    fn fall(&mut self) -> bool {
        let Some(falling) = &mut self.state.falling else { return false };
        let speed = self.rules.gravity.speed(self.state.tick, self.rules.level(self.state.stats.lines));
        falling.tick(speed, self.state.board.field(), self.rules.locking)
    }

    fn hold(&mut self, events: &mut impl FnMut(Event)) -> bool {
        let Some(piece) = self.piece().filter(|_| self.rules.hold && !self.state.hold_used) else {
            return false;
        };
        let Some(next) = self.state.hold.or_else(|| self.state.dealt.pop_at(0)) else { return false };
        self.state.hold = Some(piece.kind);
        self.state.hold_used = true;
        self.spawn(next, events);
        true
    }

    fn lock(&mut self, events: &mut impl FnMut(Event)) {
        let state = &mut self.state;
        let Some(Falling { piece, last_move, .. }) = state.falling.take() else { return };
        let spin = state.board.field().spin(piece, last_move, self.rules.scoring);
        let clear = state.board.lock(piece, spin, &mut state.streak, self.rules.scoring, state.tick);
        state.hold_used = false;
        count(&mut state.stats.pieces, 1);
        events(Event::Locked(piece));
        if clear.rows != 0 || clear.spin != Spin::None {
            self.cleared_with = Some(piece.kind);
            self.reward(clear, events);
        }

        if clear.rows == 0 && !self.raise_due_garbage() {
            self.end(Ending::ToppedOut, events);
        } else if self.has_cleared_its_goal() {
            self.end(Ending::ReachedGoal, events);
        } else {
            self.spawn_next(events);
        }
    }

    fn reward(&mut self, clear: Clear, events: &mut impl FnMut(Event)) {
        let stats = &mut self.state.stats;
        stats.score = stats.score.saturating_add(score::for_clear(&clear, self.rules.level(stats.lines)));
        count(&mut stats.lines, clear.lines());
        self.state.last_clear = Some(clear);
        events(Event::Cleared(clear));

        let surge = self.rules.scoring.terms().attack.surge_in(&clear);
        for lines in split_surge(surge).into_iter().chain([clear.attack - surge]) {
            self.attack(lines, events);
        }
    }

    fn attack(&mut self, lines: u32, events: &mut impl FnMut(Event)) {
        let State { stats, garbage, .. } = &mut self.state;
        if matches!(self.rules.goal, Goal::DeepDig(_)) {
            return count(&mut stats.attack, lines);
        }
        let is_opening = stats.pieces <= self.rules.scoring.terms().opening_pieces;
        let cancels_twice = is_opening && garbage.lines() >= stats.attack.saturating_sub(stats.cancelled);
        let cancelled = garbage.remove(lines);
        if cancels_twice {
            // These lines cost no attack, so they do not count as cancelled.
            garbage.remove(lines);
        }
        count(&mut stats.attack, lines);
        count(&mut stats.cancelled, cancelled);
        if lines > cancelled {
            events(Event::Attacked(lines - cancelled));
        }
    }

    /// Returns false if garbage pushes the stack off the top.
    fn raise_due_garbage(&mut self) -> bool {
        let state = &mut self.state;
        for _ in 0..self.rules.garbage_cap {
            let Some(hole) = state.garbage.next_due_hole(state.tick) else { break };
            if !state.board.raise(hole) {
                return false;
            }
            count(&mut state.stats.risen, state.garbage.remove(1));
        }
        true
    }

    fn has_lasted_its_goal(&self) -> bool {
        match self.rules.goal {
            Goal::Until(end) => self.state.tick >= end,
            Goal::Survive | Goal::Lines(_) | Goal::Dig(_) | Goal::DeepDig(_) => false,
        }
    }

    fn has_cleared_its_goal(&self) -> bool {
        match self.rules.goal {
            Goal::Lines(lines) => self.state.stats.lines >= lines.into(),
            goal @ (Goal::Dig(_) | Goal::DeepDig(_)) => {
                rows_to_dig(goal, &self.state.stats, self.state.board.garbage_rows().count_ones()) == Some(0)
            }
            Goal::Survive | Goal::Until(_) => false,
        }
    }

    fn spawn_next(&mut self, events: &mut impl FnMut(Event)) {
        if let Some(kind) = self.state.dealt.pop_at(0) {
            self.spawn(kind, events);
        }
    }

    fn spawn(&mut self, kind: Kind, events: &mut impl FnMut(Event)) {
        match self.entry(kind) {
            Some(piece) => self.state.falling = Some(Falling::new(piece)),
            None => self.end(Ending::ToppedOut, events),
        }
    }

    fn end(&mut self, how: Ending, events: &mut impl FnMut(Event)) {
        self.state.falling = None;
        self.state.end = Some(End { tick: self.state.tick, how });
        events(Event::Ended(how));
    }
}

/// The total saturates, because a restored state may hold any number.
fn count(total: &mut u32, more: u32) {
    *total = total.saturating_add(more);
}
