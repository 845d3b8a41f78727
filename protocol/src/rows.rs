//! A board's rows: packed at half a byte a cell, or in JSON a letter a cell.

use linefeud_core::{Board, Cell, HEIGHT, Kind, Row, WIDTH};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::list::List;

/// Each cell's letter, indexed by its code.
const LETTERS: &str = ".IOTSZJL#";
const GARBAGE: u8 = 8;

/// The rows come lowest first, up to the highest solid cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows(List<PackedRow, HEIGHT>);

/// Each byte holds two cells, the left one in its low half. A code above the last is garbage too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PackedRow([u8; WIDTH / 2]);

impl Rows {
    pub fn pack(board: &Board) -> Self {
        Self(board.rows().iter().map(|row| PackedRow::of(|x| code(row[x]))).collect())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> {
        self.0.iter().map(|row| row.codes().map(cell))
    }
}

impl PackedRow {
    fn of(code_at: impl Fn(usize) -> u8) -> Self {
        Self([0, 2, 4, 6, 8].map(|x| code_at(x) | code_at(x + 1) << 4))
    }

    fn codes(self) -> [u8; WIDTH] {
        std::array::from_fn(|x| self.code(x))
    }

    fn code(self, x: usize) -> u8 {
        (self.0[x / 2] >> (x % 2 * 4) & 0xf).min(GARBAGE)
    }
}

impl Serialize for PackedRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let letters = self.codes().map(|code| char::from(LETTERS.as_bytes()[usize::from(code)]));
        serializer.serialize_str(&String::from_iter(letters))
    }
}

impl<'de> Deserialize<'de> for PackedRow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(|bytes| Self::of(|x| Self(bytes).code(x)));
        }
        let letters = String::deserialize(deserializer)?;
        let codes: Option<Vec<u8>> =
            letters.chars().map(|letter| Some(LETTERS.find(letter)? as u8)).collect();
        codes
            .filter(|codes| codes.len() == WIDTH)
            .map(|codes| Self::of(|x| codes[x]))
            .ok_or_else(|| D::Error::custom(format!("a row is {WIDTH} of {LETTERS}")))
    }
}

fn code(cell: Cell) -> u8 {
    match cell {
        Cell::Empty => 0,
        Cell::Piece(kind) => 1 + kind as u8,
        Cell::Garbage => GARBAGE,
    }
}

fn cell(code: u8) -> Cell {
    match code {
        0 => Cell::Empty,
        1..GARBAGE => Cell::Piece(Kind::ALL[usize::from(code) - 1]),
        _ => Cell::Garbage,
    }
}
