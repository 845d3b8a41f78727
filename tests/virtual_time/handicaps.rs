//! Attack shares. The benchmark runs in virtual time, so its figures repeat:
//!
//!     cargo test --profile bench --test virtual_time handicaps -- --ignored --nocapture

use linefeud_protocol::{Options, Order, Role, Share};
use linefeud_server::RoomOptions;

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

const AUTOMATIC: fn() -> Options = || Options { automatic_handicaps: true, ..Options::default() };

fn shares<const N: usize>(world: &World) -> [u16; N] {
    std::array::from_fn(|seat| world.client(ADA).roster().seats[seat].share.0)
}

#[test]
fn a_share_scales_attacks_and_carries_what_is_left_over() {
    let mut world = lobby([Hands::Metronome { every: 5 }, Hands::Idle], Options::default());
    world.order(ADA, Order::SetShare(world.id(ADA), Share(15)));
    world.start();
    world.run_until(secs(20), "ada has attacked", |world| {
        world.truth(ADA).unwrap().state().stats.attack >= 40
    });
    let attack = world.truth(ADA).unwrap().state().stats.attack;
    assert_eq!(world.truth(BOB).unwrap().state().stats.received, attack * 15 / 100);
}

#[test]
fn automatic_handicaps_move_a_rung_after_each_round_until_they_are_turned_off() {
    let mut world = lobby([Hands::Idle, Hands::dropper(60, 1), Hands::dropper(0, 1)], AUTOMATIC());
    world.start();
    world.result();
    assert_eq!(shares(&world), [80, 100, 125]);
    world.order(ADA, Order::SetOptions(Options::default()));
    assert_eq!(shares(&world), [100; 3]);
}

/// For each round, in how many of the evenings the first bot won it; and the mean shares at the end.
fn evenings(count: u64, rounds: usize, paces: [f64; 2], options: Options) -> (Vec<u64>, [f64; 2]) {
    let (mut wins, mut mean_shares) = (vec![0; rounds], [0.0; 2]);
    for seed in 0..count {
        let mut world = World::new(seed, RoomOptions::default());
        world.add("ada", Role::Player, Hands::bot(3, paces[0], 2 * seed), ms(0));
        world.run_for(ms(50));
        world.order(ADA, Order::SetOptions(options));
        world.add("bob", Role::Player, Hands::bot(3, paces[1], 2 * seed + 1), ms(0));
        world.peers.iter_mut().for_each(|peer| peer.is_keen = true);
        world.run_until(secs(36_000), "the evening is over", |world| {
            world.peers[ADA].outcomes.len() == rounds
        });
        for (wins, outcome) in wins.iter_mut().zip(&world.peers[ADA].outcomes) {
            *wins += outcome.winners().filter(|winner| winner.name.as_str() == "ada").count() as u64;
        }
        mean_shares
            .iter_mut()
            .zip(shares::<2>(&world))
            .for_each(|(mean, share)| *mean += f64::from(share) / count as f64);
    }
    (wins, mean_shares)
}

#[test]
#[ignore = "a benchmark"]
fn automatic_handicaps_level_a_slow_bot_with_a_fast_one_within_ten_rounds() {
    const EVENINGS: u64 = 60;
    let percent = |wins: &[u64]| 100 * wins.iter().sum::<u64>() / (EVENINGS * wins.len() as u64);
    let (unaided, _) = evenings(EVENINGS, 3, [1.0, 2.5], Options::default());
    println!("1 against 2.5 pieces a second, without handicaps: the slower wins {}%", percent(&unaided));
    for paces in [[1.0, 2.5], [2.0, 2.0]] {
        let (wins, shares) = evenings(EVENINGS, 15, paces, AUTOMATIC());
        let (early, late) = (percent(&wins[7..10]), percent(&wins[10..]));
        println!(
            "{paces:?}: the first wins {early}% of rounds 8 to 10 and {late}% of 11 to 15; mean shares {shares:.0?}"
        );
        println!("  by round, of {EVENINGS}: {wins:?}");
        assert!((35..=65).contains(&early) && (35..=65).contains(&late));
    }
}

#[test]
fn in_teams_a_share_follows_its_players_own_attack() {
    // Ada carries cy, and bob attacks more than cy does until his team is out.
    let hands = [Hands::bot(4, 4.0, 1), Hands::bot(3, 3.0, 2), Hands::bot(1, 0.5, 3), Hands::Idle];
    let mut world = lobby(hands, Options { format: linefeud_protocol::Format::Teams, ..AUTOMATIC() });
    world.start();
    assert_eq!(places(&world.result()), "ada 1*, cy 1*, bob 2, dot 2");
    assert_eq!(shares(&world), [80, 80, 125, 125]);
}
