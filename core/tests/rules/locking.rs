use linefeud_core::Action::*;
use linefeud_core::*;

use crate::table::Table;

fn wiggle(table: &mut Table, times: usize, ticks_between: u32) {
    for action in [Left, Right].into_iter().cycle().take(times) {
        table.wait(ticks_between).play(&[action]);
    }
}

#[test]
fn a_grounded_piece_locks_after_30_ticks() {
    let mut table = Table::new("", "TO");
    assert_eq!(table.play(&[DropToFloor, StepDown]).wait(29).locks(), 0);
    assert_eq!(table.wait(1).locks(), 1);
}

#[test]
fn fifteen_moves_restart_the_timer_and_the_sixteenth_does_not() {
    let mut table = Table::new("", "TO");
    wiggle(table.play(&[DropToFloor]), 16, 29);
    assert_eq!(table.locks(), 0);
    assert_eq!(table.wait(1).locks(), 1);
}

#[test]
fn a_shift_to_the_wall_uses_one_restart_and_a_failed_one_none() {
    let mut table = Table::new("", "TO");
    table.play(&[DropToFloor, RightWall]).wait(29).play(&[Right]);
    assert_eq!(table.state().falling.unwrap().restarts_used, 1);
    assert_eq!(table.wait(1).locks(), 1);
}

#[test]
fn a_new_lowest_row_restores_the_restarts() {
    let mut table = Table::new("######....", "OT");
    wiggle(table.play(&[DropToFloor]), 15, 1);
    wiggle(table.play(&[RightWall, DropToFloor]), 15, 29);
    assert_eq!(table.locks(), 0);
}

#[test]
fn with_no_restarts_left_a_piece_locks_on_touching_down() {
    let airborne = || {
        let mut table = Table::new("", "TO");
        wiggle(table.play(&[DropToFloor]), 15, 1);
        table.play(&[TurnClockwise, TurnAnticlockwise]);
        table
    };
    assert_eq!(airborne().wait(34).locks(), 0);
    assert_eq!(airborne().wait(35).locks(), 1, "gravity's first step comes at tick 50");

    let mut soft_dropped = airborne();
    assert_eq!(soft_dropped.play(&[StepDown, TurnClockwise]).locks(), 0);
    soft_dropped.wait(1).assert_board("..T....... .TTT......");
}

#[test]
fn turning_against_a_wall_for_ever_does_not_keep_a_piece_in_play() {
    let longest = 22 * 50 + 3 * 16 * 50;
    for letter in ["I", "O", "T", "S", "Z", "J", "L"] {
        for wall in [LeftWall, RightWall] {
            for turns in
                [&[TurnClockwise][..], &[TurnAnticlockwise], &[TurnHalf], &[TurnClockwise, TurnAnticlockwise]]
            {
                for pause in [1, 7, 29] {
                    let mut table = Table::new("", letter);
                    for &turn in turns.iter().cycle().take(longest / pause) {
                        table.play(&[wall, turn]).wait(pause as u32);
                    }
                    assert_eq!(table.locks(), 1, "{letter} {wall:?} {turns:?} every {pause} ticks");
                }
            }
        }
    }
}

#[test]
fn versus_gravity_grows_after_two_minutes() {
    let rows_fallen = |from: u32, ticks: u32| {
        let mut table = Table::with(Rules::MODERN, State { tick: Tick(from), ..State::default() }, "O");
        20 - table.wait(ticks).piece().y
    };
    assert_eq!([rows_fallen(0, 49), rows_fallen(0, 50), rows_fallen(7000, 200)], [0, 1, 4]);
    assert_eq!(rows_fallen(7200 + 80 * 60, 50), 15, "0.02 + 80 * 0.0035 rows a tick");
    assert_eq!(rows_fallen(7200 + 6000 * 60, 1), 20);
}
