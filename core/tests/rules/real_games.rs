//! Games that people played in TETR.IO, from the file that `LINEFEUD_REAL_GAMES` names:
//!
//!     game NUMBER PIECES LINES ATTACK
//!     TICK PIECE FACING X Y SPIN LINES ATTACK HOLES

use linefeud_core::*;

use crate::table::kind;

/// As (game, lock): on stacks above row 20, where TETR.IO spawns higher.
const UNREACHABLE: [(u32, u32); 5] = [(148, 86), (260, 32), (260, 36), (280, 143), (368, 86)];

fn is_reachable(field: &Field, piece: Piece, spin: Spin) -> bool {
    let sorted = |piece: Piece| {
        let mut cells = piece.cells();
        cells.sort_unstable();
        cells
    };
    field.spawn(piece.kind).is_some_and(|start| {
        let reach = Reach::explore(field, start, Rotation::SrsPlus, Descent::Steps);
        reach.placements().any(|placement| sorted(placement.piece) == sorted(piece) && placement.spin == spin)
    })
}

#[test]
fn every_lock_gives_its_recorded_lines_and_attack() {
    let Some(path) = std::env::var_os("LINEFEUD_REAL_GAMES") else {
        eprintln!("skipped: LINEFEUD_REAL_GAMES names no file");
        return;
    };
    let text = std::fs::read_to_string(path).unwrap();
    let (mut games, mut locks, mut unreachable) = (0, 0, Vec::new());
    for game in text.split("game ").skip(1) {
        let mut lines = game.lines();
        let header: Vec<u32> = lines.next().unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let (mut board, mut streak, mut totals) = (Board::default(), Streak::default(), [0; 3]);
        for line in lines {
            let words: Vec<&str> = line.split(' ').collect();
            let [tick, letter, facing, x, y, spin, lines, attack, holes] = words[..] else {
                panic!("{line}")
            };
            let piece = Piece {
                kind: kind(letter.parse().unwrap()),
                facing: [Facing::North, Facing::East, Facing::South, Facing::West]
                    ["NESW".find(facing).unwrap()],
                x: x.parse().unwrap(),
                y: y.parse().unwrap(),
            };
            let spin = match spin {
                "none" => Spin::None,
                "mini" => Spin::Mini,
                "full" => Spin::Full,
                other => panic!("{other} is no spin"),
            };
            assert!(board.field().fits(piece), "game {}: {line}", header[0]);
            totals[0] += 1;
            if !is_reachable(board.field(), piece, spin) {
                unreachable.push((header[0], totals[0]));
            }
            let clear = board.lock(piece, spin, &mut streak, Scoring::Modern, Tick(tick.parse().unwrap()));
            let recorded = (lines.parse().unwrap(), attack.parse().unwrap());
            assert_eq!((clear.lines(), clear.attack), recorded, "game {}: {line}", header[0]);
            totals[1] += clear.lines();
            totals[2] += clear.attack;
            for hole in holes.chars().filter_map(|digit| digit.to_digit(10)) {
                assert!(board.raise(hole as u8));
            }
        }
        assert_eq!(totals, header[1..], "the totals of game {}", header[0]);
        games += 1;
        locks += totals[0];
    }
    assert_eq!((games, locks), (386, 34_176));
    assert_eq!(unreachable, UNREACHABLE);
}
