//! Which cells are solid: all that movement and the bot's search need to know of a board.

use crate::clear::Streak;
use crate::piece::{Kind, Piece};
use crate::rules::Scoring;

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 40;

/// A field has one bit for each cell, column by column, with row 0 in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub(crate) columns: [u64; WIDTH],
}

impl Field {
    /// Walls, floor and ceiling are solid.
    pub(crate) fn is_solid(&self, x: i8, y: i8) -> bool {
        match self.columns.get(x as usize) {
            Some(column) if (y as usize) < HEIGHT => column >> y & 1 == 1,
            _ => true,
        }
    }

    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|(x, y)| !self.is_solid(x, y))
    }

    /// Where a new piece enters: its usual place or one row higher. `None` tops the player out.
    pub fn spawn(&self, kind: Kind) -> Option<Piece> {
        let piece = Piece::spawned(kind);
        [piece, piece.moved(0, 1)].into_iter().find(|&piece| self.fits(piece))
    }

    /// As [`Self::spawn`], but where the scoring has the clutch, a piece may enter at any height after a clear.
    pub(crate) fn entry(&self, kind: Kind, streak: Streak, scoring: Scoring) -> Option<Piece> {
        let is_clutch = scoring.terms().clutch && streak.clears > 0;
        let mut higher = (2..HEIGHT as i8).map(|rows| Piece::spawned(kind).moved(0, rows));
        self.spawn(kind).or_else(|| is_clutch.then(|| higher.find(|&piece| self.fits(piece)))?)
    }

    /// The rows that a piece which fits can fall.
    pub(crate) fn drop_distance(&self, piece: Piece) -> i8 {
        piece.cells().into_iter().fold(i8::MAX, |least, (x, y)| {
            let below = self.columns[x as usize] & ((1 << y) - 1);
            least.min(y - top_of(below) as i8)
        })
    }

    /// The number of rows up to the highest solid cell.
    pub fn height(&self) -> usize {
        top_of(self.columns.iter().fold(0, |all, column| all | column)) as usize
    }

    /// Makes a piece solid and removes the rows that it completes, which it returns as a bit mask.
    pub(crate) fn place(&mut self, piece: Piece) -> u64 {
        for (x, y) in piece.cells() {
            self.columns[x as usize] |= 1 << y;
        }
        let full_rows = self.columns.iter().fold(u64::MAX, |all, column| all & column);
        for row in rows_from_top(full_rows) {
            self.columns = self.columns.map(|column| without_row(column, row));
        }
        full_rows
    }
}

/// The number of rows up to a column's highest solid cell.
pub(crate) const fn top_of(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// A column, or any other mask of rows, after one row has been cleared.
pub(crate) const fn without_row(mask: u64, row: usize) -> u64 {
    let below = (1 << row) - 1;
    mask & below | mask >> 1 & !below
}

/// The mask's rows come highest first, so that removing one row leaves the numbers of the rest true.
pub(crate) fn rows_from_top(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = mask.checked_ilog2()?;
        mask ^= 1 << row;
        Some(row as usize)
    })
}
