use linefeud_core::*;

use crate::table::bags;

#[test]
fn playing_and_cloning_a_game_allocate_nothing() {
    [Rules::MODERN, Rules::SURGE, Rules::GUIDELINE].into_iter().for_each(play_without_allocating);
}

fn play_without_allocating(rules: Rules) {
    let (mut game, mut pieces) = (Game::new(rules), bags(1));
    for number in 0..500 {
        let dealt: Vec<_> = pieces.by_ref().take(DEALT_AHEAD - game.state().dealt.len()).collect();
        let actions = bot::choose(&game, bot::Level::default(), &mut || 0);
        let allocations = allocation_counter::measure(|| {
            let mut dealt = dealt.iter().copied();
            game.deal(|| dealt.next(), &mut |_| ());
            game.queue_garbage(Garbage { lines: u32::from(number % 10 == 0), hole: 3, due: game.tick() });
            game.advance_to(game.tick() + 5, &mut |_| ());
            actions.iter().for_each(|&action| _ = game.act(action, &mut |_| ()));
            game = std::hint::black_box(game.clone());
        });
        assert_eq!(allocations.count_total, 0, "at piece {number}");
    }
    let Stats { lines, risen, cancelled, .. } = game.state().stats;
    assert!(lines > 100 && risen > 0 && cancelled > 0, "the game has not exercised much");
}
