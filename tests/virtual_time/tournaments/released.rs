//! A released client knows nothing of tournaments, and takes part by doing what the chat says.

use linefeud_client_logic::private::TournamentExt;
use linefeud_protocol::private::Act;
use linefeud_protocol::{Format, Role};

use super::scenes::*;

/// Ada and bob, and cy with a released client.
fn with_a_released_client(options: &str) -> World {
    let mut world = gathering(2, options);
    let cy = world.add("cy", Role::Player, Hands::Idle, ms(0));
    world.peers[cy].is_released = true;
    world.with(cy, |client, _| client.set_ready(false));
    world.run_for(secs(1));
    world.begin();
    world
}

#[test]
fn it_is_told_whom_it_plays_and_how_it_ends() {
    let mut world = with_a_released_client("");
    assert_eq!(world.last_heard(CY), "Semi-final: you play bob, first to 1. Get ready within 90 s.");
    world.ready(&[CY]);
    world.beat(CY, BOB);
    assert_eq!(world.last_heard(CY), "Semi-final: bob 0–1 cy");
    world.run_for(secs(5));
    assert_eq!(world.last_heard(CY), "Final: you play ada, first to 1. Get ready within 90 s.");
    world.ready(&[CY]);
    world.beat(CY, ADA);
    world.run_for(secs(5));
    assert_eq!(world.last_heard(CY), "You have won the tournament.");
    assert_eq!(
        (world.client(CY).tournament(), world.client(CY).roster().options.format),
        (None, Format::FreeForAll)
    );
}

#[test]
fn it_is_told_each_time_that_it_has_to_get_ready() {
    let mut world = with_a_released_client("");
    let call = "Semi-final: you play bob, first to 1. Get ready within 90 s.";
    world.ready(&[CY]);
    world.wait_to_play(CY);
    world.rule(Act::PlayAgain(SECOND));
    assert_eq!(world.last_heard(CY), call);
    world.restart_server();
    world.run_for(secs(1));
    assert_eq!(world.last_heard(CY), call);
}

#[test]
fn it_is_told_the_time_that_is_really_left() {
    let mut world = with_a_released_client("");
    world.run_for(secs(40));
    assert_eq!(world.times_heard(CY, "Semi-final: you play bob, first to 1. Get ready within 90 s."), 1);
    world.with(CY, |client, _| client.want_seat(false));
    world.run_for(ms(50));
    assert_eq!(
        world.last_heard(CY),
        "Semi-final: you play bob, first to 1. Take a seat and get ready within 50 s."
    );
}

#[test]
fn it_is_told_what_it_waits_for() {
    let mut world = with_a_released_client(r#""format": "double_knockout""#);
    world.peers[BOB].answers_calls = false;
    world.with(BOB, |client, _| client.set_ready(false));
    world.ready(&[CY]);
    assert_eq!(
        world.last_heard(CY),
        "Winners' round 1: you play bob, first to 1. They have 90 s to get ready."
    );
    world.ready(&[BOB]);
    world.beat(BOB, CY);
    world.run_for(secs(5));
    assert_eq!(world.last_heard(CY), "Losers' final: you wait for the loser of ada v bob.");
}
