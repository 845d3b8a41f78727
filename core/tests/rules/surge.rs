use linefeud_core::Action::*;
use linefeud_core::private::GameExt;
use linefeud_core::*;

use crate::clears::{INTO_THE_WELL, well};
use crate::table::{Table, board};

const S_SPIN: [Action; 4] = [TurnClockwise, DropToFloor, TurnClockwise, HardDrop];

/// A well of the player's own pieces, for which nothing is added.
fn own_well(rows: usize) -> String {
    format!("L......... {}", well(rows).replace('#', "L"))
}

fn state(drawing: &str, run: u16) -> State {
    State { board: board(drawing), streak: Streak { clears: 0, hard_clears: run }, ..State::default() }
}

fn attacks(table: &Table) -> Vec<u32> {
    let lines = |event: &Event| if let Event::Attacked(lines) = event { Some(*lines) } else { None };
    table.events.iter().filter_map(lines).collect()
}

fn queue(table: &mut Table, lines: u32) {
    table.game.queue_garbage(Garbage { lines, hole: 0, due: Tick(1000) });
}

#[test]
fn a_piece_that_turns_into_a_place_it_cannot_leave_is_a_mini_and_is_named() {
    let slot = "LLLLL..LLL LLLL..LLLL L.LLLLLLLL";
    for (rules, spin, run) in [(Rules::SURGE, Spin::Mini, 1), (Rules::MODERN, Spin::None, 0)] {
        let mut table = Table::with(rules, state(slot, 0), "SO");
        table.play(&S_SPIN);
        assert_eq!((table.clear().lines(), table.clear().spin, table.sent()), (2, spin, 1));
        assert_eq!(table.state().streak.hard_clears, run);
        assert_eq!(table.game.spun_piece() == Some(Kind::S), spin == Spin::Mini);
    }
}

#[test]
fn a_piece_that_could_move_or_has_not_turned_is_no_spin() {
    let lock = |drawing, piece, last_move| {
        let falling = Some(Falling { last_move, ..Falling::new(piece) });
        let mut table = Table::with(Rules::SURGE, State { falling, ..state(drawing, 0) }, "O");
        table.play(&[HardDrop]).state().last_clear.map_or(Spin::None, |clear| clear.spin)
    };
    let flat = Piece { kind: Kind::I, facing: Facing::North, x: 3, y: -2 };
    assert_eq!(lock("...L...... LLL....LLL", flat, LastMove::Turn), Spin::Mini);
    assert_eq!(lock("...L...... LLL....LLL", flat, LastMove::Other), Spin::None);
    for open in ["LLL....LLL", "...L...... LL.....LLL", "...L...... LLL.....LL"] {
        assert_eq!(lock(open, flat, LastMove::Turn), Spin::None, "{open}");
    }
}

#[test]
fn a_restored_game_names_no_piece_until_it_recalls_that_very_clear() {
    let mut table = Table::with(Rules::SURGE, state("LLLLL..LLL LLLL..LLLL", 0), "SO");
    table.play(&S_SPIN);
    let mut restored = Game::restore(Rules::SURGE, table.state().clone()).unwrap();
    let mut other = Table::with(Rules::SURGE, state(&own_well(1), 0), "IO");
    restored.recall_spun_piece(&other.play(&INTO_THE_WELL).game);
    assert_eq!((restored.spun_piece(), &restored), (None, &table.game));
    restored.recall_spun_piece(&table.game);
    assert_eq!(restored.spun_piece(), Some(Kind::S));
}

#[test]
fn back_to_back_adds_one_and_so_does_garbage_in_a_quad() {
    let sent =
        |drawing: &str, run| Table::with(Rules::SURGE, state(drawing, run), "IO").play(&INTO_THE_WELL).sent();
    assert_eq!([0, 1, 30].map(|run| sent(&own_well(4), run)), [4, 5, 5]);
    assert_eq!(sent(&(own_well(3) + &well(1)), 0), 5);
    // Garbage that stays below the clear adds nothing, and neither does garbage in a triple.
    assert_eq!([sent(&(own_well(4) + ".#########"), 0), sent(&well(3), 0)], [4, 2]);
}

#[test]
fn an_all_clear_adds_five_and_keeps_the_run() {
    let mut table = Table::with(Rules::SURGE, state("LLL....LLL", 6), "IO");
    assert_eq!((attacks(table.play(&[HardDrop])), table.state().streak.hard_clears), (vec![1 + 5], 7));
}

#[test]
fn a_surge_goes_as_three_attacks_before_the_clears_own() {
    for (run, parts) in [(4, &[][..]), (5, &[1, 1, 2]), (6, &[2, 2, 1]), (7, &[2, 2, 2]), (15, &[5, 5, 4])] {
        let mut table = Table::with(Rules::SURGE, state(&own_well(3), run), "IO");
        let surge = parts.iter().sum();
        assert_eq!((table.game.surge_charge(), table.game.surge_released()), (surge, 0));
        assert_eq!(attacks(table.play(&INTO_THE_WELL)), [parts, &[2]].concat());
        assert_eq!((table.game.surge_charge(), table.game.surge_released()), (0, surge));
        assert_eq!((table.clear().attack, table.state().stats.attack), (surge + 2, surge + 2));
    }
}

#[test]
fn a_surge_grows_with_time_and_waits_through_locks_that_clear_nothing() {
    let late = State { tick: Tick(10_800 + 7500), ..state(&own_well(1), 5) };
    let mut table = Table::with(Rules::SURGE, late, "OIO");
    assert_eq!(table.play(&[HardDrop]).game.surge_charge(), 8);
    assert_eq!(attacks(table.play(&INTO_THE_WELL)), [3, 3, 2]);
}

#[test]
fn the_parts_of_a_surge_cancel_in_their_order() {
    let stats = Stats { pieces: 50, ..Stats::default() };
    let mut table = Table::with(Rules::SURGE, State { stats, ..state(&own_well(1), 9) }, "IO");
    queue(&mut table, 4);
    assert_eq!(attacks(table.play(&INTO_THE_WELL)), [2, 2]);
}

/// Plays a quad as the next piece. Returns the lines that are still queued, those cancelled, and those sent.
fn quad_against(queued: u32, rules: Rules, stats: Stats) -> [u32; 3] {
    let mut table = Table::with(rules, State { stats, ..state(&own_well(4), 0) }, "IO");
    queue(&mut table, queued);
    table.play(&INTO_THE_WELL);
    [table.state().garbage.lines(), table.state().stats.cancelled - stats.cancelled, table.sent()]
}

#[test]
fn the_opening_removes_as_many_lines_again_and_sends_none_of_them() {
    let after = [10, 6, 3, 0].map(|queued| quad_against(queued, Rules::SURGE, Stats::default()));
    assert_eq!(after, [[2, 4, 0], [0, 4, 0], [0, 3, 1], [0, 0, 4]]);
    assert_eq!(quad_against(10, Rules::MODERN, Stats::default()), [6, 4, 0]);
}

#[test]
fn the_opening_ends_with_the_fourteenth_piece() {
    let queued =
        [13, 14].map(|pieces| quad_against(10, Rules::SURGE, Stats { pieces, ..Stats::default() })[0]);
    assert_eq!(queued, [2, 6]);
}

#[test]
fn the_opening_helps_only_whoever_has_sent_no_more_than_waits_for_them() {
    let queued =
        |attack| quad_against(10, Rules::SURGE, Stats { attack, cancelled: 3, ..Stats::default() })[0];
    assert_eq!([queued(13), queued(14)], [2, 6]);
}

/// An I stands in a well beside a stack of 25 rows, where it completes a row or does not.
fn under_a_tower(rules: Rules, clears: bool, pieces: &str) -> Table {
    let drawing = ".########. ".repeat(24) + if clears { "#########." } else { ".########." };
    let falling = Some(Falling::new(Piece { kind: Kind::I, facing: Facing::East, x: 7, y: 0 }));
    let mut table = Table::with(rules, State { falling, ..state(&drawing, 0) }, pieces);
    table.play(&[HardDrop]);
    table
}

#[test]
fn after_a_clear_a_blocked_piece_enters_at_the_first_height_that_fits() {
    let mut table = under_a_tower(Rules::SURGE, true, "OTO");
    assert_eq!(table.piece(), Piece { y: 24, ..Piece::spawned(Kind::O) });
    assert_eq!(table.play(&[Hold]).piece(), Piece { y: 23, ..Piece::spawned(Kind::T) });
    assert!(table.play(&[HardDrop]).game.is_over(), "the clutch has outlasted its clear");
}

#[test]
fn there_is_no_clutch_without_a_clear_or_under_other_rules() {
    for (rules, clears) in [(Rules::SURGE, false), (Rules::MODERN, true), (Rules::GUIDELINE, true)] {
        assert_eq!(under_a_tower(rules, clears, "O").state().end.map(|end| end.how), Some(Ending::ToppedOut));
    }
}

#[test]
fn the_clutch_stops_at_the_ceiling() {
    let streak = Streak { clears: 1, hard_clears: 0 };
    let is_over =
        |rows| Table::with(Rules::SURGE, State { streak, ..state(&well(rows), 0) }, "O").game.is_over();
    assert_eq!([is_over(38), is_over(39)], [false, true]);
}
