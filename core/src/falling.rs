//! The piece in play, with its gravity and lock delay.

use serde::{Deserialize, Serialize};

use crate::field::Field;
use crate::gravity::Speed;
use crate::movement::{Action, LastMove};
use crate::piece::Piece;
use crate::rules::{Locking, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Falling {
    pub piece: Piece,
    pub last_move: LastMove,
    /// The part of a row that gravity has built up, in the units of its speed.
    pub fall: u32,
    pub grounded_ticks: u8,
    pub restarts_used: u8,
    pub lowest_row: i8,
    /// Whether the piece touched down with no restarts left. It then locks with the tick and moves no more:
    /// a kick back into the air could otherwise keep it in play for ever.
    pub spent: bool,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self {
            piece,
            last_move: LastMove::Other,
            fall: 0,
            grounded_ticks: 0,
            restarts_used: 0,
            lowest_row: piece.lowest_row(),
            spent: false,
        }
    }

    /// Returns whether the piece moved.
    pub(crate) fn steer(&mut self, action: Action, field: &Field, rules: &Rules) -> bool {
        let Some((piece, last_move)) =
            field.try_move(self.piece, action, rules.rotation).filter(|_| !self.spent)
        else {
            return false;
        };
        if field.supports(self.piece) && !self.is_out_of_restarts(rules.locking) {
            self.restarts_used = self.restarts_used.saturating_add(1);
            self.grounded_ticks = 0;
        }
        self.move_to(piece, last_move, field, rules.locking);
        true
    }

    /// Lets one tick pass. Returns whether the piece must lock.
    pub(crate) fn tick(&mut self, speed: Speed, field: &Field, locking: Locking) -> bool {
        let built_up = self.fall.saturating_add(speed.rows);
        let steps = i8::try_from(built_up / speed.ticks).unwrap_or(i8::MAX);
        self.fall = built_up % speed.ticks;

        let room = field.drop_distance(self.piece);
        if room > 0 {
            if steps > 0 {
                self.move_to(self.piece.moved(0, -steps.min(room)), LastMove::Other, field, locking);
            }
            return self.spent;
        }
        self.grounded_ticks = self.grounded_ticks.saturating_add(1);
        match locking {
            Locking::Delay { ticks, .. } => self.spent || self.grounded_ticks >= ticks,
            Locking::OnGravityStep => steps > 0,
        }
    }

    fn move_to(&mut self, piece: Piece, last_move: LastMove, field: &Field, locking: Locking) {
        let touches_down = !field.supports(self.piece) && field.supports(piece);
        self.piece = piece;
        self.last_move = last_move;
        if piece.lowest_row() < self.lowest_row {
            self.lowest_row = piece.lowest_row();
            self.restarts_used = 0;
            self.grounded_ticks = 0;
        }
        self.spent = touches_down && self.is_out_of_restarts(locking);
    }

    fn is_out_of_restarts(&self, locking: Locking) -> bool {
        match locking {
            Locking::Delay { restarts, .. } => self.restarts_used >= restarts,
            Locking::OnGravityStep => false,
        }
    }
}
