//! Giving up one round. The world checks every round's replay and places by itself.

use linefeud_client_logic::private::ClientExt;
use linefeud_core::Ending;
use linefeud_protocol::{Format, Options, PauseCause, Role, Stage, Support};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

const DOT: usize = 3;

/// The messages all leave at the same moment.
fn concede(world: &mut World, peers: &[usize]) {
    peers.iter().for_each(|&peer| world.with(peer, |client, _| client.concede()));
    world.run_for(ms(200));
}

fn pause(world: &mut World) {
    (0..world.peers.len()).for_each(|peer| world.with(peer, |client, _| client.want_pause(true)));
    world.run_for(secs(1));
    assert_eq!(world.pause_cause(), Some(PauseCause::Agreed));
}

/// The places of a round that must be over already.
#[track_caller]
fn final_places(world: &mut World) -> String {
    assert!(matches!(world.room.stage(), Stage::Result { .. }), "{:?}", world.room.stage());
    places(&world.result())
}

fn notices(world: &World, peer: usize) -> Vec<&str> {
    let lines = world.client(peer).chat().map(|(line, _)| line.text.as_str());
    lines.filter(|text| text.contains("concedes")).collect()
}

fn idle_under<const N: usize>(options: Options) -> World {
    let mut world = lobby([(); N].map(|()| Hands::Idle), options);
    world.start();
    world
}

#[test]
fn whoever_concedes_loses_at_once_and_keeps_their_seat_their_wins_and_the_lead() {
    let mut world = idle_under::<2>(Options::default());
    assert!(world.client(ADA).server_support().can_concede() && !Support::RELEASED.can_concede());
    concede(&mut world, &[BOB]);
    world.start();
    concede(&mut world, &[ADA]);
    assert_eq!(final_places(&mut world), "bob 1*, ada 2");
    assert_eq!(world.result().standings[1].ending, Some(Ending::Forfeited));
    assert_eq!(notices(&world, BOB), ["bob concedes.", "ada concedes."]);
    world.run_for(secs(10));
    assert_eq!(["ada", "bob"].map(|name| world.seat(BOB, name).unwrap().wins), [1, 1]);
    assert!(world.client(ADA).is_leader());
    assert_eq!(world.replays.len(), 2);
}

#[test]
fn a_set_goes_on_also_ahead_of_a_queue() {
    for format in [Format::FreeForAll, Format::WinnerStaysOn] {
        let mut world = idle_under::<2>(Options { format, first_to: 2, ..Options::default() });
        world.add("cy", Role::Player, Hands::Idle, ms(0));
        let ends_set = [BOB, ADA, BOB].map(|loser| {
            world.run_until(secs(10), "the next round is dealt", |world| world.entrants() == "ada bob");
            world.run_for(ms(100));
            concede(&mut world, &[loser]);
            world.result().ends_set()
        });
        assert_eq!(ends_set, [false, false, true]);
    }
}

#[test]
fn conceding_shows_that_a_quiet_player_is_there() {
    let mut world = idle_under::<2>(Options::default());
    world.add("cy", Role::Player, Hands::Idle, ms(0));
    world.run_for(secs(21));
    concede(&mut world, &[ADA]);
    assert_eq!(final_places(&mut world), "bob 1*, ada 2");
    assert_eq!(["ada", "bob"].map(|name| world.seat(CY, name).is_some()), [true, false]);
}

#[test]
fn a_paused_duel_ends() {
    let mut world = idle::<2>(50);
    pause(&mut world);
    concede(&mut world, &[BOB]);
    assert_eq!(final_places(&mut world), "ada 1*, bob 2");
}

#[test]
fn a_duel_ends_in_the_countdown_after_a_pause() {
    let mut world = idle::<2>(50);
    pause(&mut world);
    world.with(ADA, |client, _| client.want_pause(false));
    world.run_for(secs(1));
    concede(&mut world, &[BOB]);
    assert_eq!(final_places(&mut world), "ada 1*, bob 2");
}

#[test]
fn the_others_pause_goes_on_but_not_for_ever() {
    let mut world = idle::<3>(0);
    pause(&mut world);
    concede(&mut world, &[ADA]);
    assert_eq!(world.pause_cause(), Some(PauseCause::Agreed));
    world.run_until(secs(105), "the others play on", World::is_running);
    concede(&mut world, &[BOB]);
    assert_eq!(final_places(&mut world), "cy 1*, bob 2, ada 3");
}

#[test]
fn an_absent_opponent_wins_also_before_the_first_tick() {
    for mut world in [idle::<2>(0), counting_down([(Hands::Idle, 0), (Hands::Idle, 0)])] {
        world.kill(BOB);
        world.run_for(secs(5));
        assert!(matches!(world.pause_cause(), Some(PauseCause::Absent { .. })));
        concede(&mut world, &[ADA]);
        assert_eq!(final_places(&mut world), "bob 1*, ada 2");
    }
}

#[test]
fn neither_a_latecomer_nor_a_leaver_undoes_a_concession_in_the_first_countdown() {
    let mut world = counting_down([(); 3].map(|()| (Hands::Idle, 0)));
    concede(&mut world, &[ADA]);
    world.add("dot", Role::Player, Hands::Idle, ms(0));
    world.run_for(ms(500));
    assert_eq!(world.entrants(), "ada bob cy");
    world.with(BOB, |client, _| client.leave());
    world.run_for(ms(200));
    assert!(matches!(world.room.stage(), Stage::Result { .. }));
    assert_eq!(places(world.client(ADA).outcome().unwrap()), "cy 1*, bob 2, ada 3");
}

#[test]
fn of_two_who_concede_at_once_the_first_to_be_heard_loses() {
    let mut world = playing([(Hands::Idle, 40), (Hands::Idle, 38)]);
    concede(&mut world, &[ADA, BOB]);
    assert_eq!(final_places(&mut world), "ada 1*, bob 2");
    assert_eq!(notices(&world, ADA), ["bob concedes."]);
}

#[test]
fn a_team_plays_on_until_its_last_member_concedes() {
    let mut world = idle_under::<4>(Options { format: Format::Teams, ..Options::default() });
    concede(&mut world, &[ADA, BOB]);
    assert!(world.is_running());
    concede(&mut world, &[DOT]);
    assert_eq!(final_places(&mut world), "ada 1*, cy 1*, bob 2, dot 2");
}

#[test]
fn only_a_living_player_of_a_round_can_concede() {
    let mut world = lobby([(); 3].map(|()| Hands::Idle), Options::default());
    concede(&mut world, &[BOB]);
    world.start();
    let outsiders = [world.add("dot", Role::Player, Hands::Idle, ms(0)), world.watch()];
    world.run_for(secs(1));
    concede(&mut world, &outsiders);
    concede(&mut world, &[ADA, ADA]);
    assert_eq!([ADA, BOB, CY].map(|peer| world.truth(peer).unwrap().is_over()), [true, false, false]);
    assert_eq!(notices(&world, CY), ["ada concedes."]);
}
