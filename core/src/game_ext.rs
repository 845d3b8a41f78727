//! What Linefeud's own crates ask of a game, beyond its public methods.

use crate::clear::Spin;
use crate::game::Game;
use crate::piece::{Kind, Piece};

pub trait GameExt {
    /// Where a piece of this kind would enter now; `None` if it could not.
    fn entry(&self, kind: Kind) -> Option<Piece>;

    /// The piece to name if the last clear was a spin. It is `None` only where any piece can spin, in a game
    /// that has been restored since.
    fn spun_piece(&self) -> Option<Kind>;

    /// Learns the piece of the last clear from the game that this one was restored in place of.
    fn recall_spun_piece(&mut self, earlier: &Self);

    /// The lines that ending the run of hard clears would release now.
    fn surge_charge(&self) -> u32;

    /// The lines that the last clear released as a surge.
    fn surge_released(&self) -> u32;
}

impl GameExt for Game {
    fn entry(&self, kind: Kind) -> Option<Piece> {
        self.state().board.field().entry(kind, self.state().streak, self.rules().scoring)
    }

    fn spun_piece(&self) -> Option<Kind> {
        let is_mini = self.state().last_clear.is_some_and(|clear| clear.spin == Spin::Mini);
        if is_mini && self.rules().scoring.terms().all_spins { self.cleared_with } else { Some(Kind::T) }
    }

    fn recall_spun_piece(&mut self, earlier: &Self) {
        if self.state().last_clear == earlier.state().last_clear {
            self.cleared_with = self.cleared_with.or(earlier.cleared_with);
        }
    }

    fn surge_charge(&self) -> u32 {
        self.rules().scoring.terms().attack.of_surge(self.state().streak.hard_clears, self.tick())
    }

    fn surge_released(&self) -> u32 {
        self.state().last_clear.map_or(0, |clear| self.rules().scoring.terms().attack.surge_in(&clear))
    }
}
