//! Every place where a piece can come to rest, and the actions that take it there.

use crate::clear::Spin;
use crate::field::{Field, WIDTH};
use crate::movement::{Action, LastMove};
use crate::piece::Piece;
use crate::rotation::Rotation;
use crate::rules::{Rules, Scoring};

/// How a search may lower a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Descent {
    /// The piece goes down row by row, which finds every place.
    Steps,
    /// The piece drops all the way, which is several times faster and misses only tucks in mid-air.
    ToFloor,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
    node: usize,
}

#[derive(Clone, Copy)]
struct Node {
    piece: Piece,
    last_move: LastMove,
    came_from: Option<(u16, Action)>,
}

/// A breadth-first search, so each path is a shortest one.
pub struct Reach {
    field: Field,
    scoring: Scoring,
    nodes: Vec<Node>,
}

/// How far a piece's box can stick out past the left wall or the floor.
const OVERHANG: i8 = 2;

impl Reach {
    /// `start` must fit the field. Only a T can spin.
    pub fn explore(field: &Field, start: Piece, rotation: Rotation, descent: Descent) -> Self {
        Self::explore_under(field, start, &Rules { rotation, ..Rules::MODERN }, descent)
    }

    /// As [`Self::explore`], with the kicks and the spins of these rules.
    pub fn explore_under(field: &Field, start: Piece, rules: &Rules, descent: Descent) -> Self {
        use Action::*;
        let Rules { rotation, scoring, .. } = *rules;
        let down = if descent == Descent::Steps { StepDown } else { DropToFloor };
        let mut rows_seen = [[[0u64; WIDTH + OVERHANG as usize]; 4]; 3];
        let mut is_new = |piece: Piece, last_move: LastMove| {
            let rows =
                &mut rows_seen[last_move as usize][piece.facing as usize][(piece.x + OVERHANG) as usize];
            let before = *rows;
            *rows |= 1 << (piece.y + OVERHANG);
            *rows != before
        };

        let mut nodes = Vec::with_capacity(128);
        is_new(start, LastMove::Other);
        nodes.push(Node { piece: start, last_move: LastMove::Other, came_from: None });
        let mut next = 0;
        while let Some(&Node { piece: from, .. }) = nodes.get(next) {
            for action in [TurnClockwise, TurnAnticlockwise, TurnHalf, Left, Right, down] {
                let Some((piece, last_move)) = field.try_move(from, action, rotation) else { continue };
                // The last move matters only where it makes a spin.
                let spins = field.spin(piece, last_move, scoring) != Spin::None;
                let last_move = if spins { last_move } else { LastMove::Other };
                if is_new(piece, last_move) {
                    nodes.push(Node { piece, last_move, came_from: Some((next as u16, action)) });
                }
            }
            next += 1;
        }
        Self { field: *field, scoring, nodes }
    }

    /// The same cells may come more than once, in another facing or with another spin.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.nodes.iter().enumerate().filter(|(_, node)| self.field.supports(node.piece)).map(
            |(index, node)| Placement {
                piece: node.piece,
                spin: self.field.spin(node.piece, node.last_move, self.scoring),
                node: index,
            },
        )
    }

    /// The actions that lock the piece at one of this search's placements.
    pub fn path(&self, placement: &Placement) -> Vec<Action> {
        let came_from = |node: usize| self.nodes[node].came_from;
        let backwards = std::iter::successors(came_from(placement.node), |&(node, _)| came_from(node.into()));
        let mut path = vec![Action::HardDrop];
        path.extend(backwards.map(|(_, action)| action).skip_while(|action| action.descends()));
        path.reverse();
        path
    }
}
