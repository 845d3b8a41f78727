//! The seven shapes and where their cells lie.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// The side of the box that the piece turns in, and its cells in that box when it faces north.
    const fn shape(self) -> (i8, Cells) {
        match self {
            Self::I => (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
            Self::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            Self::T => (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
            Self::S => (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
            Self::Z => (3, [(1, 1), (2, 1), (0, 2), (1, 2)]),
            Self::J => (3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
            Self::L => (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    pub(crate) const fn turned_clockwise(self, quarters: usize) -> Self {
        [Self::North, Self::East, Self::South, Self::West][(self as usize + quarters) % 4]
    }
}

type Cells = [(i8, i8); 4];

/// Each kind's cells in each facing.
const OFFSETS: [[Cells; 4]; 7] = {
    let mut offsets = [[[(0, 0); 4]; 4]; 7];
    let mut kind = 0;
    while kind < 7 {
        let (side, north) = Kind::ALL[kind].shape();
        offsets[kind][0] = north;
        let mut index = 4;
        while index < 16 {
            let (x, y) = offsets[kind][index / 4 - 1][index % 4];
            offsets[kind][index / 4][index % 4] = (y, side - 1 - x);
            index += 1;
        }
        kind += 1;
    }
    offsets
};

/// A shape at a place: `x` and `y` are the bottom-left corner of its box, with y running up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Kind,
    pub facing: Facing,
    pub x: i8,
    pub y: i8,
}

impl Piece {
    /// A new piece faces north and is centred, with its lowest cells in row 20.
    pub const fn spawned(kind: Kind) -> Self {
        let (x, y) = match kind {
            Kind::I => (3, 18),
            Kind::O => (4, 20),
            _ => (3, 19),
        };
        Self { kind, facing: Facing::North, x, y }
    }

    pub fn cells(self) -> [(i8, i8); 4] {
        OFFSETS[self.kind as usize][self.facing as usize]
            .map(|(x, y)| (self.x.wrapping_add(x), self.y.wrapping_add(y)))
    }

    pub(crate) const fn moved(self, right: i8, up: i8) -> Self {
        Self { x: self.x + right, y: self.y + up, ..self }
    }

    pub(crate) fn lowest_row(self) -> i8 {
        self.cells().into_iter().fold(i8::MAX, |lowest, (_, y)| lowest.min(y))
    }
}
