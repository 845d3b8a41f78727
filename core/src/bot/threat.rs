//! The garbage that waits for a bot, and what a plan does to it.

use crate::clear::Clear;
use crate::field::{Field, top_of};
use crate::game::Game;

/// A stack of more rows than this is in the way of a piece that enters.
const ENTRY_HEIGHT: u32 = 20;

#[derive(Clone, Copy)]
pub(super) struct Threat {
    queued: u32,
    /// The rows that the plan has let rise. Its field leaves them out, as their holes are not to be known.
    risen: u32,
    cap: u32,
}

impl Threat {
    pub(super) fn of(game: &Game) -> Self {
        Self { queued: game.state().garbage.lines(), risen: 0, cap: game.rules().garbage_cap.into() }
    }

    /// How much higher than its field the stack is, or is about to be.
    pub(super) fn rows(&self) -> i32 {
        (self.risen + self.queued.min(self.cap)) as i32
    }

    /// Takes a lock into account, as if all the garbage were due.
    pub(super) fn follow(&mut self, clear: &Clear) {
        let rising = if clear.rows == 0 { self.queued.min(self.cap) } else { 0 };
        self.queued = (self.queued - rising).saturating_sub(clear.attack);
        self.risen += rising;
    }

    /// Whether the rows that have risen lift the middle of the field to where pieces enter.
    pub(super) fn has_buried(&self, field: &Field) -> bool {
        let middle = field.columns[3..7].iter().fold(0, |all, column| all | column);
        self.risen > 0 && top_of(middle) + self.risen > ENTRY_HEIGHT
    }
}
