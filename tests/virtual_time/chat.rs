use linefeud_protocol::Options;

use crate::scenes::*;
use crate::world::{Hands, World, ms};

fn lines(world: &World, peer: usize) -> Vec<String> {
    let line = |(line, _): (&linefeud_protocol::ChatLine, _)| {
        format!("{}: {}", line.from.as_ref().map_or("", |name| name.as_str()), line.text)
    };
    world.client(peer).chat().map(line).collect()
}

#[test]
fn a_newcomer_gets_the_last_thirty_lines_and_a_new_link_does_not_double_them() {
    let mut world = lobby([Hands::Idle], Options::default());
    for number in 0..40 {
        world.with(ADA, |client, _| client.say(&format!("line\x1b {number}")));
        world.run_for(ms(500));
    }
    let eve = world.watch();
    let expected: Vec<_> = (10..40).map(|number| format!("ada: line {number}")).collect();
    for _ in 0..2 {
        world.run_for(ms(900));
        assert_eq!(lines(&world, eve), expected);
        world.cut(eve);
    }
}

#[test]
fn whoever_types_too_fast_is_told_and_gets_their_words_back() {
    let mut world = lobby([Hands::Idle, Hands::Idle], Options::default());
    (0..5).for_each(|number| world.with(ADA, |client, _| client.say(&number.to_string())));
    world.run_for(ms(50));
    assert_eq!((lines(&world, BOB).len(), world.last_heard(ADA)), (4, "Too fast; this was not sent: 4"));
}

fn heard(world: &World, peer: usize) -> Vec<String> {
    world.client(peer).chat().map(|(line, _)| line.text.to_string()).collect()
}

#[test]
fn a_player_gets_all_the_held_lines_or_is_told_of_the_rest() {
    for (said, notice) in [(40, None), (70, Some("Held chat keeps its last 60 lines; you missed 10 more."))] {
        let hands = [Hands::bot(1, 1.0, 1), Hands::bot(1, 1.0, 2)];
        let mut world = lobby(hands, Options { holds_chat: true, ..Options::default() });
        world.start();
        let (eve, before) = (world.watch(), heard(&world, ADA).len());
        for line in 0..said {
            world.run_for(ms(500));
            world.with(eve, |client, _| client.say(&line.to_string()));
        }
        world.run_for(ms(100));
        world.with(BOB, |client, _| client.leave());
        world.run_for(ms(100));
        let lines = (said.max(60) - 60..said).map(|line: u32| line.to_string());
        assert_eq!(
            heard(&world, ADA)[before..],
            notice.map(String::from).into_iter().chain(lines).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_newcomer_gets_no_notice_from_before_the_last_round() {
    let mut world = lobby(
        [Hands::dropper(0, 1), Hands::Idle],
        Options { first_to: 1, hold: false, ..Options::default() },
    );
    world.with(ADA, |client, _| client.say("good luck"));
    world.start();
    assert_eq!(heard(&world, BOB), ["The options have changed: get ready again.", "good luck"]);
    world.result();
    let eve = world.watch();
    world.run_for(ms(200));
    assert_eq!(heard(&world, eve), ["good luck"]);
}
