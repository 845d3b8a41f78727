use linefeud_core::Action::*;
use linefeud_core::*;

use crate::table::Table;

const DOUBLE_SLOT: &str = "####......
                           ###...####
                           ####.#####";

#[test]
fn pieces_spawn_with_their_lowest_cells_in_row_20() {
    for letter in ["I", "O", "T", "S", "Z", "J", "L"] {
        let cells = Table::new("", letter).piece().cells();
        assert_eq!(cells.iter().map(|cell| cell.1).min(), Some(20), "{letter}");
        assert_eq!(
            cells.iter().map(|cell| cell.0).min(),
            Some(if letter == "O" { 4 } else { 3 }),
            "{letter}"
        );
    }
}

#[test]
fn a_blocked_spawn_moves_up_one_row_and_no_further() {
    assert_eq!(Table::new(&"....#..... ".repeat(21), "T").piece().y, 20);
    let blocked = Table::new(&"....#..... ".repeat(22), "T");
    assert_eq!(blocked.events, [Event::Ended(Ending::ToppedOut)]);
}

#[test]
fn a_t_turned_into_its_slot_is_a_full_spin() {
    let mut table = Table::new(DOUBLE_SLOT, "TO");
    table.play(&[TurnClockwise, DropToFloor, TurnClockwise, HardDrop]);
    assert_eq!((table.clear().spin, table.clear().lines(), table.sent()), (Spin::Full, 2, 4));
    table.assert_board("####......");
}

#[test]
fn a_t_turned_into_a_slot_and_held_gives_no_spin_to_the_next_piece() {
    // The second T spawns with three solid corners and cannot fall, so only a stale turn could spin it.
    let perch = format!("...#...... .......... {}", "...#.#.... ".repeat(20));
    let mut turned = Table::new(&perch, "TO");
    turned.play(&[TurnHalf, TurnHalf, HardDrop]);
    assert_eq!(turned.clear().spin, Spin::Mini);

    let mut held = Table::new(&perch, "TTO");
    held.play(&[TurnHalf, TurnHalf, Hold, HardDrop]);
    assert_eq!((held.locks(), held.state().last_clear), (1, None));
}

#[test]
fn a_spin_with_an_open_corner_at_its_point_is_a_mini() {
    let mut table = Table::new(".#########", "TO");
    table.play(&[LeftWall, DropToFloor, TurnClockwise, HardDrop]);
    assert_eq!((table.clear().spin, table.clear().lines(), table.sent()), (Spin::Mini, 1, 0));
}

#[test]
fn the_fifth_offset_makes_a_full_spin_of_a_mini() {
    let mut table = Table::new(
        "##........
         #.........
         #.########
         #..#######
         #..#######",
        "TO",
    );
    table.play(&[DropToFloor, LeftWall, TurnClockwise, HardDrop]);
    assert_eq!((table.clear().spin, table.clear().lines()), (Spin::Full, 2));
}

#[test]
fn a_drop_after_the_turn_is_no_spin() {
    let mut table = Table::new(".......... .#########", "TO");
    table.play(&[TurnClockwise, LeftWall, HardDrop]);
    assert_eq!((table.clear().spin, table.clear().lines()), (Spin::None, 1));
}

#[test]
fn a_half_turn_kicks_off_the_floor_and_plain_srs_has_none() {
    let mut table = Table::new("", "TO");
    table.play(&[DropToFloor, TurnHalf, HardDrop]).assert_board("...TTT.... ....T.....");

    let mut plain = Table::with(Rules { rotation: Rotation::Srs, ..Rules::MODERN }, State::default(), "T");
    assert!(!plain.game.act(TurnHalf, &mut |_| ()));
}

#[test]
fn o_never_moves_when_turned() {
    let mut table = Table::new("", "O");
    table.play(&[TurnClockwise, TurnHalf, TurnAnticlockwise]);
    assert_eq!(table.piece(), Piece::spawned(Kind::O));
}

#[test]
fn hold_works_once_for_a_piece_and_gives_it_back_facing_north() {
    let mut table = Table::new("", "TIOS");
    table.play(&[TurnClockwise, Left, Hold, Hold]);
    assert_eq!((table.piece().kind, table.state().hold, table.locks()), (Kind::I, Some(Kind::T), 0));
    table.play(&[HardDrop, Hold]);
    assert_eq!((table.piece(), table.state().hold), (Piece::spawned(Kind::T), Some(Kind::O)));
}

#[test]
fn five_pieces_are_previewed_and_the_ghost_shows_the_landing() {
    let table = Table::new("...#......", "TIOSZJL");
    assert_eq!(table.game.previews(), [Kind::I, Kind::O, Kind::S, Kind::Z, Kind::J]);
    assert_eq!(table.game.ghost(), Some(Piece { y: 0, ..Piece::spawned(Kind::T) }));
}

#[test]
fn a_game_with_no_dealt_piece_waits() {
    let mut table = Table::new("", "T");
    table.play(&[HardDrop, HardDrop]).wait(500);
    assert_eq!((table.locks(), table.game.piece(), table.game.is_over()), (1, None, false));
    table.deal("O");
    assert_eq!(table.piece(), Piece::spawned(Kind::O));
}
