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
