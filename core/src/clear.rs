//! The lock step: what a piece clears, and the attack that earns.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::field::Field;
use crate::piece::Piece;
use crate::rules::Scoring;
use crate::terms::Terms;
use crate::tick::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    None,
    Mini,
    Full,
}

/// What one lock did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clear {
    pub tick: Tick,
    /// The completed rows, as a bit mask with row 0 in the lowest bit.
    pub rows: u64,
    pub spin: Spin,
    /// How many locks in a row cleared before this one.
    pub combo: u16,
    /// How many hard clears in a row came before this one; 0 unless this is one too.
    pub chain: u16,
    pub all_clear: bool,
    /// The lines of attack, before cancelling. They include a surge that the clear released.
    pub attack: u32,
}

impl Clear {
    pub fn lines(&self) -> u32 {
        self.rows.count_ones()
    }

    pub(crate) fn is_quad_or_spin(&self) -> bool {
        self.spin != Spin::None || self.lines() == 4
    }
}

/// The runs of clears that the next one would continue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// How many locks in a row have cleared.
    pub clears: u16,
    /// How many hard clears, such as quads and spins, came in a row, counting only locks that cleared.
    pub hard_clears: u16,
}

impl Board {
    /// Locks a piece that fits, wherever it is and however it got there.
    pub fn lock(
        &mut self,
        piece: Piece,
        spin: Spin,
        streak: &mut Streak,
        scoring: Scoring,
        tick: Tick,
    ) -> Clear {
        let garbage_rows = if scoring.terms().attack.rewards_digging() { self.garbage_rows() } else { 0 };
        let rows = self.place(piece);
        streak.judge(Lock { rows, garbage_rows, spin, tick }, self.field(), scoring)
    }
}

/// A lock that has not been judged yet.
pub(crate) struct Lock {
    /// The rows that it completed, and those that held garbage before it, as bit masks.
    pub(crate) rows: u64,
    pub(crate) garbage_rows: u64,
    pub(crate) spin: Spin,
    pub(crate) tick: Tick,
}

impl Streak {
    /// Names the lock that left `field`, and counts it.
    pub(crate) fn judge(&mut self, lock: Lock, field: &Field, scoring: Scoring) -> Clear {
        let (Lock { rows, garbage_rows, spin, tick }, terms) = (lock, scoring.terms());
        let run = self.hard_clears;
        let mut clear =
            Clear { tick, rows, spin: Spin::None, combo: 0, chain: 0, all_clear: false, attack: 0 };
        if terms.counts_feats {
            (clear.spin, clear.all_clear) = (spin, rows != 0 && field.height() == 0);
            self.count(&mut clear, terms);
        }
        if rows != 0 {
            let own = terms.attack.of_clear(&clear, rows & garbage_rows != 0);
            let surge = if self.hard_clears == 0 { terms.attack.of_surge(run, tick) } else { 0 };
            clear.attack = own.saturating_add(surge);
        }
        clear
    }

    fn count(&mut self, clear: &mut Clear, terms: &Terms) {
        if clear.rows == 0 {
            self.clears = 0;
            return;
        }
        clear.combo = self.clears;
        self.clears = self.clears.saturating_add(1);
        if clear.is_quad_or_spin() || clear.all_clear && terms.all_clear_is_hard {
            clear.chain = self.hard_clears;
            self.hard_clears = self.hard_clears.saturating_add(1);
        } else {
            self.hard_clears = 0;
        }
    }
}
