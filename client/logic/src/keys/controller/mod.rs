//! Turns presses, releases and time into actions. Where releases are reported, as by a browser and by some
//! terminals, the controller repeats held keys itself. Elsewhere each event is one tap.

mod held;

use std::time::Duration;

use arrayvec::ArrayVec;
use linefeud_core::{Action, Facing, Game, HEIGHT, Piece};

use self::held::HeldKeys;
use super::bindings::{Bindings, Control};
use super::finesse::Presses;
use super::handling::{Handling, Initial, Switch, Timing};
use super::key::{Key, KeyPhase, Keystroke};

/// Without releases, hard drops that follow each other faster than this come from a held key.
const HELD_DROP_GAP: Duration = Duration::from_millis(100);
/// The most taps that are kept from a countdown. Later ones are ignored.
const MAX_EARLY_TAPS: usize = 8;

/// A board that keys can play on.
pub trait Playfield {
    /// Returns whether any of the actions did something.
    fn play(&mut self, actions: &[Action], now: Duration) -> bool;

    /// How long ago a piece last locked without a hard drop.
    fn since_self_lock(&self) -> Option<Duration>;

    /// The game, while it takes actions.
    fn playable(&self) -> Option<&Game>;

    /// Whether the game is about to take actions.
    fn is_counting_down(&self) -> bool {
        false
    }
}

/// A player's keys and timings, and whether releases are reported.
#[derive(Clone, Copy)]
pub struct Keyboard<'a> {
    pub bindings: &'a Bindings,
    pub handling: &'a Handling,
    pub has_releases: bool,
}

/// A press or a release of something that has its control without a binding, as on a touch screen or a gamepad.
#[derive(Clone, Copy)]
pub struct Button {
    /// The key that stands for this button, so that it can be told from others that are held with it.
    pub key: Key,
    pub control: Control,
    pub is_down: bool,
}

#[derive(Default)]
pub struct Controller {
    held: HeldKeys,
    pub presses: Presses,
    last_drop_event: Option<Duration>,
    /// The piece in play when the board was last looked at.
    seen: Option<SeenPiece>,
    /// Whether a move has been held since before the piece entered, and has not moved it yet.
    carries_move: bool,
    /// The rotations and holds that were pressed in this countdown.
    early_taps: ArrayVec<Action, MAX_EARLY_TAPS>,
}

#[derive(Clone, Copy)]
struct SeenPiece {
    /// The piece's number, and whether it came out of the hold.
    identity: (u32, bool),
    facing: Facing,
    /// Whether the held move could take it no further.
    is_against_wall: bool,
}

impl Controller {
    /// Plays a keystroke on `field`. Returns false for a press of a key that does not move the piece.
    pub fn take(
        &mut self,
        stroke: Keystroke,
        Keyboard { bindings, handling, has_releases }: Keyboard<'_>,
        field: &mut dyn Playfield,
        now: Duration,
    ) -> bool {
        match bindings.control(stroke).filter(|control| control.moves_the_piece()) {
            _ if stroke.phase == KeyPhase::Release => self.held.release(stroke.identity(), handling, now),
            Some(control) if has_releases => {
                self.key((stroke.identity(), control, stroke.phase), handling, field, now)
            }
            Some(control) => self.tap(control, handling, field, now),
            None => return false,
        }
        true
    }

    /// Plays a button on `field`, as it would a key.
    pub fn push(&mut self, button: Button, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        if button.is_down {
            self.key((button.key, button.control, KeyPhase::Press), handling, field, now);
        } else {
            self.held.release(button.key, handling, now);
        }
    }

    pub fn release_all(&mut self) {
        self.held = HeldKeys::default();
    }

    /// Takes note that the board has been replaced, perhaps by one whose piece has the same number.
    pub(crate) fn forget_piece(&mut self) {
        self.seen = None;
    }

    /// Plays the repeats that are due. Call it also whenever the board may have changed, because held keys act
    /// on each new piece and each new gap.
    pub fn repeat(&mut self, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        self.follow_piece(handling, field, now);
        let column = |field: &dyn Playfield| Some(field.playable()?.piece()?.x);
        let before = column(field);
        // A slide can open a fall and the fall another slide, but each fall uses up a row.
        for _ in 0..HEIGHT {
            let actions = self.held.take_repeats(handling, now);
            if actions.is_empty() || !field.play(&actions, now) {
                break;
            }
        }
        if column(field) != before && std::mem::take(&mut self.carries_move) {
            self.presses.count_carried();
        }
        // Playing lets time pass, in which a piece may have locked. The next call then sees a new one.
        let look = self.look(field);
        self.seen =
            look.filter(|look| self.seen.is_some_and(|seen| seen.identity == look.identity)).or(self.seen);
    }

    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        self.held.deadline(now)
    }

    /// Takes an event of a button, or of a key whose release will be reported.
    fn key(
        &mut self,
        (key, control, phase): (Key, Control, KeyPhase),
        handling: &Handling,
        field: &mut dyn Playfield,
        now: Duration,
    ) {
        self.repeat(handling, field, now);
        if phase == KeyPhase::Press && self.held.press(key, control, handling, now) {
            self.act_once(control, handling, field, now);
        }
    }

    /// Takes a key event from a terminal that reports no releases.
    fn tap(&mut self, control: Control, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        self.repeat(handling, field, now);
        // A held key comes again and again, and must count as one tap.
        self.early_taps.retain(|action| Some(*action) != control.action());
        let is_held_drop = control == Control::HardDrop
            && self.last_drop_event.replace(now).is_some_and(|last| now - last < HELD_DROP_GAP);
        if !is_held_drop {
            self.act_once(control, handling, field, now);
        }
    }

    fn act_once(&mut self, control: Control, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        let is_guarded =
            field.since_self_lock().is_some_and(|since| since < handling.time(Timing::DropGuard));
        let Some(action) = control.action().filter(|&action| action != Action::HardDrop || !is_guarded)
        else {
            return;
        };
        if let Some(game) = field.playable() {
            self.presses.count(action, game);
            self.carries_move &= !matches!(action, Action::Left | Action::Right);
        } else if field.is_counting_down() && initial(action, handling) == Initial::Tap {
            self.early_taps.try_push(action).ok();
        }
        field.play(&[action], now);
        self.repeat(handling, field, now);
    }

    /// Does what the handling asks for when a piece has entered or turned.
    fn follow_piece(&mut self, handling: &Handling, field: &mut dyn Playfield, now: Duration) {
        let Some(piece) = self.look(field) else {
            return self.early_taps.retain(|_| field.is_counting_down());
        };
        let is_new = self.seen.is_none_or(|seen| seen.identity != piece.identity);
        if self.seen.is_some_and(|seen| seen.is_against_wall && (is_new || seen.facing != piece.facing)) {
            self.held.delay_shift(now + handling.time(Timing::Dcd));
        }
        if is_new {
            self.presses.start_piece();
            let held = self.held.actions().filter(|&action| initial(action, handling) == Initial::Hold);
            let mut actions: Vec<_> = self.early_taps.drain(..).chain(held).collect();
            // A rotation is meant for the piece that comes out of the hold.
            if let Some(index) = actions.iter().position(|&action| action == Action::Hold) {
                actions[..=index].rotate_right(1);
            }
            for action in actions {
                if field.play(&[action], now) && action != Action::Hold {
                    self.presses.count_carried();
                }
            }
            self.carries_move = self.held.direction().is_some();
        }
        self.early_taps.clear();
        self.seen = self.look(field);
    }

    fn look(&self, field: &dyn Playfield) -> Option<SeenPiece> {
        let game = field.playable()?;
        let (state, piece) = (game.state(), game.piece()?);
        let is_blocked = |step| !state.board.field().fits(Piece { x: piece.x + step, ..piece });
        Some(SeenPiece {
            identity: (game.piece_number(), state.hold_used),
            facing: piece.facing,
            is_against_wall: self.held.direction().is_some_and(is_blocked),
        })
    }
}

/// When `action` acts on a piece as it enters.
fn initial(action: Action, handling: &Handling) -> Initial {
    match action {
        Action::TurnClockwise | Action::TurnAnticlockwise | Action::TurnHalf => handling.initial(Switch::Irs),
        Action::Hold => handling.initial(Switch::Ihs),
        _ => Initial::Off,
    }
}

#[cfg(test)]
mod tests;
