use linefeud_core::{Facing, Game, Kind, Rules};

use super::Control::*;
use super::*;

/// A player at a keyboard, with a game of T pieces in which no time passes.
struct Player {
    controller: Controller,
    handling: Handling,
    board: Board,
    now: Duration,
}

struct Board {
    game: Game,
    is_counting_down: bool,
    since_self_lock: Option<Duration>,
}

impl Playfield for Board {
    fn play(&mut self, actions: &[Action], _: Duration) -> bool {
        !self.is_counting_down
            && actions.iter().filter(|&&action| self.game.act(action, &mut |_| ())).count() > 0
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.since_self_lock
    }

    fn playable(&self) -> Option<&Game> {
        (!self.is_counting_down).then_some(&self.game)
    }

    fn is_counting_down(&self) -> bool {
        self.is_counting_down
    }
}

fn key_of(control: Control) -> Key {
    Key::character((b'a' + control as u8).into())
}

impl Player {
    fn new(das: u64, arr: u64, soft_drop: u64) -> Self {
        let mut game = Game::new(Rules::MODERN);
        game.deal(|| Some(Kind::T), &mut |_| ());
        let board = Board { game, is_counting_down: false, since_self_lock: None };
        let mut handling = Handling::default();
        for (timing, ms) in [(Timing::Das, das), (Timing::Arr, arr), (Timing::SoftDrop, soft_drop)] {
            handling.set_time(timing, Duration::from_millis(ms));
        }
        Self { controller: Controller::default(), handling, board, now: Duration::ZERO }
    }

    fn choosing(mut self, switch: Switch, choice: &str) -> Self {
        assert!(self.handling.choose(switch, choice));
        self
    }

    fn with(mut self, timing: Timing, typed: &str) -> Self {
        self.handling.set_time(timing, timing.read(typed, self.handling.unit()).unwrap());
        self
    }

    fn click(&mut self, control: Control) -> &mut Self {
        self.press(control).release(control)
    }

    /// Does `presses` during a countdown, which then ends.
    fn in_countdown(&mut self, presses: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.board.is_counting_down = true;
        presses(self).wait(1000).board.is_counting_down = false;
        self.wait(0)
    }

    fn facing(&self) -> Facing {
        self.board.game.piece().unwrap().facing
    }

    fn advice(&mut self) -> Option<String> {
        self.click(HardDrop).controller.presses.take_fault(&Bindings::default()).map(|fault| fault.advice())
    }

    fn event(&mut self, control: Control, phase: KeyPhase) -> &mut Self {
        self.controller.key((key_of(control), control, phase), &self.handling, &mut self.board, self.now);
        self
    }

    fn press(&mut self, control: Control) -> &mut Self {
        self.event(control, KeyPhase::Press)
    }

    fn release(&mut self, control: Control) -> &mut Self {
        self.controller.held.release(key_of(control), &self.handling, self.now);
        self
    }

    fn tap(&mut self, control: Control) -> &mut Self {
        self.controller.tap(control, &self.handling, &mut self.board, self.now);
        self
    }

    fn wait(&mut self, ms: u64) -> &mut Self {
        self.now += Duration::from_millis(ms);
        self.controller.repeat(&self.handling, &mut self.board, self.now);
        self
    }

    fn x(&self) -> i8 {
        self.board.game.piece().unwrap().x
    }

    fn y(&self) -> i8 {
        self.board.game.piece().unwrap().y
    }

    fn locks(&self) -> u32 {
        self.board.game.piece_number()
    }
}

#[test]
fn a_held_shift_repeats_after_das_at_the_rate_of_arr() {
    let mut player = Player::new(100, 20, 30);
    player.press(Right);
    assert_eq!(player.controller.deadline(player.now), Some(Duration::from_millis(100)));
    assert_eq!([0, 99, 1, 19, 1].map(|ms| player.wait(ms).x()), [4, 4, 5, 5, 6]);
    assert_eq!(player.release(Right).wait(500).x(), 6);
}

#[test]
fn arr_0_goes_to_the_wall_and_stays_charged_for_the_next_piece() {
    let mut player = Player::new(100, 0, 30);
    assert_eq!([player.press(Left).wait(99).x(), player.wait(1).x()], [2, 0]);
    assert_eq!((player.press(HardDrop).locks(), player.x()), (1, 0));
}

#[test]
fn without_das_a_tap_moves_one_cell() {
    let mut player = Player::new(0, 33, 30);
    assert_eq!([player.press(Left).wait(32).x(), player.wait(1).x()], [2, 1]);
    assert_eq!(Player::new(0, 0, 30).press(Left).x(), 0);
}

#[test]
fn das_charges_during_the_countdown() {
    let mut player = Player::new(100, 0, 30);
    player.board.is_counting_down = true;
    assert_eq!(player.press(Right).wait(2000).x(), 3);
    player.board.is_counting_down = false;
    assert_eq!(player.wait(0).x(), 7);
}

#[test]
fn the_last_direction_wins_and_its_release_returns_to_the_other() {
    let mut player = Player::new(100, 20, 30);
    assert_eq!(player.press(Left).wait(50).press(Right).wait(140).x(), 6);
    assert_eq!([player.release(Right).wait(19).x(), player.wait(1).x(), player.wait(20).x()], [6, 5, 4]);
}

#[test]
fn turning_does_not_interrupt_a_held_shift() {
    let mut player = Player::new(100, 20, 30);
    assert_eq!(player.press(Right).wait(90).press(TurnClockwise).release(TurnClockwise).wait(30).x(), 6);
}

#[test]
fn soft_drop_has_its_own_speed_and_0_is_instant() {
    assert_eq!(Player::new(100, 20, 30).press(SoftDrop).wait(95).y(), 19 - 4);
    assert_eq!(Player::new(100, 20, 0).press(SoftDrop).y(), -1);
}

#[test]
fn a_held_drop_or_turn_acts_once() {
    let mut player = Player::new(100, 20, 30);
    for control in [HardDrop, TurnClockwise] {
        player.press(control).wait(500).event(control, KeyPhase::Repeat).wait(500).press(control);
    }
    assert_eq!((player.locks(), player.board.game.piece().unwrap().facing), (1, Facing::East));
    assert_eq!(player.release(HardDrop).press(HardDrop).locks(), 2);
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    let mut player = Player::new(100, 20, 30);
    player.board.since_self_lock = Some(Duration::from_millis(99));
    assert_eq!(player.press(HardDrop).release(HardDrop).tap(HardDrop).locks(), 0);
    player.board.since_self_lock = Some(Duration::from_millis(100));
    assert_eq!(player.press(HardDrop).locks(), 1);
}

#[test]
fn no_key_repeats_once_all_are_released() {
    let mut player = Player::new(100, 20, 30);
    player.press(Left).press(SoftDrop).controller.release_all();
    assert_eq!((player.event(Left, KeyPhase::Repeat).wait(1000).x(), player.y()), (2, 18));
}

#[test]
fn taps_never_repeat_and_a_held_space_stops_dropping() {
    let mut player = Player::new(100, 20, 30);
    assert_eq!(player.tap(Left).wait(1000).tap(Left).x(), 1);
    for _ in 0..100 {
        player.tap(HardDrop).wait(33);
    }
    assert_eq!([player.locks(), player.wait(67).tap(HardDrop).locks()], [1, 2]);
}

#[test]
fn fractions_of_a_millisecond_add_up() {
    let mut player = Player::new(0, 0, 30).with(Timing::Das, "5.5f").with(Timing::Arr, "0.5f");
    assert_eq!([91, 1, 7, 1, 8, 1].map(|ms| player.press(Right).wait(ms).x()), [4, 5, 5, 6, 6, 7]);
}

#[test]
fn dcd_holds_a_move_back_only_if_it_was_against_a_wall() {
    let mut player = Player::new(100, 0, 30).with(Timing::Dcd, "2f");
    assert_eq!(player.press(Left).wait(100).click(HardDrop).x(), 3);
    assert_eq!([player.wait(33).x(), player.wait(1).x()], [3, 0]);
    assert_eq!([player.click(TurnClockwise).wait(33).x(), player.wait(1).x()], [0, -1]);

    let mut player = Player::new(100, 20, 30).with(Timing::Dcd, "100");
    assert_eq!(player.press(Right).wait(100).click(TurnClockwise).wait(20).x(), 6);
}

#[test]
fn cancel_discards_the_other_directions_charge() {
    let mut player = Player::new(100, 20, 30).choosing(Switch::Cancel, "on");
    assert_eq!(player.press(Left).wait(50).press(Right).wait(140).release(Right).x(), 6);
    assert_eq!([player.wait(99).x(), player.wait(1).x()], [6, 5]);
}

#[test]
fn irs_says_which_early_rotation_acts() {
    use Facing::*;
    for (choice, held, tapped, after_drop) in
        [("off", North, North, North), ("hold", East, North, East), ("tap", East, East, North)]
    {
        let player = || Player::new(100, 20, 30).choosing(Switch::Irs, choice);
        assert_eq!(
            player().in_countdown(|player| player.press(TurnClockwise)).wait(500).facing(),
            held,
            "{choice}"
        );
        assert_eq!(player().in_countdown(|player| player.click(TurnClockwise)).facing(), tapped, "{choice}");
        assert_eq!(player().press(TurnClockwise).click(HardDrop).wait(50).facing(), after_drop, "{choice}");
    }
}

#[test]
fn ihs_comes_before_irs_and_each_acts_once() {
    for choice in ["hold", "tap"] {
        let mut player = Player::new(100, 20, 30).choosing(Switch::Irs, choice).choosing(Switch::Ihs, choice);
        player.in_countdown(|player| player.press(TurnClockwise).press(Hold)).wait(100);
        assert_eq!(
            (player.board.game.state().hold, player.facing()),
            (Some(Kind::T), Facing::East),
            "{choice}"
        );
    }
}

#[test]
fn a_fault_names_the_shorter_way() {
    let mut player = Player::new(100, 0, 30);
    assert_eq!(
        player.click(Left).click(Left).click(Left).advice().unwrap(),
        "Fault: 3 presses. Best: left wall, drop"
    );
    assert_eq!(player.press(Right).wait(100).release(Right).click(SoftDrop).advice(), None);
    assert_eq!(
        player.click(TurnClockwise).click(TurnClockwise).advice().unwrap(),
        "Fault: 2 presses. Best: 180, drop"
    );
    // What was pressed for the piece that went into the hold does not count against the next.
    assert_eq!(player.click(Left).click(Hold).advice(), None);
    assert_eq!(player.controller.presses.total(), 13);
}

#[test]
fn a_move_that_is_held_from_the_last_piece_counts_as_one_press() {
    let mut player = Player::new(100, 0, 30);
    assert_eq!(player.press(Left).wait(100).advice(), None);
    assert_eq!(player.advice(), None);
    assert_eq!(
        player.release(Left).click(RightWall).advice().unwrap(),
        "Fault: 2 presses. Best: right wall, drop"
    );
}

#[test]
fn a_piece_that_is_steered_among_the_stack_is_not_judged() {
    let mut player = Player::new(100, 0, 30);
    assert_eq!(
        player.click(HardDrop).click(RightWall).click(DropToFloor).click(Left).click(Right).advice(),
        None
    );
}

#[test]
fn a_piece_does_not_enter_again_after_a_pause() {
    for choice in ["hold", "tap"] {
        let mut player = Player::new(100, 20, 30).choosing(Switch::Irs, choice);
        player.wait(0).in_countdown(|player| player.press(TurnClockwise)).release(TurnClockwise);
        assert_eq!([player.facing(), player.click(HardDrop).facing()], [Facing::North; 2]);
    }
}
