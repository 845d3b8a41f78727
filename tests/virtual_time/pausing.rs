use linefeud_core::Action;
use linefeud_protocol::{Flow, PauseCause, Role};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn want_pause(world: &mut World, peers: &[usize], wants: bool) {
    peers.iter().for_each(|&peer| world.with(peer, |client, _| client.want_pause(wants)));
    world.run_for(ms(700));
}

#[test]
fn a_round_stops_when_all_living_players_agree() {
    let mut world = playing([(Hands::Idle, 0), (Hands::Idle, 300), (Hands::dropper(0, 1), 0)]);
    world.run_for(secs(1));
    want_pause(&mut world, &[ADA], true);
    assert!(world.is_running() && world.seat(BOB, "ada").unwrap().wants_pause);
    want_pause(&mut world, &[BOB], true);
    assert_eq!(world.pause_cause(), Some(PauseCause::Agreed));

    let stop = world.tick();
    world.run_for(secs(60));
    for peer in [ADA, BOB] {
        assert_eq!(
            (world.client(peer).game().unwrap().tick(), world.truth(peer).unwrap().tick()),
            (stop, stop)
        );
        assert!(!world.with(peer, |client, now| client.act(&[Action::Left], now)));
    }
}

#[test]
fn a_request_can_be_taken_back() {
    let mut world = idle::<2>(0);
    want_pause(&mut world, &[ADA], true);
    want_pause(&mut world, &[ADA], false);
    want_pause(&mut world, &[BOB], true);
    assert!(world.is_running());
}

#[test]
fn any_player_but_no_spectator_resumes_after_three_seconds() {
    let mut world = idle::<2>(0);
    let eve = world.watch();
    want_pause(&mut world, &[ADA, BOB], true);
    want_pause(&mut world, &[eve], false);
    assert_eq!(world.pause_cause(), Some(PauseCause::Agreed));
    world.with(BOB, |client, _| client.want_pause(false));
    assert_eq!(world.run_until(secs(5), "play goes on", World::is_running).as_millis(), 3000);
}

#[test]
fn bots_and_absent_players_agree_by_themselves() {
    let mut world = counting_down([(Hands::Idle, 0), (Hands::Idle, 0)]);
    world.add("cy", Role::Bot, Hands::Idle, ms(0));
    world.run_for(secs(5));
    world.kill(BOB);
    want_pause(&mut world, &[ADA], true);
    assert_eq!((world.room.games().count(), world.pause_cause()), (3, Some(PauseCause::Agreed)));
}

#[test]
fn an_absent_players_time_does_not_run_in_an_agreed_pause() {
    let mut world = idle::<2>(0);
    world.kill(BOB);
    world.run_for(secs(10));
    want_pause(&mut world, &[ADA], true);
    world.run_for(secs(600));
    world.with(ADA, |client, _| client.want_pause(false));
    world.run_for(ms(1));
    assert!(matches!(world.pause_cause(), Some(PauseCause::Absent { left_ms: 19_900..=20_000, .. })));
    world.restart(BOB);
    world.run_until(secs(2), "bob plays on", |world| world.client(BOB).can_act());
}

#[test]
fn an_action_stamped_before_the_pause_applies_whenever_it_arrives() {
    let mut world = idle::<2>(0);
    want_pause(&mut world, &[BOB], true);
    want_pause(&mut world, &[ADA, ADA], false);
    world.with(ADA, |client, _| client.want_pause(true));
    world.run_for(ms(1));
    world.peers[ADA].up_stalled_until = world.now + ms(1400);
    assert!(world.with(ADA, |client, now| client.act(&[Action::HardDrop], now)));
    world.run_for(secs(2));
    assert_eq!(
        (world.pause_cause(), world.truth(ADA).unwrap().piece_number()),
        (Some(PauseCause::Agreed), 1)
    );
}

#[test]
fn a_suspended_server_comes_back_paused_with_nobody_dead() {
    let mut world = playing([(Hands::bot(3, 2.0, 1), 20), (Hands::Idle, 20), (Hands::Idle, 200)]);
    world.run_for(secs(2));
    let before = world.tick();
    world.server_stalled_until = world.now + secs(3600);
    world.run_for(secs(3610));
    assert!(
        matches!(world.round(), Some((tick, Flow::Paused { cause: PauseCause::Suspended, .. })) if tick == before + 60)
    );
    assert!(world.room.games().all(|(_, game)| !game.is_over()));
    want_pause(&mut world, &[CY], false);
    world.run_until(secs(4), "all play on", |world| world.peers.iter().all(|peer| peer.client.can_act()));
}

#[test]
fn a_newcomer_does_not_end_a_pause_in_the_first_countdown() {
    let mut world = World::new(1, Default::default());
    for name in ["ada", "bob"] {
        let peer = world.add(name, Role::Player, Hands::Idle, ms(0));
        world.with(peer, |client, _| client.set_ready(true));
    }
    world.run_for(secs(1));
    want_pause(&mut world, &[ADA, BOB], true);
    world.add("cy", Role::Bot, Hands::Idle, ms(0));
    world.run_for(secs(10));
    assert_eq!((world.pause_cause(), world.tick().0), (Some(PauseCause::Agreed), 0));
}
