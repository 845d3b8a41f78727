//! A practice board that remembers how it stood when each piece entered.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::{Action, Game};

use super::board::PracticeBoard;
use crate::keys::Playfield;

const MAX_UNDOS: usize = 1000;

pub(super) struct UndoableBoard {
    pub(super) board: PracticeBoard,
    past: VecDeque<PracticeBoard>,
    /// The board as it stood when the piece in play entered.
    pub(super) present: PracticeBoard,
    /// What has been undone, with the next to redo last.
    future: Vec<PracticeBoard>,
}

impl UndoableBoard {
    pub(super) fn new(board: PracticeBoard) -> Self {
        Self { past: VecDeque::new(), present: board.stopped(), future: Vec::new(), board }
    }

    pub(super) fn advance(&mut self, now: Duration) {
        self.board.advance(now);
        self.note_lock();
    }

    /// Puts another board in this one's place, which can be undone like a piece.
    pub(super) fn replace(&mut self, board: PracticeBoard) {
        self.board = board;
        self.remember();
    }

    /// With nothing to undo, the first piece goes back to its start.
    pub(super) fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
        self.board = self.present.clone();
    }

    pub(super) fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
            self.board = self.present.clone();
        }
    }

    /// The board in play, and every one that undo and redo can bring back.
    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut PracticeBoard> {
        self.past.iter_mut().chain(&mut self.future).chain([&mut self.present, &mut self.board])
    }

    fn note_lock(&mut self) {
        let progress = |board: &PracticeBoard| (board.game().piece_number(), board.game().is_over());
        if progress(&self.board) != progress(&self.present) {
            self.remember();
        }
    }

    fn remember(&mut self) {
        self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS - 1));
        self.past.push_back(std::mem::replace(&mut self.present, self.board.stopped()));
        self.future.clear();
    }
}

impl Playfield for UndoableBoard {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.advance(now);
        let has_played = self.board.play(actions, now);
        self.note_lock();
        has_played
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.board.since_self_lock()
    }

    fn playable(&self) -> Option<&Game> {
        self.board.playable()
    }
}
