use linefeud_core::Action::*;
use linefeud_core::*;

use crate::table::{Table, board};

pub(crate) const INTO_THE_WELL: [Action; 3] = [TurnClockwise, RightWall, HardDrop];

pub(crate) fn well(rows: usize) -> String {
    "#########. ".repeat(rows)
}

/// What the clear scores, without the points for the drop.
fn points(table: &mut Table, actions: &[Action]) -> u64 {
    table.play(&actions[..actions.len() - 1]).play(&[DropToFloor]);
    let before = table.state().stats.score;
    table.play(&[HardDrop]).state().stats.score - before
}

#[test]
fn plain_clears_send_0_1_2_and_4() {
    for (lines, attack, score) in [(1, 0, 100), (2, 1, 300), (3, 2, 500), (4, 4, 800)] {
        let mut table = Table::new(&format!("#......... {}", well(lines)), "IO");
        assert_eq!(points(&mut table, &INTO_THE_WELL), score);
        assert_eq!((table.clear().lines(), table.sent()), (lines as u32, attack));
    }
}

#[test]
fn a_second_quad_in_a_row_is_a_combo_and_back_to_back() {
    let mut table = Table::new(&well(9), "IIO");
    table.play(&INTO_THE_WELL);
    assert_eq!(points(&mut table, &INTO_THE_WELL), 1200 + 50);
    assert_eq!((table.clear().combo, table.clear().chain, table.clear().attack), (1, 1, 6));
}

#[test]
fn a_lock_without_a_clear_ends_the_combo_but_not_the_chain() {
    let mut table = Table::new(&well(9), "IOIIO");
    table.play(&INTO_THE_WELL).play(&[HardDrop]).play(&INTO_THE_WELL);
    assert_eq!((table.clear().combo, table.clear().chain, table.clear().attack), (0, 1, 5));
    table.play(&INTO_THE_WELL);
    assert_eq!((table.clear().lines(), table.clear().chain, table.state().streak.hard_clears), (1, 0, 0));
}

#[test]
fn an_all_clear_adds_ten_lines() {
    let mut table = Table::new(&well(4), "IO");
    assert_eq!(points(&mut table, &INTO_THE_WELL), 800 + 2000);
    assert_eq!((table.clear().all_clear, table.sent()), (true, 14));
}

#[test]
fn attacks_have_doubled_125_seconds_after_the_third_minute() {
    let state = State { board: board(&well(5)), tick: Tick(10_800 + 7500), ..State::default() };
    assert_eq!(Table::with(Rules::MODERN, state, "IO").play(&INTO_THE_WELL).sent(), 8);
}

#[test]
fn drops_score_by_the_row() {
    let mut table = Table::new("", "OO");
    assert_eq!(table.play(&[StepDown, StepDown, HardDrop]).state().stats.score, 2 + 2 * 18);
}
