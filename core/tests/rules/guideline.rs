use linefeud_core::Action::*;
use linefeud_core::*;

use crate::clears::{INTO_THE_WELL, well};
use crate::table::{Table, board};

fn attack(rows: &str, streak: Streak, tick: u32) -> u32 {
    let state = State { board: board(rows), streak, tick: Tick(tick), ..State::default() };
    Table::with(Rules::GUIDELINE, state, "IO").play(&INTO_THE_WELL).sent()
}

#[test]
fn a_combo_adds_its_step_to_any_clear() {
    for (lines, base) in [(1, 0), (4, 4)] {
        let rows = format!("#......... {}", well(lines));
        let added = (0..14).map(|clears| attack(&rows, Streak { clears, hard_clears: 0 }, 0) - base);
        assert_eq!(added.collect::<Vec<_>>(), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    }
}

#[test]
fn back_to_back_adds_one_however_long_it_is_and_its_end_releases_nothing() {
    let after = |hard_clears, rows| attack(&well(rows), Streak { clears: 0, hard_clears }, 0);
    assert_eq!([after(0, 5), after(1, 5), after(30, 5), after(30, 2)], [4, 5, 5, 1]);
}

#[test]
fn an_all_clear_adds_ten_and_nothing_grows_with_time() {
    assert_eq!([0, 100_000].map(|tick| attack(&well(4), Streak::default(), tick)), [14, 14]);
}

#[test]
fn a_t_spin_double_sends_four_and_there_is_no_half_turn() {
    let state = State { board: board("####...... ###...#### ####.#####"), ..State::default() };
    let mut table = Table::with(Rules::GUIDELINE, state, "TO");
    assert!(!table.game.act(TurnHalf, &mut |_| ()));
    assert_eq!(table.play(&[TurnClockwise, DropToFloor, TurnClockwise, HardDrop]).sent(), 4);
}
