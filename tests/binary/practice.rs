//! `linefeud play practice`.

use std::process::Command;

use crate::rig::*;

const BOARD: &str = "practice";

/// The rows of the stack from the top, with `#` for garbage and `x` for a piece's cell.
fn stack(well: &Well) -> Vec<String> {
    let cell = |row: &str, x: usize| match &row[2 * x..][..2] {
        "[]" => 'x',
        " ." | "::" | "  " => '.',
        _ => '#',
    };
    let rows = well.0[4..].iter().map(|row| (0..10).map(|x| cell(row, x)).collect::<String>());
    rows.skip_while(|row| row == "..........").collect()
}

#[track_caller]
fn wait_for_stack<'a>(term: &'a Term, rows: &[&str]) -> &'a Term {
    term.wait_for_well(BOARD, |well| stack(well) == rows);
    term
}

#[test]
fn a_fault_is_shown_and_its_piece_is_taken_again() {
    let term = Term::run("play practice --queue i,o");
    term.wait_for("Any move starts")
        .send(&LEFT.repeat(3))
        .send(" ")
        .wait_for("Fault: 3 presses. Best: left wall");
    wait_for_stack(term.wait_for("1 fault"), &["xxxx......"]);
    wait_for_stack(term.send("u"), &[]);
    wait_for_stack(term.send("o"), &["xxxx......"]);
}

#[test]
fn the_menu_sets_it_up_and_says_what_is_wrong() {
    let term = Term::run("");
    term.keep_name()
        .wait_for("Host")
        .send("jjj\r")
        .wait_for("Practice")
        .send("k\r")
        .wait_for("Modern - gravity off");
    term.send(ESC)
        .wait_for("Leave practice")
        .send("l")
        .wait_for("surge")
        .send("jj\rOX\r")
        .wait_for("X is not a piece");
    term.send("\x7f\r").wait_for_no("not a piece").send("jjjh").send(ESC).wait_for("Surge - gravity off");
    term.send("n").wait_for("incoming").send("s ").wait_for_well(BOARD, |well| {
        let rows = stack(well);
        rows.len() == 5 && rows[..2] == ["xx........"; 2] && rows[4].matches('#').count() == 9
    });
    term.send(ESC).wait_for("Leave practice").send("k\r").wait_for("start a game");
}

#[test]
fn a_flag_that_will_not_do_is_named() {
    for (flags, why) in [
        ("practice --queue TX", "--queue: X is not a piece"),
        ("practice --fumen v115@vh", "--fumen: this fumen is damaged, or cut short"),
        ("practice --garbage 301", "--garbage: it takes a whole number from 0 to 300"),
        ("sprint --lines 30", "give one of 20, 40, 100, 1000"),
        ("dig --lines 40", "only sprint has a choice of lines; leave out --lines"),
        ("ultra --rules surge", "leave out --rules"),
    ] {
        let output = command(home().path(), &format!("play {flags}")).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(why),
            "{output:?}"
        );
    }
}

#[test]
fn holding_with_c_while_ctrl_rotates_does_not_quit() {
    let home = home();
    std::fs::write(home.path().join("config.toml"), "[keys]\nturn_anticlockwise = [\"ctrl\"]\n").unwrap();
    let mut term = Term::run_in(home.path(), "play practice --queue OII");
    let (ctrl, c) = ("\x1b[57442;5u", "\x1b[99;5u");
    term.wait_for("Any move starts")
        .send("\x1b[13;1:3u")
        .send(ctrl)
        .send(c)
        .wait_for_well(BOARD, |well| well.ghost().len() == 4);
    term.send("\x1b[57442;1:3u").send(ctrl).wait_for_well(BOARD, |well| well.ghost().len() == 1);
    term.send("\x1b[99;5:3u\x1b[27u").wait_for("Leave practice").send(c);
    assert_eq!(term.wait_for_exit(), 0);
}

/// Prints a line for each seeded fumen: its text, its first page's rows, and the width of its first piece.
const FUMENS: &str = r#"
const { encoder, Field } = require("tetris-fumen");
let state = 1;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
for (let index = 0; index < 40; index++) {
  const row = () => Array.from({ length: 10 }, () => "___XXILOZTJS"[below(12)]).with(below(10), "_").with(0, "X").with(9, "_").join("");
  const rows = Array.from({ length: below(15) }, row);
  const type = "IOT"[below(3)];
  const operation = { type, rotation: "spawn", x: 4, y: 16 };
  const first = { field: Field.create(rows.join("")), ...(index % 2 ? { comment: `#Q=[](${type})ZZ;é` } : { comment: "été", operation }) };
  const pages = [first, ...Array.from({ length: below(70) }, () => ({}))];
  console.log(encoder.encode(pages), rows.join(","), { I: 4, O: 2, T: 3 }[type]);
}"#;

#[test]
#[ignore = "needs Node, and the packages of tests/node"]
fn what_the_communitys_package_writes_is_the_board_that_is_played() {
    let mut node = Command::new("node");
    node.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/node")).args(["-e", FUMENS]);
    let printed = String::from_utf8(node.output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().count(), 40);
    let term = Term::run("play practice");
    term.wait_for("Any move starts");
    for line in printed.lines() {
        let [fumen, rows, width] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let plain = |row: &str| row.replace('_', ".").replace('X', "#").replace(char::is_alphabetic, "x");
        let rows: Vec<_> = rows.split_terminator(',').map(plain).collect();
        term.send(&format!("\x1b[200~https://fumen.example/?{fumen}\x1b[201~"));
        term.wait_for_well(BOARD, |well| stack(well) == rows && well.ghost().len().to_string() == width);
    }
}
