//! The player's own board: the last snapshot, with the actions that it does not include played on top.
//! It is rebuilt for every packet, so a correction is the everyday path.

use std::collections::VecDeque;

use linefeud_core::private::GameExt;
use linefeud_core::{Action, Game, Tick};
use linefeud_protocol::{Actions, BoardView, Epoch, OwnBoard, PlayerId};

/// The furthest that a prediction runs past its snapshot. A piece locks, and so brings a new snapshot,
/// long before that; the bound keeps a false tick from costing hours of work.
const MAX_PREDICTED_TICKS: u32 = 5 * 60 * Tick::PER_SECOND;

pub(super) struct Prediction {
    epoch: Epoch,
    confirmed: Game,
    game: Game,
    /// The tick at which a piece last locked without a hard drop.
    locked_itself: Option<Tick>,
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

    pub(super) fn confirm(&mut self, snapshot: &OwnBoard, mut confirmed: Game) {
        // A snapshot does not say which piece spun, but this client has played that piece itself.
        confirmed.recall_spun_piece(&self.game);
        confirmed.recall_spun_piece(&self.confirmed);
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
            self.game.advance_to(sent.tick.unwrap_or_default().min(self.horizon()), &mut |_| ());
            for &action in sent.actions.iter() {
                // The server will drop these, and all after them.
                if self.game.piece_number() != sent.piece {
                    return;
                }
                self.game.act(action, &mut |_| ());
            }
        }
    }

    /// Ends the prediction with the round: what the server has not applied by now never happened.
    pub(super) fn settle(&mut self) {
        self.unacknowledged.clear();
        self.rebuild();
    }

    pub(super) fn advance_to(&mut self, tick: Tick) {
        while self.game.tick() < tick.min(self.horizon()) && !self.game.is_over() {
            let piece = self.game.piece_number();
            self.game.advance_to(self.game.tick() + 1, &mut |_| ());
            if self.game.piece_number() != piece {
                self.locked_itself = Some(self.game.tick());
            }
        }
    }

    pub(super) fn epoch(&self) -> Epoch {
        self.epoch
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The predicted board, with the end that the server has confirmed and no other.
    pub(super) fn view(&self, player: PlayerId) -> BoardView {
        BoardView { end: self.confirmed.state().end, ..BoardView::of(player, &self.game) }
    }

    pub(super) fn locked_itself(&self) -> Option<Tick> {
        self.locked_itself
    }

    fn horizon(&self) -> Tick {
        self.confirmed.tick() + MAX_PREDICTED_TICKS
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

#[cfg(test)]
mod tests {
    use linefeud_core::{Kind, Rules, State};

    use super::*;

    #[test]
    fn a_snapshot_that_goes_back_in_time_costs_bounded_work() {
        let at = |tick| Game::restore(Rules::MODERN, State { tick: Tick(tick), ..State::default() }).unwrap();
        let snapshot = |game| OwnBoard::of(game, Epoch { round: 1, count: 0 }, 0);
        let (mut late, early) = (at(1_000_000), at(0));
        late.deal(|| Some(Kind::T), &mut |_| ());
        let mut prediction = Prediction::new(&snapshot(&late), late.clone());
        assert!(prediction.act(&[Action::Left]).is_some());
        prediction.confirm(&snapshot(&early), early.clone());
        prediction.rebuild();
        assert_eq!(prediction.game.tick(), Tick(MAX_PREDICTED_TICKS));
    }
}
