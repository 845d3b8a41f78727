//! The messages of TBP, and its way of naming a place.

use linefeud_core::{Board, Cell, Facing, HEIGHT, Kind, Piece, Spin, WIDTH};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToEngine {
    Rules,
    Start {
        hold: Option<Kind>,
        queue: Vec<Kind>,
        combo: u16,
        back_to_back: bool,
        board: Vec<[Option<char>; WIDTH]>,
    },
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Kind,
    },
    Stop,
    Quit,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromEngine {
    Info,
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Move {
    location: Location,

    pub(super) spin: Spin,
}

/// `x` and `y` are the cell that the piece turns about.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Location {
    r#type: Kind,

    orientation: Facing,
    x: i32,
    y: i32,
}

impl Move {
    /// Returns `None` if the piece's centre is off the board.
    pub(super) fn piece(&self) -> Option<Piece> {
        let Location { r#type: kind, orientation: facing, x, y } = self.location;
        let (right, up) = match kind {
            Kind::I => [(1, 2), (2, 2), (2, 1), (1, 1)][facing as usize],
            Kind::O => [(0, 0), (0, 1), (1, 1), (1, 0)][facing as usize],
            _ => (1, 1),
        };
        let is_on_board = (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y);
        is_on_board.then(|| Piece { kind, facing, x: x as i8 - right, y: y as i8 - up })
    }
}

/// Gives all the rows of a board, the lowest first.
pub(super) fn rows(board: &Board) -> Vec<[Option<char>; WIDTH]> {
    let letter = |cell| match cell {
        Cell::Empty => None,
        Cell::Garbage => Some('G'),
        Cell::Piece(kind) => Some(['I', 'O', 'T', 'S', 'Z', 'J', 'L'][kind as usize]),
    };
    let mut rows: Vec<_> = board.rows().iter().map(|row| row.map(letter)).collect();
    rows.resize(HEIGHT, [None; WIDTH]);
    rows
}
