//! The lock step: what a piece clears, and the attack that earns.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::field::Field;
use crate::piece::Piece;
use crate::rules::Scoring;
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
    /// The lines of attack, before cancelling.
    pub attack: u32,
}

impl Clear {
    pub fn lines(&self) -> u32 {
        self.rows.count_ones()
    }
}

/// The runs of clears that the next one would continue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// How many locks in a row have cleared.
    pub clears: u16,
    /// How many quads and spins came in a row, counting only locks that cleared.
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
        let rows = self.place(piece);
        streak.judge(rows, self.field(), spin, scoring, tick)
    }
}

impl Streak {
    /// Names the lock that completed `rows` and left `field`, and counts it.
    pub(crate) fn judge(
        &mut self,
        rows: u64,
        field: &Field,
        spin: Spin,
        scoring: Scoring,
        tick: Tick,
    ) -> Clear {
        let plain = Clear { tick, rows, spin: Spin::None, combo: 0, chain: 0, all_clear: false, attack: 0 };
        match scoring {
            Scoring::Classic => Clear { attack: plain_attack(plain.lines()), ..plain },
            Scoring::Modern => self.judge_modern(Clear { spin, ..plain }, field),
        }
    }

    fn judge_modern(&mut self, mut clear: Clear, field: &Field) -> Clear {
        if clear.rows == 0 {
            self.clears = 0;
            return clear;
        }
        clear.all_clear = field.height() == 0;
        clear.combo = self.clears;
        self.clears = self.clears.saturating_add(1);
        if clear.spin != Spin::None || clear.lines() == 4 {
            clear.chain = self.hard_clears;
            self.hard_clears = self.hard_clears.saturating_add(1);
        } else {
            self.hard_clears = 0;
        }
        clear.attack = modern_attack(&clear);
        clear
    }
}

fn plain_attack(lines: u32) -> u32 {
    entry_or_last(&[0, 0, 1, 2, 4], lines as usize)
}

fn modern_attack(clear: &Clear) -> u32 {
    let base = if clear.spin == Spin::Full { 2 * clear.lines() } else { plain_attack(clear.lines()) };
    let bonus = entry_or_last(&CHAIN_BONUS_THOUSANDTHS, clear.chain.into());
    let floor = entry_or_last(&COMBO_FLOOR_THOUSANDTHS, clear.combo.into());
    let power = (u64::from(1000 * base + bonus) * (4 + u64::from(clear.combo)) / 4).max(floor.into());
    let margin = UNIT_MARGIN + u64::from(clear.tick.since(ATTACKS_GROW_FROM));
    let for_all_clear = if clear.all_clear { 10 * margin / UNIT_MARGIN } else { 0 };
    u32::try_from(power * margin / (1000 * UNIT_MARGIN) + for_all_clear).unwrap_or(u32::MAX)
}

pub(crate) fn entry_or_last(table: &[u32], index: usize) -> u32 {
    table[index.min(table.len() - 1)]
}

const ATTACKS_GROW_FROM: Tick = Tick(3 * 60 * Tick::PER_SECOND);

/// The ticks over which attacks grow by their first size.
const UNIT_MARGIN: u64 = 7500;

const CHAIN_BONUS_THOUSANDTHS: [u32; 65] = [
    0, 1000, 1652, 2408, 2478, 2536, 2586, 2629, 3334, 3368, 3399, 3427, 3454, 3478, 3500, 3522, 3542, 3560,
    3578, 3595, 3611, 3626, 3641, 3655, 4335, 4348, 4361, 4373, 4384, 4395, 4406, 4417, 4427, 4437, 4446,
    4456, 4465, 4474, 4482, 4491, 4499, 4507, 4515, 4522, 4530, 4537, 4544, 4551, 4558, 4565, 4571, 4578,
    4584, 4590, 4596, 4602, 4608, 4614, 4620, 4625, 4631, 4636, 4641, 4647, 4652,
];

const COMBO_FLOOR_THOUSANDTHS: [u32; 25] = [
    0, 0, 1253, 1558, 1792, 1981, 2140, 2277, 2398, 2506, 2603, 2691, 2773, 2848, 2918, 2983, 3045, 3102,
    3157, 3209, 3258, 3305, 3350, 3393, 3434,
];
