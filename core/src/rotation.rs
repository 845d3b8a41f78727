//! Kick tables: the offsets that a turn tries, in order.

use serde::{Deserialize, Serialize};

use crate::piece::{Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rotation {
    /// SRS with symmetric kicks for I, and half turns.
    SrsPlus,
    /// Plain SRS, without half turns.
    Srs,
    /// Sideways kicks only, without half turns.
    Simple,
}

/// A turn, valued as clockwise quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

impl Rotation {
    /// The offsets to try. There are none for a turn that these rules do not have.
    pub(crate) fn kicks(self, piece: Piece, turn: Turn) -> &'static [Offset] {
        let from = piece.facing as usize;
        let way = usize::from(turn == Turn::Anticlockwise);
        match (self, turn, piece.kind) {
            (Self::SrsPlus | Self::Srs | Self::Simple, _, Kind::O)
            | (Self::Srs | Self::Simple, Turn::Half, _) => &[],
            (Self::SrsPlus, Turn::Half, Kind::I) => &HALF_I[from],
            (Self::SrsPlus, Turn::Half, _) => &HALF[from],
            (Self::Simple, _, _) => &SIDEWAYS,
            (Self::SrsPlus, _, Kind::I) => &QUARTER_I_SRS_PLUS[from][way],
            (Self::Srs, _, Kind::I) => &QUARTER_I_SRS[from][way],
            (Self::SrsPlus | Self::Srs, _, _) => &QUARTER[from][way],
        }
    }
}

type Offset = (i8, i8);

/// Kicks are indexed by the facing before the turn, and then by clockwise or anticlockwise.
type QuarterKicks = [[[Offset; 5]; 2]; 4];

const QUARTER: QuarterKicks = [
    [[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)], [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]],
    [[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)], [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]],
    [[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)], [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)], [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];

const QUARTER_I_SRS: QuarterKicks = [
    [[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)], [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]],
    [[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]],
    [[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]],
    [[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]],
];

const QUARTER_I_SRS_PLUS: QuarterKicks = [
    [[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)], [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)]],
];

const HALF: [[Offset; 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

const HALF_I: [[Offset; 2]; 4] = [[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (0, -1)], [(0, 0), (-1, 0)]];

const SIDEWAYS: [Offset; 5] = [(0, 0), (-1, 0), (1, 0), (-2, 0), (2, 0)];
