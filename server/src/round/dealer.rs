//! The source of pieces. Each board has a dealer with the same seed, which no client learns.

use linefeud_core::private::{DEEP_DIG_ROWS, count_garbage_rows};
use linefeud_core::{Bag, Board, Game, Garbage, Goal, Kind, Randomizer, WIDTH};
use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

pub(super) struct Dealer {
    rng: ChaCha12Rng,
    randomizer: Randomizer,
    bag: Bag,
    /// The holes of the rows that a deep dig has not been given yet.
    holes: Vec<u8>,
}

impl Dealer {
    pub(super) fn new(randomizer: Randomizer, seed: [u8; 32]) -> Self {
        Self { rng: ChaCha12Rng::from_seed(seed), randomizer, bag: Bag::default(), holes: Vec::new() }
    }

    pub(super) fn next(&mut self) -> Kind {
        self.bag.draw(self.randomizer, |count| self.rng.random_range(0..count))
    }

    /// The first board is empty, or holds the garbage to dig through, with no hole straight above another.
    pub(super) fn first_board(&mut self, goal: Goal) -> Board {
        let (rows, at_first) = match goal {
            Goal::Dig(rows) => (rows, rows),
            Goal::DeepDig(rows) => (rows, rows.min(DEEP_DIG_ROWS)),
            _ => return Board::default(),
        };
        let mut hole = self.rng.random_range(0..WIDTH as u8);
        for _ in 0..rows {
            hole = (hole + self.rng.random_range(1..WIDTH as u8)) % WIDTH as u8;
            self.holes.push(hole);
        }
        let mut board = Board::default();
        self.holes.drain(..usize::from(at_first)).all(|hole| board.raise(hole));
        self.holes.reverse();
        board
    }

    /// The next row of a deep dig, once `game` has room for it.
    pub(super) fn next_row(&mut self, game: &Game) -> Option<Garbage> {
        let state = game.state();
        let on_board = || count_garbage_rows(&state.board);
        let hole = self.holes.pop_if(|_| on_board() + state.garbage.lines() < DEEP_DIG_ROWS.into())?;
        Some(Garbage { lines: 1, hole, due: state.tick })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sevens(randomizer: Randomizer) -> Vec<[usize; 7]> {
        let mut dealer = Dealer::new(randomizer, [1; 32]);
        (0..1000).map(|_| std::array::from_fn(|_| dealer.next() as usize)).collect()
    }

    fn is_a_bag(mut seven: [usize; 7]) -> bool {
        seven.sort_unstable();
        seven == [0, 1, 2, 3, 4, 5, 6]
    }

    #[test]
    fn bags_hold_each_piece_once_in_shuffled_order() {
        let bags = sevens(Randomizer::Bags);
        assert!(bags.iter().copied().all(is_a_bag));
        assert!(bags.iter().collect::<std::collections::HashSet<_>>().len() > 800);
    }

    #[test]
    fn uniform_pieces_are_even_but_not_in_bags() {
        let sevens = sevens(Randomizer::Uniform);
        assert!(sevens.iter().filter(|&&seven| is_a_bag(seven)).count() < 20);
        for kind in 0..7 {
            assert!(
                (900..1100).contains(&sevens.as_flattened().iter().filter(|&&dealt| dealt == kind).count())
            );
        }
    }
}
