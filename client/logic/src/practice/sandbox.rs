//! A board with keys of its own, on which pieces can be taken back.

use std::time::Duration;

use linefeud_core::{Game, Garbage};

use super::board::PracticeBoard;
use super::undoable::UndoableBoard;
use crate::keys::{Button, Control, Controller, Handling, KeyPhase, Keyboard, Keystroke, Presses};

/// Keys act at the time of the last [`Self::update`].
pub struct Sandbox {
    field: UndoableBoard,
    controller: Controller,
    now: Duration,
}

impl Sandbox {
    pub fn new(board: PracticeBoard, now: Duration) -> Self {
        Self { field: UndoableBoard::new(board), controller: Controller::default(), now }
    }

    pub fn game(&self) -> &Game {
        self.field.board.game()
    }

    pub(crate) fn has_started(&self) -> bool {
        self.field.board.has_started()
    }

    /// Gives the control of a key that was pressed, unless it is one for this board.
    pub fn play(&mut self, stroke: Keystroke, keyboard: Keyboard<'_>) -> Option<Control> {
        if self.controller.take(stroke, keyboard, &mut self.field, self.now) {
            return None;
        }
        self.obey(keyboard.bindings.control(stroke)?).filter(|_| stroke.phase == KeyPhase::Press)
    }

    /// Does the same for a button.
    pub fn push(&mut self, button: Button, handling: &Handling) -> Option<Control> {
        if button.control.moves_the_piece() {
            self.controller.push(button, handling, &mut self.field, self.now);
            return None;
        }
        button.is_down.then(|| self.obey(button.control))?
    }

    pub fn release_all(&mut self) {
        self.controller.release_all();
    }

    pub fn update(&mut self, handling: &Handling, now: Duration) {
        self.now = now;
        self.field.advance(now);
        self.controller.repeat(handling, &mut self.field, now);
    }

    /// The time at which the board next changes by itself.
    pub fn deadline(&self) -> Option<Duration> {
        self.controller.deadline(self.now).into_iter().chain(self.field.board.next_tick()).min()
    }

    pub(super) fn presses(&mut self) -> &mut Presses {
        &mut self.controller.presses
    }

    pub(super) fn replace(&mut self, board: PracticeBoard) {
        self.field.replace(board);
        self.controller.forget_piece();
    }

    pub(super) fn forget_history(&mut self) {
        self.field = UndoableBoard::new(self.field.board.clone());
    }

    pub(super) fn set_gravity(&mut self, level: u8) {
        self.field.all_mut().for_each(|board| board.set_gravity(level));
    }

    pub(super) fn queue_garbage(&mut self, garbage: Garbage) {
        self.field.board.queue_garbage(garbage);
    }

    /// This garbage is back in the queue when the piece in play is taken again.
    pub(super) fn queue_lasting_garbage(&mut self, garbage: Garbage) {
        self.field.present.queue_garbage(garbage);
        self.queue_garbage(garbage);
    }

    /// Stops the board's clock until the next move.
    pub(super) fn pause(&mut self) {
        self.release_all();
        self.field.board = self.field.board.stopped();
    }

    /// Carries out undo and redo, and gives back any other control.
    pub(super) fn obey(&mut self, control: Control) -> Option<Control> {
        match control {
            Control::Undo => self.field.undo(),
            Control::Redo => self.field.redo(),
            _ => return Some(control),
        }
        self.controller.forget_piece();
        None
    }
}
