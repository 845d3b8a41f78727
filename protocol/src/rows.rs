//! A board's rows, packed at half a byte a cell.

use linefeud_core::{Board, Cell, HEIGHT, Kind, Row, WIDTH};
use serde::{Deserialize, Serialize};

use crate::list::List;

/// Lowest first, up to the highest solid cell. Each byte holds two cells, the left one in its low half:
/// 0 is empty, 1 to 7 are I, O, T, S, Z, J, L, and anything higher is garbage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows(List<[u8; WIDTH / 2], HEIGHT>);

impl Rows {
    pub fn pack(board: &Board) -> Self {
        let pack = |row: &Row| std::array::from_fn(|pair| code(row[2 * pair]) | code(row[2 * pair + 1]) << 4);
        Self(board.rows().iter().map(pack).collect())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> {
        self.0.iter().map(|bytes| std::array::from_fn(|x| cell(bytes[x / 2] >> (x % 2 * 4) & 0xf)))
    }
}

fn code(cell: Cell) -> u8 {
    match cell {
        Cell::Empty => 0,
        Cell::Piece(kind) => 1 + kind as u8,
        Cell::Garbage => 8,
    }
}

fn cell(code: u8) -> Cell {
    match code {
        0 => Cell::Empty,
        1..=7 => Cell::Piece(Kind::ALL[usize::from(code) - 1]),
        _ => Cell::Garbage,
    }
}
