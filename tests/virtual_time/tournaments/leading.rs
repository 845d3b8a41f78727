//! Who referees, and who leads meanwhile.

use linefeud_client_logic::private::TournamentExt;
use linefeud_protocol::private::{Act, Ruling};
use linefeud_protocol::{Order, Role};

use super::scenes::*;

const PAUSE: Ruling = Ruling { act: Act::Pause(SECOND), consent: 0 };

fn referees(world: &World) -> Vec<usize> {
    let is_referee = |&peer: &usize| world.peers[peer].is_running && world.client(peer).is_referee();
    (0..world.peers.len()).filter(is_referee).collect()
}

#[test]
fn a_leader_who_watches_referees() {
    let mut world = gathering(3, "");
    world.with(ADA, |client, _| client.want_seat(false));
    world.run_for(secs(15));
    world.begin();
    assert_eq!((world.seeds(), referees(&world)), ("bob cy".into(), vec![ADA]));
    world.rule(Act::WalkOver(FIRST, 1));
    world.assert_all_heard("cy wins the tournament.");
    world.run_for(secs(15));
    assert_eq!(world.client(BOB).roster().leader, Some(world.id(ADA)));
}

#[test]
fn a_referee_rules_from_within_a_round_and_nobody_else_can() {
    let mut world = under_way(4, "");
    world.wait_to_play(ADA);
    world.send_ruling(BOB, PAUSE);
    assert_eq!(world.last_heard(BOB), "Only the referee can do that.");
    world.send_ruling(ADA, PAUSE);
    world.assert_all_heard("ada, as referee, paused bob v cy.");
    assert!(world.client(ADA).can_act());
}

#[test]
fn no_competitor_gets_the_lead_while_the_referee_is_away() {
    let mut world = called(4, r#""ready_seconds": 300"#);
    world.order(ADA, Order::HandOver(world.id(BOB)));
    assert_eq!(world.last_heard(ADA), "That has to wait until the tournament is over.");
    world.kill(ADA);
    for _ in 0..2 {
        world.run_for(secs(130));
        assert_eq!((world.client(BOB).roster().leader, referees(&world)), (None, vec![]));
        world.restart_server();
    }
    world.restart(ADA);
    world.run_for(secs(2));
    assert_eq!((world.client(BOB).roster().leader, referees(&world)), (Some(world.id(ADA)), vec![ADA]));
}

#[test]
fn the_lead_passes_on_once_it_is_over() {
    let mut world = called(2, r#""ready_seconds": 15"#);
    world.with(ADA, |client, _| client.leave());
    world.run_for(secs(16));
    assert_eq!(world.client(BOB).roster().leader, Some(world.id(BOB)));
}

#[test]
fn the_operator_and_the_host_referee_too() {
    let mut world = under_way(4, "");
    let operator = world.add("root", Role::Spectator, Hands::Idle, ms(0));
    world.peers[operator].join.operator_secret = "secret".parse().ok();
    world.restart(operator);
    world.trust(DOT);
    world.run_for(secs(1));
    assert_eq!(referees(&world), [ADA, DOT, operator]);
    world.send_ruling(operator, PAUSE);
    world.assert_all_heard("root, as referee, paused bob v cy.");
    world.send_ruling(DOT, Ruling { act: Act::Resume(SECOND), consent: 0 });
    world.assert_all_heard("dot, as referee, let bob v cy go on.");
}

#[test]
fn a_competitors_rulings_do_not_crowd_out_the_referees_while_the_disk_is_busy() {
    let mut world = under_way(4, "");
    world.disk().delay = secs(1);
    world.beat(ADA, DOT);
    world.with(BOB, |client, _| (0..100).for_each(|_| client.rule(PAUSE)));
    world.run_for(ms(50));
    world.send_ruling(ADA, PAUSE);
    world.run_for(secs(2));
    assert_eq!(world.times_heard(CY, "ada, as referee, paused bob v cy."), 1);
}
