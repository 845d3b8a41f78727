//! Counts of resting places, which an independent generator gives too.

use std::collections::HashSet;

use linefeud_core::*;

use crate::table::kind;

fn count(board: &Board, queue: &[Kind], rotation: Rotation) -> u64 {
    let Some((&first, rest)) = queue.split_first() else { return 1 };
    let start = board.field().spawn(first).unwrap();
    let mut seen = HashSet::new();
    let reach = Reach::explore(board.field(), start, rotation, Descent::Steps);
    let distinct = reach.placements().filter(|placement| {
        let mut cells = placement.piece.cells();
        cells.sort_unstable();
        seen.insert(cells)
    });
    distinct
        .map(|placement| {
            let mut board = board.clone();
            board.lock(placement.piece, Spin::None, &mut Streak::default(), Scoring::Modern, Tick(0));
            count(&board, rest, rotation)
        })
        .sum()
}

const COUNTS: [(Rotation, &str, [u64; 5]); 3] = [
    (Rotation::Srs, "IOLJS", [17, 153, 5266, 188_374, 3_497_187]),
    (Rotation::Srs, "IIIII", [17, 289, 5069, 92_025, 1_725_571]),
    (Rotation::SrsPlus, "IOLJS", [17, 153, 5266, 188_561, 3_500_883]),
];

fn check(depth: usize) {
    for (rotation, queue, counts) in COUNTS {
        let kinds: Vec<_> = queue.chars().map(kind).collect();
        assert_eq!(
            count(&Board::default(), &kinds[..depth], rotation),
            counts[depth - 1],
            "{rotation:?} {queue}"
        );
    }
}

#[test]
fn counts_match_up_to_four_pieces() {
    (1..=4).for_each(check);
}

#[test]
#[ignore = "searches half a million boards"]
fn counts_match_for_five_pieces() {
    check(5);
}
