//! All matches share one chat.

use linefeud_protocol::Role;

use super::scenes::*;

fn say(world: &mut World, peer: usize, text: &str) {
    world.with(peer, |client, _| client.say(text));
    world.run_for(secs(1));
}

fn heard(world: &World, text: &str) -> [usize; 4] {
    [ADA, BOB, CY, DOT].map(|peer| world.times_heard(peer, text))
}

#[test]
fn a_line_reaches_every_court() {
    let mut world = under_way(4, r#""hold_chat": false"#);
    let eve = world.arrive("eve", Role::Spectator);
    world.wait_to_play(ADA);
    say(&mut world, eve, "good luck");
    assert_eq!(heard(&world, "good luck"), [1; 4]);
}

#[test]
fn held_lines_reach_each_player_once_when_their_own_round_ends() {
    let mut world = under_way(4, r#""hold_chat": true, "first_to": 3"#);
    let eve = world.arrive("eve", Role::Spectator);
    world.wait_to_play(ADA);
    say(&mut world, eve, "first");
    assert_eq!(heard(&world, "first"), [0; 4]);
    world.beat(ADA, DOT);
    say(&mut world, DOT, "second");
    assert_eq!((heard(&world, "first"), heard(&world, "second")), ([1, 0, 0, 1], [1, 0, 0, 1]));
    world.wait_to_play(ADA);
    say(&mut world, eve, "third");
    world.cut(BOB);
    world.run_for(secs(1));
    assert_eq!(heard(&world, "second"), [1, 0, 0, 1]);
    world.beat(BOB, CY);
    assert_eq!(heard(&world, "third"), [0, 1, 1, 0]);
    world.beat(ADA, DOT);
    assert_eq!(["first", "second", "third"].map(|text| heard(&world, text)), [[1; 4]; 3]);
}
