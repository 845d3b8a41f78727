//! The classic rules, levels and goals.

use linefeud_core::Action::*;
use linefeud_core::*;

use crate::clears::{INTO_THE_WELL, well};
use crate::table::{Table, board};

fn table(rules: Rules, drawing: &str, lines: u32, pieces: &str) -> Table {
    let stats = Stats { lines, ..Stats::default() };
    Table::with(rules, State { board: board(drawing), stats, ..State::default() }, pieces)
}

#[test]
fn classic_speeds_up_every_ten_lines_down_to_100_ms() {
    for (lines, ticks) in [(0, 60), (9, 60), (10, 48), (20, 38), (100, 6), (500, 6)] {
        let mut table = table(Rules::CLASSIC, "", lines, "O");
        assert_eq!(table.wait(ticks - 1).piece().y, 20, "{lines} lines");
        assert_eq!(table.wait(1).piece().y, 19, "{lines} lines");
    }
}

#[test]
fn classic_locks_at_the_next_gravity_step_whatever_the_piece_does() {
    let mut table = table(Rules::CLASSIC, "", 0, "TO");
    assert_eq!(table.play(&[DropToFloor]).wait(59).play(&[Left]).locks(), 0);
    assert_eq!(table.wait(1).locks(), 1);
}

#[test]
fn classic_kicks_only_sideways() {
    let mut table = table(Rules::CLASSIC, "", 0, "IO");
    table.play(&[TurnClockwise, LeftWall, TurnClockwise, TurnHalf]);
    assert_eq!(table.piece(), Piece { kind: Kind::I, facing: Facing::South, x: 0, y: 18 });
    table.play(&[DropToFloor, TurnClockwise]);
    assert_eq!((table.piece().facing, table.game.previews().len()), (Facing::South, 1));
}

#[test]
fn classic_scores_lines_times_the_level_without_bonuses() {
    let mut table = table(Rules::CLASSIC, &well(8), 16, "IIO");
    table.play(&INTO_THE_WELL).play(&INTO_THE_WELL);
    assert_eq!((table.state().stats.score, table.sent()), (800 * 2 + 800 * 3 + 2 * 2 * 18, 8));
}

#[test]
fn marathon_gravity_follows_the_level() {
    let marathon = |first_level| Rules { gravity: Gravity::Marathon, first_level, ..Rules::MODERN };
    assert_eq!(table(marathon(1), "", 0, "O").wait(61).piece().y, 19);
    assert_eq!(table(marathon(9), "", 10, "O").wait(4).piece().y, 19);
    assert_eq!(table(marathon(19), "", 0, "O").wait(1).piece().y, 0);
}

#[test]
fn each_goal_ends_its_game() {
    let end = |goal, rows, ticks| {
        let mut table = table(Rules { goal, ..Rules::MODERN }, &well(rows), 36, "IO");
        table.play(&INTO_THE_WELL).wait(ticks).state().end
    };
    let reached = |tick| Some(End { tick: Tick(tick), how: Ending::ReachedGoal });
    assert_eq!([end(Goal::Lines(40), 3, 0), end(Goal::Lines(40), 4, 9)], [None, reached(0)]);
    assert_eq!([end(Goal::Dig(10), 5, 0), end(Goal::Dig(10), 2, 9)], [None, reached(0)]);
    assert_eq!([end(Goal::Until(Tick(90)), 0, 89), end(Goal::Until(Tick(90)), 0, 99)], [None, reached(90)]);
}

#[test]
fn a_deep_dig_goes_on_until_its_last_row_and_cancels_none() {
    let dug = |rows| {
        let mut table = table(Rules { goal: Goal::DeepDig(rows), ..Rules::MODERN }, &well(4), 36, "IO");
        table.game.queue_garbage(Garbage { lines: 1, hole: 0, due: Tick(0) });
        let state = table.play(&INTO_THE_WELL).state();
        (state.end.is_some(), state.garbage.lines())
    };
    assert_eq!([dug(10), dug(11)], [(true, 1), (false, 1)]);
}
