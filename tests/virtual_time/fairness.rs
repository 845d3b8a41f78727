//! Benchmarks of what a slow link costs a player. They run in virtual time, so their figures repeat.
//!
//!     cargo test --profile bench --test virtual_time fairness -- --ignored --nocapture

use linefeud_protocol::{Outcome, Role};
use linefeud_server::RoomOptions;

use crate::world::{Hands, World, ms, secs};

/// One round of two default bots at two pieces a second: `near` at 0 ms, and `far`.
fn duel(seed: u64, far_round_trip: u64) -> (Outcome, World) {
    let mut world = World::new(seed, RoomOptions::default());
    world.add("near", Role::Player, Hands::bot(3, 2.0, 2 * seed), ms(0));
    world.add("far", Role::Player, Hands::bot(3, 2.0, 2 * seed + 1), ms(far_round_trip));
    world.run_until(secs(3600), "the round ends", |world| !world.peers[0].outcomes.is_empty());
    (world.peers[0].outcomes[0].clone(), world)
}

#[test]
#[ignore = "a benchmark"]
fn a_player_at_200_ms_wins_half_of_the_rounds() {
    const ROUNDS: usize = 4000;
    let winners = (0..).filter_map(|seed| Some(duel(seed, 200).0.winners().next()?.name.clone()));
    let far_wins = winners.take(ROUNDS).filter(|name| name.as_str() == "far").count();
    let share = 100.0 * far_wins as f64 / ROUNDS as f64;
    println!("the bot at 200 ms won {far_wins} of {ROUNDS} decided rounds: {share:.1}%");
    assert!((47.0..=53.0).contains(&share));
}

#[test]
#[ignore = "a benchmark"]
fn no_correction_moves_a_cell_at_any_ping() {
    for round_trip in [0, 50, 200, 400] {
        let (mut corrections, mut moved, mut seconds) = (0, 0, 0);
        for seed in 0..200 {
            let (_, world) = duel(seed, round_trip);
            corrections += world.promises.corrections;
            moved += world.promises.moved;
            seconds += world.now.as_secs();
        }
        println!(
            "{round_trip} ms: {moved} of {corrections} packets moved a cell, in 200 rounds and {seconds} s"
        );
        assert_eq!(moved, 0);
    }
}
