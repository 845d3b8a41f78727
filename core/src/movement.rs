//! How an action moves a piece. The game and the bot's search both move pieces through here.

use serde::{Deserialize, Serialize};

use crate::clear::Spin;
use crate::field::Field;
use crate::piece::{Facing, Kind, Piece};
use crate::rotation::{Rotation, Turn};
use crate::rules::Scoring;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    LeftWall,
    RightWall,
    StepDown,
    DropToFloor,
    HardDrop,
    TurnClockwise,
    TurnAnticlockwise,
    TurnHalf,
    Hold,
}

impl Action {
    pub const ALL: [Self; 11] = [
        Self::Left,
        Self::Right,
        Self::LeftWall,
        Self::RightWall,
        Self::StepDown,
        Self::DropToFloor,
        Self::HardDrop,
        Self::TurnClockwise,
        Self::TurnAnticlockwise,
        Self::TurnHalf,
        Self::Hold,
    ];

    pub(crate) const fn descends(self) -> bool {
        matches!(self, Self::StepDown | Self::DropToFloor | Self::HardDrop)
    }
}

/// What a spin depends on, besides where the piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LastMove {
    Other,
    Turn,
    /// A quarter turn that needed its fifth offset.
    FarKick,
}

impl Field {
    /// Where `action` takes a piece that fits, or `None` if it does not move.
    pub(crate) fn try_move(
        &self,
        piece: Piece,
        action: Action,
        rotation: Rotation,
    ) -> Option<(Piece, LastMove)> {
        let moved = match action {
            Action::Left => self.shifted(piece, -1),
            Action::Right => self.shifted(piece, 1),
            Action::LeftWall => self.slid(piece, -1),
            Action::RightWall => self.slid(piece, 1),
            Action::StepDown => Some(piece.moved(0, -1)).filter(|&lower| self.fits(lower)),
            Action::DropToFloor | Action::HardDrop => {
                Some(self.dropped(piece)).filter(|&lower| lower != piece)
            }
            Action::TurnClockwise => return self.turned(piece, Turn::Clockwise, rotation),
            Action::TurnAnticlockwise => return self.turned(piece, Turn::Anticlockwise, rotation),
            Action::TurnHalf => return self.turned(piece, Turn::Half, rotation),
            Action::Hold => None,
        };
        moved.map(|piece| (piece, LastMove::Other))
    }

    pub(crate) fn dropped(&self, piece: Piece) -> Piece {
        piece.moved(0, -self.drop_distance(piece))
    }

    pub(crate) fn supports(&self, piece: Piece) -> bool {
        !self.fits(piece.moved(0, -1))
    }

    pub(crate) fn spin(&self, piece: Piece, last_move: LastMove, scoring: Scoring) -> Spin {
        if last_move == LastMove::Other {
            return Spin::None;
        }
        match if piece.kind == Kind::T { self.spin_by_corners(piece, last_move) } else { Spin::None } {
            Spin::None if scoring.terms().all_spins && self.traps(piece) => Spin::Mini,
            spin => spin,
        }
    }

    fn traps(&self, piece: Piece) -> bool {
        [(0, 1), (0, -1), (-1, 0), (1, 0)].into_iter().all(|(right, up)| !self.fits(piece.moved(right, up)))
    }

    fn spin_by_corners(&self, piece: Piece, last_move: LastMove) -> Spin {
        // The corners go clockwise from the top left, so a facing's number and the next are at its point.
        let corners = [(0, 2), (2, 2), (2, 0), (0, 0)].map(|(x, y)| self.is_solid(piece.x + x, piece.y + y));
        let solid = |facing: Facing| corners[facing as usize];
        if corners.into_iter().filter(|&solid| solid).count() < 3 {
            Spin::None
        } else if last_move == LastMove::FarKick
            || solid(piece.facing) && solid(piece.facing.turned_clockwise(1))
        {
            Spin::Full
        } else {
            Spin::Mini
        }
    }

    fn shifted(&self, piece: Piece, right: i8) -> Option<Piece> {
        Some(piece.moved(right, 0)).filter(|&beside| self.fits(beside))
    }

    fn slid(&self, piece: Piece, right: i8) -> Option<Piece> {
        std::iter::successors(self.shifted(piece, right), |&piece| self.shifted(piece, right)).last()
    }

    fn turned(&self, piece: Piece, turn: Turn, rotation: Rotation) -> Option<(Piece, LastMove)> {
        let turned = Piece { facing: piece.facing.turned_clockwise(turn as usize), ..piece };
        let tries = rotation.kicks(piece, turn).iter().map(|&(right, up)| turned.moved(right, up));
        let (index, kicked) = tries.enumerate().find(|&(_, kicked)| self.fits(kicked))?;
        Some((kicked, if index == 4 && turn != Turn::Half { LastMove::FarKick } else { LastMove::Turn }))
    }
}
