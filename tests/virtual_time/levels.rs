//! How the levels of bots compare. The benchmarks run in virtual time, so their figures repeat.
//!
//!     cargo test --test virtual_time levels -- --ignored --nocapture

use linefeud_core::bot::Level;
use linefeud_core::{Gravity, Rules, Stats};
use linefeud_protocol::Role;
use linefeud_server::RoomOptions;

use crate::world::{Hands, World, ms, secs};

const EQUAL_PACE: f64 = 1.5;

fn own_pace(level: u8) -> f64 {
    f64::from(Level::new(level).unwrap().pieces_per_minute()) / 60.0
}

/// Plays a level against the one below, and returns the percentage of rounds that it wins.
fn wins_against_the_level_below(level: u8, rounds: u64, pace: impl Fn(u8) -> f64) -> u64 {
    let (mut wins, mut seconds, mut attacks) = (0, 0.0, [0, 0]);
    for seed in 0..rounds {
        let mut world = World::new(seed, RoomOptions::default());
        world.add("lower", Role::Player, Hands::bot(level - 1, pace(level - 1), 2 * seed), ms(0));
        world.add("higher", Role::Player, Hands::bot(level, pace(level), 2 * seed + 1), ms(0));
        let time = world.run_until(secs(3600), "the round ends", |world| !world.peers[0].outcomes.is_empty());
        let outcome = &world.peers[0].outcomes[0];
        wins += u64::from(outcome.winners().any(|winner| winner.name.as_str() == "higher"));
        seconds += (time - RoomOptions::default().countdown).as_secs_f64();
        for standing in outcome.standings.iter() {
            attacks[usize::from(standing.name.as_str() == "higher")] += standing.stats.attack;
        }
    }
    let [lower, higher] = attacks.map(|lines| 60.0 * f64::from(lines) / seconds);
    println!(
        "level {level} won {wins} of {rounds} rounds of {:.0} s, with {higher:.1} lines of attack a minute to {lower:.1}",
        seconds / rounds as f64
    );
    100 * wins / rounds
}

#[test]
#[ignore = "a benchmark"]
fn level_2_wins_at_its_own_pace() {
    assert!(wins_against_the_level_below(2, 100, own_pace) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_3_wins_at_its_own_pace() {
    assert!(wins_against_the_level_below(3, 100, own_pace) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_4_wins_at_its_own_pace() {
    assert!(wins_against_the_level_below(4, 100, own_pace) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_5_wins_at_its_own_pace() {
    assert!(wins_against_the_level_below(5, 100, own_pace) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_2_wins_at_equal_pace() {
    assert!(wins_against_the_level_below(2, 100, |_| EQUAL_PACE) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_3_wins_at_equal_pace() {
    assert!(wins_against_the_level_below(3, 100, |_| EQUAL_PACE) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_4_wins_at_equal_pace() {
    assert!(wins_against_the_level_below(4, 100, |_| EQUAL_PACE) >= 70);
}

#[test]
#[ignore = "a benchmark"]
fn level_5_wins_at_equal_pace() {
    // Fewer rounds, since these are long and both sides think hard.
    assert!(wins_against_the_level_below(5, 20, |_| EQUAL_PACE) >= 70);
}

#[test]
fn the_slow_levels_steer_a_piece_before_it_can_land() {
    // Ten rows a second, and no lock delay.
    let rules = Rules { gravity: Gravity::Classic, first_level: 12, ..Rules::CLASSIC };
    for level in [1, 2] {
        let mut world =
            World::new(1, RoomOptions { rules: Some(rules), min_players: 1, ..RoomOptions::default() });
        let bot = world.add("bot", Role::Player, Hands::bot(level, own_pace(level), 1), ms(0));
        world.run_for(secs(90));
        let game =
            world.truth(bot).unwrap_or_else(|| panic!("level {level}: {:?}", world.peers[bot].outcomes));
        let Stats { pieces, lines, .. } = game.state().stats;
        assert!(!game.is_over() && lines > pieces / 5, "level {level}: {game:?}");
    }
}
