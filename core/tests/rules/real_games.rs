//! Games that people played in TETR.IO, from the file that `LINEFEUD_REAL_GAMES` names. It may hold any
//! number of games, each of which is a line of totals and then a line for each lock:
//!
//!     game NUMBER PIECES LINES ATTACK
//!     TICK PIECE FACING X Y SPIN LINES ATTACK HOLES

use linefeud_core::private::GameExt;
use linefeud_core::*;

use crate::table::kind;

/// The row that a piece enters in. On a stack that reaches it, TETR.IO may let the piece enter higher than we
/// do.
const ENTRY_ROW: usize = 20;

fn is_reachable(rules: &Rules, field: &Field, start: Piece, piece: Piece, spin: Spin) -> bool {
    let sorted = |piece: Piece| {
        let mut cells = piece.cells();
        cells.sort_unstable();
        cells
    };
    let reach = Reach::explore_under(field, start, rules, Descent::Steps);
    reach.placements().any(|placement| sorted(placement.piece) == sorted(piece) && placement.spin == spin)
}

/// Whether the stack is in the way of our entry, and the place can be reached from above the stack.
fn needs_higher_entry(rules: &Rules, field: &Field, piece: Piece, spin: Spin) -> bool {
    let usual = Piece::spawned(piece.kind);
    let above = |rows: usize| Piece { y: usual.y + rows as i8, ..usual };
    field.height() > ENTRY_ROW && is_reachable(rules, field, above(field.height() - ENTRY_ROW), piece, spin)
}

/// The files that these tests were written for have so many locks. In five, each a game and its lock, the piece
/// entered higher than ours do.
const KNOWN_LOCKS: u32 = 34_176;
const ENTER_HIGHER: [(u32, u32); 5] = [(148, 86), (260, 32), (260, 36), (280, 143), (368, 86)];

#[test]
#[ignore = "needs a file of games in LINEFEUD_REAL_GAMES"]
fn every_lock_gives_its_recorded_lines_and_attack() {
    check_games("LINEFEUD_REAL_GAMES", Rules::MODERN);
}

/// Plays the file that the environment's `variable` names.
pub(crate) fn check_games(variable: &str, rules: Rules) {
    let path = std::env::var(variable).unwrap_or_else(|_| panic!("{variable} must name a file of games"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
    let mut parts = text.split("game ");
    assert_eq!(parts.next().map(str::trim), Some(""), "{path} must start with a game");
    let (mut games, mut locks, mut entered_higher) = (0, 0, Vec::new());
    for game in parts {
        let mut lines = game.lines().filter(|line| !line.trim().is_empty());
        let header: Vec<u32> =
            lines.next().unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect();
        let (mut board, mut streak, mut totals) = (Board::default(), Streak::default(), [0; 3]);
        for line in lines {
            let words: Vec<&str> = line.split_whitespace().collect();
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
            let field = board.field();
            let game =
                Game::restore(rules, State { board: board.clone(), streak, ..State::default() }).unwrap();
            if !game.entry(piece.kind).is_some_and(|start| is_reachable(&rules, field, start, piece, spin)) {
                assert!(
                    needs_higher_entry(&rules, field, piece, spin),
                    "out of reach in game {}: {line}",
                    header[0]
                );
                entered_higher.push((header[0], totals[0]));
            }
            let clear = board.lock(piece, spin, &mut streak, rules.scoring, Tick(tick.parse().unwrap()));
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
    assert!(locks > 0, "{path} holds no lock");
    if locks == KNOWN_LOCKS {
        assert!(entered_higher.iter().all(|lock| ENTER_HIGHER.contains(lock)), "{entered_higher:?}");
    }
    println!("{games} games and {locks} locks agree; these (game, lock) entered higher: {entered_higher:?}");
}
