//! The source of pieces. Each board has a copy, so all get one sequence, and no client learns its seed.

use linefeud_core::{Bag, Board, Goal, Kind, Randomizer, WIDTH};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha12Rng;

#[derive(Clone)]
pub(super) struct Dealer {
    rng: ChaCha12Rng,
    randomizer: Randomizer,
    bag: Bag,
}

impl Dealer {
    pub(super) fn new(randomizer: Randomizer, seed: &mut ChaCha12Rng) -> Self {
        Self { rng: ChaCha12Rng::from_rng(seed), randomizer, bag: Bag::default() }
    }

    pub(super) fn next(&mut self) -> Kind {
        self.bag.draw(self.randomizer, |count| self.rng.random_range(0..count))
    }

    /// The first board is empty, or holds the garbage to dig through, with no hole straight above another.
    pub(super) fn first_board(&mut self, goal: Goal) -> Board {
        let mut board = Board::default();
        if let Goal::Dig(rows) = goal {
            let mut hole = self.rng.random_range(0..WIDTH as u8);
            for _ in 0..rows {
                hole = (hole + self.rng.random_range(1..WIDTH as u8)) % WIDTH as u8;
                if !board.raise(hole) {
                    break;
                }
            }
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sevens(randomizer: Randomizer) -> Vec<[usize; 7]> {
        let mut dealer = Dealer::new(randomizer, &mut ChaCha12Rng::seed_from_u64(1));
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
