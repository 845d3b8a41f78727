//! What a lock and a field are worth to the bot. A covered cell costs about 400.

use super::Skill;
use crate::clear::{Clear, Spin};
use crate::field::{Field, WIDTH, top_of};
use crate::piece::{Facing, Kind, Piece};

/// Above this many rows, incoming garbage included, the bot stops building and clears what it can.
const SAFE_HEIGHT: i32 = 12;

pub(super) const TOPPING_OUT: i32 = 100_000;

/// What one more hard clear is worth where a run charges a surge, beyond its own attack.
const RUN_STEP: i32 = 250;

/// What a row with a nook gets back of its cost, so that a plan lives long enough to find the spin into it.
const NOOK: i32 = 200;

/// What each row of the stack costs against surges, which come all at once. Minis keep a run on a low stack.
const EXPOSURE: i32 = 160;

/// What the bot is trying to do with the present piece.
pub(super) struct Style {
    attacks: bool,
    builds_quads: bool,
    builds_spins: bool,
    keeps_run: bool,
    is_safe: bool,
}

impl Style {
    pub(super) fn for_field(field: &Field, incoming: i32, skill: Skill) -> Self {
        let is_safe = field.height() as i32 + incoming <= SAFE_HEIGHT;
        Self {
            attacks: skill.attacks,
            builds_quads: skill.builds_quads && is_safe,
            builds_spins: skill.builds_spins && is_safe,
            keeps_run: skill.keeps_run,
            is_safe,
        }
    }

    pub(super) fn of_lock(&self, piece: Piece, clear: &Clear) -> i32 {
        let is_plain = clear.spin != Spin::Full;
        let is_burn = if self.keeps_run { clear.spin == Spin::None } else { is_plain };
        let burn =
            if self.builds_quads && is_burn { [0, 190, 260, 300, 0][clear.lines() as usize] } else { 0 };
        let wasted_t = self.builds_spins && piece.kind == Kind::T && (is_plain || clear.rows == 0);
        let landing = 12 * i32::from(piece.lowest_row());
        let attack = match clear.attack.min(12) as i32 {
            lines if self.attacks => 90 * lines,
            // Eager singles keep the stack from rows that could only go together.
            0 => 700 * clear.lines() as i32,
            _ => 0,
        };
        attack - burn - 120 * i32::from(wasted_t) - landing
    }

    /// What the change in the run of hard clears is worth, beyond the attack that came with it.
    pub(super) fn of_run(&self, before: u16, after: u16) -> i32 {
        if !self.keeps_run || before == after {
            return 0;
        } else if after > before {
            return RUN_STEP;
        }
        // A line of attack earns 90, so a surge is worth releasing only in danger, and only once it is large.
        let (for_the_run, for_each_line) = if self.is_safe { (300, 100) } else { (100, 60) };
        -for_the_run - for_each_line * i32::from(before.min(13) - 1)
    }

    pub(super) fn of_field(&self, field: &Field, incoming: i32) -> i32 {
        let danger = (field.height() as i32 + incoming - SAFE_HEIGHT).max(0);
        let blocks_entry = field.spawn(Kind::T).is_none() || field.spawn(Kind::I).is_none();
        let shape = match spin_slot(field).filter(|_| self.builds_spins) {
            // The slot's roof covers a cell, so judge what the spin would leave.
            Some((after, 2)) => 420 + self.of_shape(&after),
            Some((_, lines)) => 430 + 90 * lines as i32 + self.of_shape(field),
            None => self.of_shape(field),
        };
        let exposure = if self.keeps_run { EXPOSURE * (field.height() as i32 + incoming) } else { 0 };
        shape - exposure - 12 * danger * danger - TOPPING_OUT * i32::from(blocks_entry)
    }

    fn of_shape(&self, field: &Field) -> i32 {
        let heights = field.columns.map(|column| top_of(column) as i32);
        let (mut holes, mut rows_with_holes, mut cover) = (0, 0, 0);
        for (column, height) in field.columns.into_iter().zip(heights) {
            let gaps = !column & ((1 << height) - 1);
            if gaps != 0 {
                holes += gaps.count_ones() as i32;
                rows_with_holes |= gaps;
                cover += (height - top_of(gaps) as i32).min(5);
            }
        }

        // One well is welcome while building; it is no bump, and the full rows beside it are an attack.
        let well = (0..WIDTH).min_by_key(|&x| heights[x]).filter(|_| self.builds_quads);
        let beside_well = (0..WIDTH).filter(|&x| Some(x) != well);
        let ready_rows = well.map_or(0, |well| {
            let full = beside_well.clone().fold(u64::MAX, |all, x| all & field.columns[x]);
            (full >> heights[well]).trailing_ones().min(4) as i32
        });
        let steps = beside_well
            .clone()
            .zip(beside_well.clone().skip(1))
            .map(|(a, b)| (heights[a] - heights[b]).abs());
        let bumps: i32 = steps.map(|step| 18 * step + 4 * step * step).sum();
        let height_at = |x: usize| heights.get(x).copied().unwrap_or(i32::MAX);
        let pits: i32 = beside_well
            .map(|x| (height_at(x.wrapping_sub(1)).min(height_at(x + 1)) - heights[x] - 1).max(0))
            .map(|depth| 45 * depth)
            .sum();

        let nooks = if self.keeps_run && rows_with_holes != 0 { nooks(field, &heights) } else { 0 };

        NOOK * nooks + 45 * ready_rows
            - 120 * holes
            - 280 * rows_with_holes.count_ones() as i32
            - 30 * cover
            - bumps
            - pits
    }
}

/// The number of rows with a covered cell that is open to one side, so that a piece may yet turn into it.
fn nooks(field: &Field, heights: &[i32; WIDTH]) -> i32 {
    let sky = |x: usize| heights.get(x).map_or(0, |height| u64::MAX << height);
    let open_gaps = |x: usize| !field.columns[x] & !sky(x) & (sky(x.wrapping_sub(1)) | sky(x + 1));
    (0..WIDTH).fold(0, |rows, x| rows | open_gaps(x)).count_ones() as i32
}

/// The best slot for a T to turn into, pointing down: the field after that spin, and its lines.
fn spin_slot(field: &Field) -> Option<(Field, u32)> {
    let slots = (0..WIDTH as i8 - 2).filter_map(|x| {
        let y = top_of(field.columns[x as usize + 1]) as i8;
        let piece = Piece { kind: Kind::T, facing: Facing::South, x, y };
        let is_open = |x: i8| top_of(field.columns[x as usize]) as i8 == y + 1;
        let is_roofed = |x: i8| field.is_solid(x, y) && field.is_solid(x, y + 2);
        let is_slot = is_open(x) && is_roofed(x + 2) || is_open(x + 2) && is_roofed(x);
        (is_slot && field.fits(piece)).then(|| {
            let mut after = *field;
            let lines = after.place(piece).count_ones();
            (after, lines)
        })
    });
    slots.max_by_key(|&(_, lines)| lines)
}
