//! The time of the core's own steps, on a board that is half full.

use divan::{Bencher, black_box};
use linefeud_core::{Action, Board, Game, Kind, Rules, State};

fn main() {
    divan::main();
}

/// An upright I at the left wall clears four rows.
fn game() -> Game {
    let mut board = Board::default();
    assert!((0..10).all(|_| board.raise(0)));
    let mut game = Game::restore(Rules::MODERN, State { board, ..State::default() }).unwrap();
    game.deal(|| Some(Kind::I), &mut |_| ());
    game
}

fn time(bencher: Bencher, game: &Game, action: Action) {
    bencher.with_inputs(|| game.clone()).bench_refs(|game| assert!(game.act(black_box(action), &mut |_| ())));
}

#[divan::bench(args = [Action::Left, Action::TurnClockwise, Action::Hold, Action::HardDrop], sample_size = 100)]
fn action(bencher: Bencher, action: Action) {
    time(bencher, &game(), action);
}

#[divan::bench(sample_size = 100)]
fn quad(bencher: Bencher) {
    let mut game = game();
    assert!(
        [Action::TurnClockwise, Action::LeftWall].into_iter().all(|action| game.act(action, &mut |_| ()))
    );
    time(bencher, &game, Action::HardDrop);
}

#[divan::bench(sample_size = 100)]
fn tick(bencher: Bencher) {
    bencher.with_inputs(game).bench_refs(|game| game.advance_to(game.tick() + 1, &mut |_| ()));
}

#[divan::bench]
fn clone(bencher: Bencher) {
    let game = game();
    bencher.bench(|| black_box(&game).clone());
}
