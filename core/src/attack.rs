//! How many lines a clear sends. Each scoring is a table, and one formula reads them all.

use crate::clear::{Clear, Spin};
use crate::tick::Tick;

/// An index past the end of any of these lists takes its last entry.
pub(crate) struct AttackTable {
    /// What is added before a combo multiplies it, by the hard clears that came before.
    chain_bonus_thousandths: &'static [u32],
    combo: Combo,
    /// What is added for an empty board.
    all_clear: u32,
    /// What is added when a quad or a spin clears a row that held garbage.
    dug_garbage: u32,
    grows_with_time: bool,
    /// The shortest run of hard clears that sends a surge when it ends.
    surge_from_run: Option<u16>,
}

enum Combo {
    /// Each step adds a quarter of the attack, and a long combo of weak clears is worth a floor.
    Multiplies,
    Adds(&'static [u32]),
}

impl AttackTable {
    pub(crate) const MODERN: Self = Self {
        chain_bonus_thousandths: &CHAIN_BONUS_THOUSANDTHS,
        combo: Combo::Multiplies,
        all_clear: 10,
        dug_garbage: 0,
        grows_with_time: true,
        surge_from_run: None,
    };

    pub(crate) const CLASSIC: Self = Self {
        chain_bonus_thousandths: &[0],
        combo: Combo::Adds(&[0]),
        all_clear: 0,
        grows_with_time: false,
        ..Self::MODERN
    };

    pub(crate) const SURGE: Self = Self {
        chain_bonus_thousandths: &[0, 1000],
        all_clear: 5,
        dug_garbage: 1,
        surge_from_run: Some(5),
        ..Self::MODERN
    };

    pub(crate) const GUIDELINE: Self = Self {
        chain_bonus_thousandths: &[0, 1000],
        combo: Combo::Adds(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
        grows_with_time: false,
        ..Self::MODERN
    };

    /// The attack of a lock that cleared, without the surge that it may release.
    pub(crate) fn of_clear(&self, clear: &Clear, took_garbage: bool) -> u32 {
        let base = match clear.spin {
            Spin::Full => 2 * clear.lines(),
            Spin::Mini | Spin::None => entry_or_last(&[0, 0, 1, 2, 4], clear.lines() as usize),
        };
        let power = u64::from(1000 * base + entry_or_last(self.chain_bonus_thousandths, clear.chain.into()));
        let for_combo = |table| u64::from(entry_or_last(table, clear.combo.into()));
        let power = match self.combo {
            Combo::Multiplies => {
                (power * (4 + u64::from(clear.combo)) / 4).max(for_combo(&COMBO_FLOOR_THOUSANDTHS))
            }
            Combo::Adds(lines) => power + 1000 * for_combo(lines),
        };
        let for_all_clear = if clear.all_clear { 1000 * u64::from(self.all_clear) } else { 0 };
        let for_garbage = if took_garbage && clear.is_quad_or_spin() { self.dug_garbage } else { 0 };
        self.grown(power, clear.tick)
            .saturating_add(self.grown(for_all_clear, clear.tick))
            .saturating_add(for_garbage)
    }

    /// The lines that the end of a run of hard clears would release at `tick`.
    pub(crate) fn of_surge(&self, run: u16, tick: Tick) -> u32 {
        match self.surge_from_run {
            Some(shortest) if run >= shortest => self.grown(1000 * u64::from(run - 1), tick),
            _ => 0,
        }
    }

    pub(crate) fn rewards_digging(&self) -> bool {
        self.dug_garbage > 0
    }

    pub(crate) fn has_surge(&self) -> bool {
        self.surge_from_run.is_some()
    }

    /// The part of a clear's attack that was a surge. Only a clear that is neither a quad nor a spin can end a
    /// run, and such a one gets nothing for garbage, so the clear alone tells.
    pub(crate) fn surge_in(&self, clear: &Clear) -> u32 {
        if clear.is_quad_or_spin() { 0 } else { clear.attack.saturating_sub(self.of_clear(clear, false)) }
    }

    /// The whole lines that so many thousandths of a line have grown to at `tick`.
    fn grown(&self, thousandths: u64, tick: Tick) -> u32 {
        let growth = if self.grows_with_time { tick.since(ATTACKS_GROW_FROM) } else { 0 };
        let margin = UNIT_MARGIN + u64::from(growth);
        u32::try_from(thousandths * margin / (1000 * UNIT_MARGIN)).unwrap_or(u32::MAX)
    }
}

/// The three attacks that a surge goes as: a third, rounded to the nearest, twice, and then the rest.
pub(crate) fn split_surge(lines: u32) -> [u32; 3] {
    let third = lines / 3 + u32::from(lines % 3 == 2);
    [third, third, lines - 2 * third]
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
