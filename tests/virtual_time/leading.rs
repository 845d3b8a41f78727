//! The leader's role and orders, and those who keep a room waiting.

use linefeud_core::{Gravity, Rotation};
use linefeud_protocol::*;
use linefeud_server::RoomOptions;

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn three() -> World {
    lobby([Hands::Idle, Hands::Idle, Hands::Idle], Options::default())
}

fn leader(world: &World, seen_by: usize) -> &str {
    let client = world.client(seen_by);
    client.roster().leader.map_or("nobody", |leader| client.seat(leader).unwrap().name.as_str())
}

#[test]
fn the_first_person_with_a_seat_leads() {
    let mut world = World::new(1, RoomOptions::default());
    for (name, role, expected) in
        [("bot", Role::Bot, "nobody"), ("eve", Role::Spectator, "nobody"), ("ada", Role::Player, "ada")]
    {
        world.add(name, role, Hands::Idle, ms(0));
        world.run_for(ms(50));
        assert_eq!(leader(&world, 0), expected);
    }
}

#[test]
fn the_role_passes_on_when_the_leader_leaves_watches_or_stays_away() {
    let mut world = lobby([Hands::Idle, Hands::Idle, Hands::Idle, Hands::Idle], Options::default());
    world.with(ADA, |client, _| client.leave());
    world.run_for(ms(50));
    assert_eq!((leader(&world, CY), world.last_heard(CY)), ("bob", "bob leads the room now."));
    world.with(BOB, |client, _| client.want_seat(false));
    world.run_for(ms(50));
    world.kill(CY);
    world.run_for(secs(9));
    assert_eq!(leader(&world, BOB), "cy");
    world.run_for(secs(2));
    assert_eq!(leader(&world, BOB), "dot");
}

#[test]
fn nobody_else_can_do_the_leaders_work() {
    let mut world = three();
    let eve = world.watch();
    world.ready(&[BOB, CY]);
    let (cy, before) = (world.id(CY), world.client(ADA).roster().clone());
    for order in [
        Order::Start,
        Order::SetOptions(Options { hold: false, ..Options::default() }),
        Order::AddBot { level: 1 },
        Order::Bench(cy),
        Order::Kick(cy),
        Order::Ban(cy),
        Order::HandOver(cy),
        Order::SetShare(cy, Share(50)),
        Order::SetTeam(cy, Team::Gold),
    ] {
        world.order(eve, order);
        world.order(BOB, order);
        assert_eq!(world.last_heard(BOB), "Only the room's leader can do that.");
    }
    let after = world.client(ADA).roster();
    assert_eq!(
        (&after.seats, after.options, after.leader, world.round()),
        (&before.seats, before.options, before.leader, None)
    );
}

#[test]
fn the_leader_can_hand_over_and_start_without_stragglers() {
    let mut world = three();
    world.order(ADA, Order::HandOver(world.id(BOB)));
    world.order(BOB, Order::Start);
    assert_eq!(world.last_heard(BOB), "No opponent is ready yet.");
    world.ready(&[CY]);
    world.order(BOB, Order::Start);
    assert_eq!((world.entrants().as_str(), world.client(ADA).me().is_some()), ("bob cy", true));
}

#[test]
fn a_kicked_player_may_return_and_a_banned_one_may_not() {
    let mut world = three();
    world.order(ADA, Order::Kick(world.id(BOB)));
    world.order(ADA, Order::Ban(world.id(CY)));
    assert!(world.client(BOB).failure().unwrap().to_string().contains("removed you"));
    [BOB, CY].into_iter().for_each(|peer| world.restart(peer));
    world.run_for(secs(1));
    assert!(
        world.client(BOB).me().is_some()
            && world.client(CY).failure().unwrap().to_string().contains("banned you")
    );

    // The ban is on the identity, and not on the name.
    let namesake = world.add("cy", Role::Player, Hands::Idle, ms(0));
    world.run_for(secs(1));
    assert!(world.client(namesake).me().is_some());
}

#[test]
fn a_client_that_never_says_who_it_is_gets_no_seat_and_no_voice() {
    let mut world = three();
    let link = world.room.join(&Join::new(Name::salvage("mal"), Role::Player), world.now).unwrap();
    for _ in 0..11 {
        world.room.receive(link, vec![ClientMessage::Say(Sentence::new("boo"))], world.now);
        world.run_for(secs(1));
        assert_eq!((world.client(ADA).roster().seats.len(), world.last_heard(ADA)), (3, ""));
    }
    assert!(world.room.poll_transmit(link, world.now).unwrap().is_last);
}

#[test]
fn options_clear_ready_marks_reach_the_rules_and_wait_for_the_rounds_end() {
    let mut world = three();
    world.ready(&[BOB]);
    let options = Options {
        plain_srs: true,
        previews: 2,
        hold: false,
        gravity: 9,
        garbage_delay: 60,
        garbage_cap: 3,
        ..Options::default()
    };
    world.order(ADA, Order::SetOptions(options));
    assert_eq!((world.client(CY).roster().options, world.seat(CY, "bob").unwrap().ready), (options, false));

    world.start();
    let rules = *world.client(BOB).game().unwrap().rules();
    assert_eq!((rules.rotation, rules.previews, rules.hold), (Rotation::Srs, 2, false));
    assert_eq!(
        (rules.gravity, rules.level(500), rules.garbage_delay, rules.garbage_cap),
        (Gravity::Steady, 9, 60, 3)
    );
    world.order(ADA, Order::SetOptions(Options::default()));
    assert_eq!(
        (world.last_heard(ADA), *world.room.options()),
        ("That has to wait until this round is over.", options)
    );
}

#[test]
fn options_out_of_range_are_refused() {
    let (mut world, usual) = (three(), Options::default());
    for options in [
        Options { garbage_delay: 19, ..usual },
        Options { seats: 100, ..usual },
        Options { seats: 2, ..usual },
        Options { messiness_percent: 101, ..usual },
        Options { unlisted: true, ..usual },
    ] {
        world.order(ADA, Order::SetOptions(options));
        assert_eq!(*world.room.options(), usual);
    }
}

#[test]
fn whoever_keeps_the_others_waiting_for_a_minute_is_warned_and_then_benched() {
    let mut world = three();
    world.ready(&[BOB]);
    world.run_for(secs(300));
    assert!(!world.seat(BOB, "ada").unwrap().is_warned, "one player cannot start, so nobody is waiting");
    world.ready(&[CY]);
    world.run_for(secs(59));
    assert!(world.seat(ADA, "ada").unwrap().is_warned);
    world.run_for(secs(1));
    assert_eq!(
        (world.client(ADA).me(), leader(&world, ADA), world.entrants().as_str()),
        (None, "bob", "bob cy")
    );

    // A new link does not undo it.
    world.cut(ADA);
    world.run_for(secs(2));
    assert_eq!((world.client(ADA).me(), world.client(ADA).roster().spectators), (None, 1));
}

#[test]
fn the_leader_can_bench_sooner_or_turn_it_off() {
    let mut world = lobby(
        [Hands::Idle, Hands::Idle, Hands::Idle],
        Options { benches_idlers: false, ..Options::default() },
    );
    world.ready(&[ADA, BOB]);
    world.run_for(secs(300));
    assert_eq!(world.entrants(), "");
    world.order(ADA, Order::Bench(world.id(CY)));
    assert_eq!(world.entrants(), "ada bob");
}

#[test]
fn anyone_can_swap_between_rounds_and_keeps_their_wins() {
    let mut world = playing([(Hands::Idle, 0), (Hands::dropper(30, 1), 0)]);
    let swap = |world: &mut World, wants| {
        world.with(ADA, |client, _| client.want_seat(wants));
        world.run_for(ms(50));
        world.seat(BOB, "ada").map(|seat| seat.wins)
    };
    assert_eq!(swap(&mut world, false), Some(0), "not in the middle of her round");
    world.result();
    assert_eq!([swap(&mut world, false), swap(&mut world, true)], [None, Some(1)]);
}

#[test]
fn a_seated_bot_plays_and_goes_with_the_last_person() {
    let mut world = lobby([Hands::Idle], Options::default());
    world.order(ADA, Order::AddBot { level: 4 });
    world.start();
    let outcome = world.result();
    assert_eq!(places(&outcome), "bot4 1*, ada 2");
    assert!(outcome.standings[0].stats.attack > 10);

    world.with(ADA, |client, _| client.leave());
    world.run_for(ms(50));
    assert!(world.room.is_empty() && world.room.deadline().is_none());
}

#[test]
fn seated_bots_never_get_their_leader_benched() {
    let mut world = lobby([Hands::Idle], Options { seats: 3, ..Options::default() });
    (0..3).for_each(|_| world.order(ADA, Order::AddBot { level: 1 }));
    assert!(world.last_heard(ADA).starts_with("All seats are taken"));
    world.run_for(secs(300));
    assert_eq!((world.client(ADA).roster().seats.len(), world.round()), (3, None));
}
