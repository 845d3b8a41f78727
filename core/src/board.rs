//! The locked cells, with what each was made of.

use std::fmt;

use crate::field::{Field, HEIGHT, WIDTH, rows_from_top};
use crate::piece::{Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Garbage,
    Piece(Kind),
}

pub type Row = [Cell; WIDTH];

const EMPTY_ROW: Row = [Cell::Empty; WIDTH];

#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    rows: [Row; HEIGHT],
    field: Field,
}

impl Default for Board {
    fn default() -> Self {
        Self { rows: [EMPTY_ROW; HEIGHT], field: Field::default() }
    }
}

impl Board {
    /// Takes up to [`HEIGHT`] rows, lowest first.
    pub fn from_rows(rows: impl IntoIterator<Item = Row>) -> Self {
        let mut board = Self::default();
        for (y, row) in rows.into_iter().take(HEIGHT).enumerate() {
            board.rows[y] = row;
            for (column, cell) in board.field.columns.iter_mut().zip(row) {
                *column |= u64::from(cell != Cell::Empty) << y;
            }
        }
        board
    }

    /// The rows up to the highest solid cell, lowest first.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.field.height()]
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Locks a piece that fits and removes the rows that it completes, which it returns as a bit mask.
    pub(crate) fn place(&mut self, piece: Piece) -> u64 {
        for (x, y) in piece.cells() {
            self.rows[y as usize][x as usize] = Cell::Piece(piece.kind);
        }
        let full_rows = self.field.place(piece);
        for row in rows_from_top(full_rows) {
            self.rows.copy_within(row + 1.., row);
            self.rows[HEIGHT - 1] = EMPTY_ROW;
        }
        full_rows
    }

    /// Pushes in a row of garbage from below. If that would push a cell off the top, it does nothing
    /// and returns false.
    #[must_use]
    pub fn raise(&mut self, hole: u8) -> bool {
        if self.field.height() == HEIGHT {
            return false;
        }
        self.rows.copy_within(..HEIGHT - 1, 1);
        for (x, column) in self.field.columns.iter_mut().enumerate() {
            let solid = x != usize::from(hole);
            *column = *column << 1 | u64::from(solid);
            self.rows[0][x] = if solid { Cell::Garbage } else { Cell::Empty };
        }
        true
    }

    /// The rows that hold garbage, as a bit mask.
    pub(crate) fn garbage_rows(&self) -> u64 {
        self.rows().iter().rev().fold(0, |mask, row| mask << 1 | u64::from(row.contains(&Cell::Garbage)))
    }
}

/// How many of a board's rows hold garbage.
pub fn count_garbage_rows(board: &Board) -> u32 {
    board.garbage_rows().count_ones()
}

/// Draws the board, highest row first: `.` is empty, `#` is garbage and a letter is that piece.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows().iter().rev() {
            f.write_str("\n")?;
            for cell in row {
                match cell {
                    Cell::Empty => f.write_str(".")?,
                    Cell::Garbage => f.write_str("#")?,
                    Cell::Piece(kind) => kind.fmt(f)?,
                }
            }
        }
        Ok(())
    }
}
