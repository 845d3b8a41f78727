//! The time that each level takes to choose a move, over the positions of a game of its own.
//!
//!     cargo bench -p linefeud-core

use divan::Bencher;
use linefeud_core::bot::{Level, choose};
use linefeud_core::{Bag, Game, Garbage, Rules, Tick};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

const POSITIONS: u32 = 1000;

/// Pieces to a row of garbage, so that the boards are as untidy as in a round.
const GARBAGE_EVERY: u32 = 7;

fn main() {
    divan::main();
}

fn positions(level: Level, rng: &mut ChaCha8Rng) -> Vec<Game> {
    let (mut game, mut bag) = (Game::new(Rules::MODERN), Bag::default());
    let mut positions = Vec::new();
    for piece in 1..=POSITIONS {
        if game.is_over() {
            (game, bag) = (Game::new(Rules::MODERN), Bag::default());
        }
        let draw = || Some(bag.draw(Rules::MODERN.randomizer, |count| rng.random_range(0..count)));
        game.deal(draw, &mut |_| ());
        if piece % GARBAGE_EVERY == 0 {
            game.queue_garbage(Garbage { lines: 1, hole: rng.random_range(0..10), due: Tick(0) });
        }
        positions.push(game.clone());
        for action in choose(&game, level, &mut || rng.next_u32()) {
            game.act(action, &mut |_| ());
        }
    }
    positions
}

#[divan::bench(args = 1..=Level::HIGHEST, sample_count = POSITIONS, sample_size = 1)]
fn level(bencher: Bencher, number: u8) {
    let (level, mut rng) = (Level::new(number).unwrap(), ChaCha8Rng::seed_from_u64(1));
    let positions = positions(level, &mut rng);
    let mut positions = positions.iter().cycle();
    bencher.bench_local(|| choose(positions.next().unwrap(), level, &mut || rng.next_u32()));
}
