use linefeud_core::private::Ruleset;
use linefeud_core::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::table::bags;

#[derive(Clone, Debug)]
enum Step {
    Act(Action),
    BotMove,
    Wait(u32),
    Attack(u32, u8),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        12 => prop::sample::select(&Action::ALL[..]).prop_map(Step::Act),
        // Random keys alone hardly ever clear a line.
        12 => Just(Step::BotMove),
        4 => (0..90u32).prop_map(Step::Wait),
        1 => (1..6u32, 0..10u8).prop_map(|(lines, hole)| Step::Attack(lines, hole)),
    ];
    prop::collection::vec(step, 0..400)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cells_never_overlap_leave_the_board_or_get_lost(seed: u64, ruleset in prop::sample::select(&Ruleset::ALL[..]), steps in steps()) {
        let mut game = Game::new(ruleset.rules());
        let (mut pieces, mut removed_in_opening) = (bags(seed), 0);
        for step in steps {
            let before = game.state().stats;
            let events = &mut |_| ();
            game.deal(|| pieces.next(), events);
            match step {
                Step::Act(action) => _ = game.act(action, events),
                Step::BotMove => for action in bot::choose(&game, bot::Level::default(), &mut || 0) {
                    game.act(action, events);
                },
                Step::Wait(ticks) => game.advance_to(game.tick() + ticks, events),
                Step::Attack(lines, hole) => game.queue_garbage(Garbage { lines, hole, due: game.tick() + 30 }),
            }

            let State { board, stats, garbage, .. } = game.state();
            for (x, y) in game.piece().into_iter().chain(game.ghost()).flat_map(Piece::cells) {
                prop_assert!((0..10).contains(&x) && (0..40).contains(&y));
                prop_assert!(board.rows().get(y as usize).is_none_or(|row| row[x as usize] == Cell::Empty));
            }
            let solid = board.rows().as_flattened().iter().filter(|&&cell| cell != Cell::Empty).count();
            prop_assert_eq!(solid as u32 + 10 * stats.lines, 4 * stats.pieces + 9 * stats.risen);
            // Surge's opening removes up to as many lines again as it cancels, and those have no figure.
            let unaccounted = stats.received - stats.cancelled - stats.risen - garbage.lines() - removed_in_opening;
            let is_opening = ruleset == Ruleset::Surge && before.pieces < 14;
            prop_assert!(unaccounted <= u32::from(is_opening) * (stats.cancelled - before.cancelled));
            removed_in_opening += unaccounted;
            prop_assert_eq!(&Board::from_rows(board.rows().iter().copied()), board);
        }
    }
}
