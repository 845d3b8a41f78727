//! The player's own board: the last snapshot, with the actions that it does not include played on top.
//! It is rebuilt for every packet, so a correction is the everyday path.

use std::collections::VecDeque;

use linefeud_core::{Action, Game, Tick};
use linefeud_protocol::{Actions, Epoch, OwnBoard};

pub(super) struct Prediction {
    pub(super) epoch: Epoch,
    pub(super) confirmed: Game,
    pub(super) game: Game,
    /// When a piece last locked without a hard drop.
    pub(super) locked_itself: Option<Tick>,
    unacknowledged: VecDeque<Actions>,
    last_sequence: u32,
}

impl Prediction {
    pub(super) fn new(snapshot: &OwnBoard, confirmed: Game) -> Self {
        Self {
            epoch: snapshot.epoch,
            game: confirmed.clone(),
            confirmed,
            locked_itself: None,
            unacknowledged: VecDeque::new(),
            last_sequence: snapshot.applied,
        }
    }

    pub(super) fn confirm(&mut self, snapshot: &OwnBoard, confirmed: Game) {
        if snapshot.epoch == self.epoch {
            self.unacknowledged.retain(|actions| actions.sequence > snapshot.applied);
            self.confirmed = confirmed;
        } else {
            *self = Self { locked_itself: self.locked_itself, ..Self::new(snapshot, confirmed) };
        }
    }

    pub(super) fn rebuild(&mut self) {
        self.game = self.confirmed.clone();
        for sent in &self.unacknowledged {
            self.game.advance_to(sent.tick.unwrap_or_default(), &mut |_| ());
            for &action in sent.actions.iter() {
                // The server will drop these, and all after them.
                if self.game.piece_number() != sent.piece {
                    return;
                }
                self.game.act(action, &mut |_| ());
            }
        }
    }

    /// The round is over, so what the server has not applied never happened.
    pub(super) fn settle(&mut self) {
        self.unacknowledged.clear();
        self.rebuild();
    }

    pub(super) fn advance_to(&mut self, tick: Tick) {
        while self.game.tick() < tick && !self.game.is_over() {
            let piece = self.game.piece_number();
            self.game.advance_to(self.game.tick() + 1, &mut |_| ());
            if self.game.piece_number() != piece {
                self.locked_itself = Some(self.game.tick());
            }
        }
    }

    /// Plays actions on the piece in play, and returns those that did something, for sending.
    pub(super) fn act(&mut self, actions: &[Action]) -> Option<Actions> {
        let (piece, tick) = (self.game.piece_number(), self.game.tick());
        let takes_effect =
            |&action: &Action| self.game.piece_number() == piece && self.game.act(action, &mut |_| ());
        let actions: linefeud_protocol::List<_, _> = actions.iter().copied().filter(takes_effect).collect();
        if actions.is_empty() {
            return None;
        }
        self.last_sequence = self.last_sequence.wrapping_add(1);
        let sent =
            Actions { epoch: self.epoch, sequence: self.last_sequence, tick: Some(tick), piece, actions };
        self.unacknowledged.push_back(sent.clone());
        Some(sent)
    }
}
