use linefeud_core::Kind;

use super::*;
use crate::keys::{Bindings, Key};

/// The community's package wrote this: two rows of garbage under a J, and the quiz `[S](T)IO`.
const FUMEN: &str = "v115@+gg0Iei0GeI8AeI8JeAgWXAFLDmClcJSAVjrSAVG88?AYe88A5tqBA";

struct Player {
    practice: Practice,
    now: Duration,
}

impl Player {
    fn with(rows: &[(SetupRow, &str)]) -> Self {
        let mut practice = Practice::new(Setup::default(), 1, false, Duration::ZERO);
        rows.iter().for_each(|(row, text)| practice.set(*row, text).unwrap());
        Self { practice, now: Duration::ZERO }
    }

    /// Taps the default keys, with `<` and `>` for the arrows.
    fn tap(&mut self, keys: &str) -> &mut Self {
        let keyboard =
            Keyboard { bindings: &Bindings::default(), handling: &Handling::default(), has_releases: false };
        for key in keys.chars() {
            let key = [('<', Key::Left), ('>', Key::Right)]
                .into_iter()
                .find(|(sign, _)| *sign == key)
                .map_or(Key::Char(key), |(_, key)| key);
            self.wait(150).practice.play(Keystroke::press(key), keyboard);
        }
        self
    }

    fn wait(&mut self, ms: u64) -> &mut Self {
        self.now += Duration::from_millis(ms);
        self.practice.update(&Handling::default(), self.now);
        self
    }

    fn game(&self) -> &Game {
        self.practice.game()
    }

    fn board(&self) -> String {
        format!("{:?}", self.game().state().board).trim().replace('\n', " ")
    }

    fn status(&self) -> String {
        self.practice.status(Hints(Some(&Bindings::default()))).0
    }
}

#[test]
fn undo_and_redo_go_by_piece_and_keep_the_queue() {
    let mut player = Player::with(&[(SetupRow::Queue, "i, i o")]);
    let previews = player.game().previews().to_vec();
    assert_eq!(player.tap("s f ").board(), "IIII..IIII");
    assert_eq!([player.tap("cu").board(), player.tap("uu").board()], ["IIII......", ""]);
    assert_eq!((player.game().previews(), player.game().state().hold), (&previews[..], None));
    assert_eq!(player.tap("ooo ").board(), "....OO....");
    assert_eq!(player.tap("uu o").board(), "...IIII... IIII......");
}

#[test]
fn a_new_start_and_a_top_out_can_be_undone() {
    let mut player = Player::with(&[(SetupRow::Queue, "I")]);
    assert_eq!([player.tap("s r").board(), player.tap("u").board()], ["", "IIII......"]);
    assert_eq!(player.tap(&" ".repeat(30)).status(), "Topped out · U undoes · R starts over");
    assert!(!player.tap("u").game().is_over());
}

#[test]
fn without_gravity_a_piece_neither_falls_nor_locks() {
    let mut player = Player::with(&[(SetupRow::Queue, "T")]);
    assert_eq!(player.tap("<").wait(60_000).game().piece().unwrap().y, 19);
    let moves = format!("d{}", "<>".repeat(20));
    assert_eq!(
        player.tap(&moves).wait(60_000).tap("s").game().piece().map(|piece| (piece.x, piece.y)),
        Some((0, -1))
    );
}

#[test]
fn gravity_keeps_its_level_through_an_undo_which_waits_for_a_move() {
    let mut player = Player::with(&[(SetupRow::Queue, "T")]);
    player.tap(" ").practice.set(SetupRow::Gravity, "20").unwrap();
    assert_eq!(player.tap("u").wait(5000).game().piece().unwrap().y, 19);
    assert_eq!(player.tap("<").wait(100).game().piece().unwrap().y, -1);
    assert_eq!(player.wait(500).game().piece_number(), 1);
}

#[test]
fn garbage_comes_on_demand_and_at_its_rate() {
    let mut player = Player::with(&[(SetupRow::AttackLines, "3")]);
    assert_eq!(
        [player.tap("<n ").game().state().stats.risen, player.tap("u ").game().state().stats.risen],
        [3, 3]
    );
    let mut player = Player::with(&[(SetupRow::GarbageRate, "30"), (SetupRow::AttackLines, "2")]);
    assert_eq!(player.wait(9000).tap("<").wait(59_990).game().state().stats.received, 28);
    assert_eq!(player.wait(10).game().state().stats.received, 30);
}

#[test]
fn a_fault_is_shown_with_the_shorter_way_and_an_offer() {
    let mut player = Player::with(&[(SetupRow::Queue, "TTT")]);
    assert_eq!(player.tap("<<< ").status(), "Fault: 3 presses. Best: left wall, drop · U takes it again");
    assert_eq!(player.tap("u").status(), "Fault: 3 presses. Best: left wall, drop · again");
    assert_eq!(
        (player.tap("s ").status().as_str(), player.practice.figures().as_str()),
        ("", "1 piece · 0 lines · 1 fault")
    );
}

#[test]
fn retry_takes_a_faulty_piece_back() {
    let mut player = Player::with(&[(SetupRow::Queue, "O"), (SetupRow::Finesse, "Retry")]);
    assert_eq!(player.tap("<> ").status(), "Fault: 2 presses. Best: drop · again");
    assert_eq!([player.board(), player.tap(" ").board()], ["", "....OO.... ....OO...."]);
}

#[test]
fn a_fumen_gives_its_board_and_its_quiz_however_it_is_pasted() {
    let in_link =
        format!("https://fumen.example/#?d={}&lng=en", FUMEN.replace('@', "%40").replace('/', "%2F"));
    for text in [
        FUMEN.to_owned(),
        format!(" {}\n{}\n", &FUMEN[..20], &FUMEN[20..]),
        FUMEN.replace("v115", "m115"),
        in_link,
    ] {
        let player = Player::with(&[(SetupRow::Fumen, &text)]);
        assert_eq!(player.board(), ".J........ .JJJ...... .######### .#########", "{text}");
        assert_eq!(
            (player.game().state().hold, player.game().piece().unwrap().kind),
            (Some(Kind::S), Kind::T)
        );
        assert_eq!(player.practice.setup().get(SetupRow::Queue), "[S]TIO");
    }
}

#[test]
fn a_board_comes_back_from_its_own_fumen() {
    let mut player = Player::with(&[(SetupRow::Fumen, FUMEN)]);
    let fumen = player.tap("f cx ").practice.fumen();
    let copy = Player::with(&[(SetupRow::Fumen, &fumen)]);
    assert_eq!((copy.board(), copy.game().previews()), (player.board(), player.game().previews()));
}

#[test]
fn a_damaged_fumen_is_refused_or_gives_a_board() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..5000 {
        let (mut setup, mut text) = (Setup::default(), FUMEN.as_bytes().to_vec());
        text[rng.random_range(5..FUMEN.len())] = rng.random_range(b' '..=b'z');
        match setup.set(SetupRow::Fumen, &String::from_utf8(text).unwrap()) {
            Ok(()) => assert!(setup.board(1).game().state().board.rows().len() <= 23),
            Err(_) => assert_eq!(setup.get(SetupRow::Fumen), ""),
        }
    }
}

#[test]
fn each_row_says_what_is_wrong_and_takes_all_that_it_offers() {
    let mut setup = Setup::default();
    for (row, text, why) in [
        (SetupRow::Rules, "new", "it takes one of modern, surge, guideline, classic"),
        (SetupRow::Gravity, "21", "it takes a whole number from 0 to 20"),
        (SetupRow::Queue, "TIX", "X is not a piece; a queue is made of I, O, T, S, Z, J and L"),
        (SetupRow::Queue, &"T".repeat(201), "a queue has at most 200 pieces"),
        (
            SetupRow::Fumen,
            "v110@7eEfYk",
            "a fumen starts with v115@; an editor can save an older one as that",
        ),
        (SetupRow::Fumen, &FUMEN[..12], "this fumen is damaged, or cut short"),
        (SetupRow::AttackLines, "off", "it takes a whole number from 1 to 20"),
    ] {
        assert_eq!(setup.set(row, text).unwrap_err(), why);
    }
    for (row, choice) in
        SetupRow::ALL.into_iter().flat_map(|row| row.choices().into_iter().map(move |choice| (row, choice)))
    {
        setup.set(row, &choice).unwrap();
        assert_eq!(setup.get(row), choice);
    }
}

#[test]
fn the_rest_of_the_bag_follows_a_queue_and_its_hold() {
    let player = Player::with(&[(SetupRow::Queue, "[S]TILJO")]);
    assert_eq!(player.game().previews()[4], Kind::Z);
}

#[test]
fn a_fumens_queue_goes_with_it_and_a_typed_one_stays() {
    let queue_after = |rows: &[_]| Player::with(rows).practice.setup().get(SetupRow::Queue);
    assert_eq!(queue_after(&[(SetupRow::Fumen, FUMEN), (SetupRow::Fumen, "")]), "");
    assert_eq!(queue_after(&[(SetupRow::Queue, "TT"), (SetupRow::Fumen, "v115@vhAAgH")]), "TT");
}
