use linefeud_core::Action;
use linefeud_protocol::{Aim, PlayerId};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

const DOT: usize = 3;

/// Returns the target, as a spectator's screen would show it.
fn aim(world: &mut World, peer: usize, aim: Aim) -> PlayerId {
    world.with(peer, |client, _| client.aim(aim));
    world.run_for(ms(600));
    target(world, peer)
}

fn target(world: &World, peer: usize) -> PlayerId {
    world.client(DOT).tactic(world.id(peer)).unwrap().target.unwrap()
}

#[test]
fn each_aim_finds_its_target() {
    let mut world = idle::<4>(0);
    let [ada, bob, cy, dot] = [ADA, BOB, CY, DOT].map(|peer| world.id(peer));
    for (peer, chosen) in [(BOB, cy), (CY, ada), (DOT, bob), (ADA, dot)] {
        assert_eq!(aim(&mut world, peer, Aim::Player(chosen)), chosen);
    }
    assert_eq!(aim(&mut world, ADA, Aim::Attackers), cy);
    assert_eq!(aim(&mut world, CY, Aim::Player(dot)), dot);
    aim(&mut world, BOB, Aim::Player(ada));
    assert_eq!(target(&world, ADA), bob, "it follows whoever attacks now");

    world.with(DOT, |client, now| client.act(&[Action::HardDrop], now));
    assert_eq!(aim(&mut world, ADA, Aim::Weakest), dot);
}

#[test]
fn even_spreads_attacks_evenly() {
    let steady = |seed| (Hands::bot(2, 6.0, seed), 0);
    let mut world = playing([(Hands::bot(3, 4.0, 1), 0), steady(2), steady(3), steady(4)]);
    let ada = world.id(ADA);
    [BOB, CY, DOT].into_iter().for_each(|peer| _ = aim(&mut world, peer, Aim::Player(ada)));
    aim(&mut world, ADA, Aim::Even);
    for _ in 0..20 {
        world.run_for(secs(1));
        let mut received = [BOB, CY, DOT].map(|peer| world.truth(peer).unwrap().state().stats.received);
        received.sort_unstable();
        assert!(received[2] - received[0] <= 8, "no further apart than one attack: {received:?}");
    }
    assert!([BOB, CY, DOT].iter().all(|&peer| world.truth(peer).unwrap().state().stats.received > 0));
}

#[test]
fn a_target_that_dies_is_replaced_at_once_and_its_attacker_gets_the_credit() {
    let mut world =
        playing([(Hands::bot(3, 6.0, 1), 0), (Hands::Idle, 0), (Hands::Idle, 0), (Hands::Idle, 0)]);
    let (ada, bob) = (world.id(ADA), world.id(BOB));
    aim(&mut world, ADA, Aim::Player(bob));
    world.run_until(secs(90), "bob is out", |world| world.client(DOT).tactic(bob).unwrap().target.is_none());
    let (of_ada, of_bob) = (world.client(DOT).tactic(ada).unwrap(), world.client(DOT).tactic(bob).unwrap());
    assert_eq!((of_ada.aim, of_bob.knocked_out_by), (Aim::Random, Some(ada)));
    assert!(
        world.client(DOT).tactics().iter().all(|tactic| tactic.target != Some(bob))
            && of_ada.target.is_some()
    );
}
