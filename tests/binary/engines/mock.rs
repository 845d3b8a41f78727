//! A small engine: this test program, run again. It keeps its own board from what it is told, and
//! panics at a message out of turn.

use std::fs::{self, File};
use std::io::Write;

use linefeud_core::bot::{Level, choose};
use linefeud_core::*;
use serde_json::{Value, from_value, json};

/// Names the file in which it notes what it does, a word to a line.
pub(super) const LOG: &str = "MOCK_ENGINE_LOG";
const FLAW: &str = "MOCK_ENGINE_FLAW";

const FACINGS: [&str; 4] = ["north", "east", "south", "west"];

pub(super) fn command(flaw: &str) -> String {
    let (program, flaw) = (std::env::current_exe().unwrap(), format!("{FLAW}={flaw}"));
    let words = ["env", &flaw, program.to_str().unwrap(), "--exact", "engines::mock::run", "--nocapture"];
    shlex::try_join(words).unwrap()
}

/// No test, but the engine's way in.
#[test]
fn run() {
    let (Ok(flaw), Ok(path)) = (std::env::var(FLAW), std::env::var(LOG)) else { return };
    let flaw = if fs::exists(&path).unwrap() { "sound" } else { &flaw };
    let mut file = File::options().create(true).append(true).open(path).unwrap();
    let mut note = |word: &str| file.write_all(format!("{word}\n").as_bytes()).unwrap();
    note(&format!("process {}", std::process::id()));
    // The test harness may have left a line open.
    println!("\n{}", json!({"type": "info", "name": "mock", "version": "1", "author": "", "features": []}));

    let (mut state, mut moves, mut is_warm) = (None::<State>, 0, false);
    for line in std::io::stdin().lines() {
        let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let kind = message["type"].as_str().unwrap();
        note(kind);
        match kind {
            "rules" => println!("{}\n{}", json!({"type": "gossip"}), json!({"type": "ready"})),
            "start" => {
                assert!(state.replace(start(&message)).is_none());
                is_warm = false;
            }
            "stop" => assert!(state.take().is_some()),
            "new_piece" => state.as_mut().unwrap().dealt.push(from_value(message["piece"].clone()).unwrap()),
            "play" => {
                if play(state.as_mut().unwrap(), &message["move"]) {
                    note("held");
                }
                moves += 1;
            }
            "suggest" => {
                let in_the_air = json!({"location": {"type": "T", "orientation": "north", "x": 4, "y": 35}, "spin": "none"});
                let off_the_board = json!({"location": {"type": "I", "orientation": "east", "x": -999, "y": 127}, "spin": "full"});
                let mut suggested = vec![in_the_air, off_the_board];
                match if moves < 5 { "sound" } else { flaw } {
                    "hangs" => {
                        note("hangs");
                        std::thread::sleep(std::time::Duration::from_secs(60));
                    }
                    "dies" => {
                        eprintln!("\x1b[2Jout of\nmemory");
                        std::process::exit(3);
                    }
                    "rambles" => print!("{}", "x".repeat(300 * 1024)),
                    "resigns" => suggested.clear(),
                    "cheats" => {}
                    // Like a real engine, it has nothing to say straight after a start.
                    _ if !std::mem::replace(&mut is_warm, true) => suggested.clear(),
                    _ => suggested.extend(think(state.as_ref().unwrap())),
                }
                println!("{}", json!({"type": "suggestion", "moves": suggested}));
            }
            "quit" => break,
            _ => panic!("{message}"),
        }
    }
}

/// The piece in play stays at the head of `dealt`.
fn start(message: &Value) -> State {
    let rows: Vec<[Option<char>; WIDTH]> = from_value(message["board"].clone()).unwrap();
    assert!(rows.len() == 40 && message["combo"].is_u64() && message["back_to_back"].is_boolean());
    let cell = |letter: Option<char>| letter.map_or(Cell::Empty, |_| Cell::Garbage);
    State {
        board: Board::from_rows(rows.iter().map(|row| row.map(cell))),
        hold: from_value(message["hold"].clone()).unwrap(),
        dealt: from_value::<Vec<Kind>>(message["queue"].clone()).unwrap().into_iter().collect(),
        ..State::default()
    }
}

/// From the corner of a piece's box to its centre, worked out from the specification's words: the cell
/// that is the centre when the piece faces north turns with the box.
fn centre(kind: Kind, facing: Facing) -> (i8, i8) {
    let (side, north) = match kind {
        Kind::I => (4, (1, 2)),
        Kind::O => (2, (0, 0)),
        _ => (3, (1, 1)),
    };
    (0..facing as usize).fold(north, |(x, y), _| (y, side - 1 - x))
}

fn think(state: &State) -> Option<Value> {
    let mut state = state.clone();
    assert_eq!(state.dealt.len(), 1 + MAX_PREVIEWS);
    state.falling = state.board.field().spawn(state.dealt.remove(0)).map(Falling::new);
    let (mut game, mut locked) = (Game::restore(Rules::MODERN, state).unwrap(), None);
    for action in choose(&game, Level::default(), &mut || 0) {
        game.act(action, &mut |event| {
            if let Event::Locked(piece) = event {
                locked = Some(piece);
            }
        });
    }
    let Piece { kind, facing, x, y } = locked?;
    let (right, up) = centre(kind, facing);
    let location =
        json!({"type": kind, "orientation": FACINGS[facing as usize], "x": x + right, "y": y + up});
    let spin = game.state().last_clear.map_or(Spin::None, |clear| clear.spin);
    Some(json!({"location": location, "spin": format!("{spin:?}").to_lowercase()}))
}

/// Returns whether the move needed the hold.
fn play(state: &mut State, played: &Value) -> bool {
    let location = &played["location"];
    let kind = from_value(location["type"].clone()).unwrap();
    let facing = FACINGS.iter().position(|&name| location["orientation"] == name).unwrap();
    let facing = [Facing::North, Facing::East, Facing::South, Facing::West][facing];
    let ([x, y], (right, up)) =
        (["x", "y"].map(|axis| location[axis].as_i64().unwrap() as i8), centre(kind, facing));
    let piece = Piece { kind, facing, x: x - right, y: y - up };
    assert!(state.board.field().fits(piece));
    state.board.lock(piece, Spin::None, &mut state.streak, Scoring::Modern, Tick(0));
    let current = state.dealt.remove(0);
    if current != kind {
        assert_eq!(state.hold.replace(current).unwrap_or_else(|| state.dealt.remove(0)), kind);
    }
    current != kind
}
