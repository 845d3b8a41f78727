use linefeud_core::Action::*;
use linefeud_core::*;

use crate::clears::{INTO_THE_WELL, well};
use crate::table::Table;

fn queue(table: &mut Table, lines: u32, hole: u8, due: u32) {
    table.game.queue_garbage(Garbage { lines, hole, due: Tick(due) });
}

#[test]
fn garbage_rises_only_once_it_is_due() {
    let mut table = Table::new("", "III");
    queue(&mut table, 1, 2, 30);
    queue(&mut table, 1, 7, 30);
    table.wait(29).play(&[LeftWall, HardDrop]).assert_board("IIII......");
    table.wait(1).play(&[RightWall, HardDrop]).assert_board(
        "IIII..IIII
         ##.#######
         #######.##",
    );
}

#[test]
fn at_most_eight_rows_rise_at_one_lock() {
    let mut table = Table::new("", "OO");
    queue(&mut table, 11, 0, 0);
    table.play(&[HardDrop]);
    assert_eq!((table.state().stats.risen, table.state().garbage.lines()), (8, 3));
}

#[test]
fn a_clear_keeps_due_garbage_down() {
    let mut table = Table::new(&well(1), "IO");
    queue(&mut table, 2, 0, 0);
    table.play(&INTO_THE_WELL);
    assert_eq!((table.state().stats.risen, table.state().garbage.lines()), (0, 2));
}

#[test]
fn an_attack_cancels_the_oldest_garbage_first_and_sends_the_rest() {
    let mut table = Table::new(&well(9), "IIO");
    queue(&mut table, 3, 1, 100);
    queue(&mut table, 3, 2, 200);
    table.play(&INTO_THE_WELL);
    assert_eq!(table.state().garbage.0[..], [Garbage { lines: 2, hole: 2, due: Tick(200) }]);
    assert_eq!(table.sent(), 0);
    assert_eq!(table.play(&INTO_THE_WELL).sent(), 6 - 2);
}

#[test]
fn garbage_that_pushes_a_cell_above_row_39_tops_the_player_out() {
    for (lines, is_over) in [(2, false), (3, true)] {
        let mut table = Table::new(&"#......... ".repeat(38), "OO");
        queue(&mut table, lines, 0, 0);
        assert_eq!(table.play(&[HardDrop]).game.is_over(), is_over);
    }
}

#[test]
fn a_full_queue_loses_no_line() {
    let mut table = Table::new("", "O");
    (0..200).for_each(|due| queue(&mut table, 2, 0, due));
    assert_eq!(table.state().garbage.lines(), 400);
}
