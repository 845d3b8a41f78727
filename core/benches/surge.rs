//! Duels under surge, between level 5 and a level 5 that ignores surge's spins and its run.
//!
//!     cargo bench -p linefeud-core --bench surge [-- ROUNDS]
//!
//! No clock is read, so every machine gets the same figures.

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Bag, Event, Game, Garbage, Rules, Scoring, Spin, Tick, WIDTH};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

const ROUNDS: u64 = 80;
const TARGET_PERCENT: u64 = 60;

struct Duellist {
    game: Game,
    /// The scoring that the bot's search believes in. The game itself is always scored by surge.
    believes: Scoring,
    bag: Bag,
    pieces: ChaCha8Rng,
    next_drop: Tick,
}

#[derive(Default)]
struct Tally {
    wins: u64,
    pieces: u32,
    attack: u32,
    minis: u32,
    /// The longest run of each round, added up.
    longest_runs: u64,
}

impl Duellist {
    fn new(believes: Scoring, seed: u64) -> Self {
        let (game, pieces) = (Game::new(Rules::SURGE), ChaCha8Rng::seed_from_u64(seed));
        Self { game, believes, bag: Bag::default(), pieces, next_drop: Tick(0) }
    }

    /// Plays the next piece at the level's own pace, which varies by a fifth as it does in a room.
    fn play(&mut self, rng: &mut ChaCha8Rng, events: &mut impl FnMut(Event)) {
        let level = Level::new(Level::HIGHEST).unwrap();
        self.game.advance_to(self.next_drop, events);
        let draw =
            || Some(self.bag.draw(Rules::SURGE.randomizer, |count| self.pieces.random_range(0..count)));
        self.game.deal(draw, events);
        let believed = Rules { scoring: self.believes, ..Rules::SURGE };
        let believed = Game::restore(believed, self.game.state().clone()).unwrap();
        for action in choose(&believed, level, &mut || rng.next_u32()) {
            self.game.act(action, events);
        }
        let ticks = 60 * Tick::PER_SECOND / level.pieces_per_minute();
        self.next_drop = self.next_drop + rng.random_range(ticks - ticks / 5..=ticks + ticks / 5);
    }
}

/// Both get the same pieces. Which of them moves first on a shared tick changes with the seed.
fn duel(seed: u64, tallies: &mut [Tally; 2]) {
    let mut duellists = [Scoring::Surge, Scoring::Modern].map(|believes| Duellist::new(believes, seed));
    let (mut rng, mut longest_runs) = (ChaCha8Rng::seed_from_u64(!seed), [0; 2]);
    let order = if seed.is_multiple_of(2) { [0, 1] } else { [1, 0] };
    while duellists.iter().all(|each| !each.game.is_over()) {
        let mover = order.into_iter().min_by_key(|&each| duellists[each].next_drop).unwrap();
        let mut attacks = Vec::new();
        duellists[mover].play(&mut rng, &mut |event| match event {
            Event::Attacked(lines) => attacks.push(lines),
            Event::Cleared(clear) => {
                tallies[mover].minis += u32::from(clear.spin == Spin::Mini && clear.rows != 0);
            }
            _ => {}
        });
        let game = &duellists[mover].game;
        longest_runs[mover] = game.state().streak.hard_clears.max(longest_runs[mover]);
        let due = game.tick() + Rules::SURGE.garbage_delay.into();
        for lines in attacks {
            let hole = rng.random_range(0..WIDTH as u8);
            duellists[1 - mover].game.queue_garbage(Garbage { lines, hole, due });
        }
    }
    for ((tally, Duellist { game, .. }), longest_run) in tallies.iter_mut().zip(duellists).zip(longest_runs) {
        tally.wins += u64::from(!game.is_over());
        tally.pieces += game.state().stats.pieces;
        tally.attack += game.state().stats.attack;
        tally.longest_runs += u64::from(longest_run);
    }
}

fn main() {
    let rounds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(ROUNDS);
    let mut tallies = <[Tally; 2]>::default();
    (0..rounds).for_each(|seed| duel(seed, &mut tallies));
    for (name, tally) in ["level 5", "level 5, ignoring surge"].into_iter().zip(&tallies) {
        let a_piece = |count: u32| f64::from(count) / f64::from(tally.pieces);
        println!(
            "{name}: won {} of {rounds}; {:.2} attack a piece; {:.1} clears by a mini in 100 pieces; \
             a round's longest run {:.1}; {} pieces a round",
            tally.wins,
            a_piece(tally.attack),
            100.0 * a_piece(tally.minis),
            tally.longest_runs as f64 / rounds as f64,
            u64::from(tally.pieces) / rounds,
        );
    }
    assert!(
        100 * tallies[0].wins >= TARGET_PERCENT * rounds,
        "the target is {TARGET_PERCENT}% of the rounds"
    );
}
