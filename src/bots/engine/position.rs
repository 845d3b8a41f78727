//! A game as an engine knows it.

use linefeud_core::{Board, Game, Kind, Piece, Scoring, Spin, Streak, Tick};

use super::tbp::{self, ToEngine};

pub(super) struct Position {
    board: Board,
    hold: Option<Kind>,
    /// The piece in play, then the previews.
    queue: Vec<Kind>,
    streak: Streak,
}

impl Position {
    /// Returns `None` if no piece is in play.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let (state, current) = (game.state(), game.piece()?.kind);
        // TBP cannot forbid holding, but a hold that has the same piece changes nothing.
        let hold = if can_hold(game) { state.hold } else { Some(current) };
        let queue = [&[current], game.previews()].concat();
        Some(Self { board: state.board.clone(), hold, queue, streak: state.streak })
    }

    pub(super) fn start(&self) -> ToEngine {
        ToEngine::Start {
            hold: self.hold,
            queue: self.queue.clone(),
            combo: self.streak.clears,
            back_to_back: self.streak.hard_clears > 0,
            board: tbp::rows(&self.board),
        }
    }

    /// Follows a `play` message. The piece must fit.
    pub(super) fn play(&mut self, piece: Piece, spin: Spin, scoring: Scoring) {
        self.board.lock(piece, spin, &mut self.streak, scoring, Tick(0));
        let mut queue = std::mem::take(&mut self.queue).into_iter();
        let passed_over = queue.next().filter(|&current| current != piece.kind);
        if passed_over.is_some() && std::mem::replace(&mut self.hold, passed_over).is_none() {
            queue.next();
        }
        self.queue = queue.collect();
    }

    /// Returns the pieces that `later` has gained, or `None` if it differs in any other way.
    pub(super) fn new_pieces<'a>(&self, later: &'a Self) -> Option<&'a [Kind]> {
        let is_alike =
            (self.board.field(), self.hold, self.streak) == (later.board.field(), later.hold, later.streak);
        later.queue.strip_prefix(&self.queue[..]).filter(|_| is_alike)
    }
}

/// Whether hold would bring out a piece that the player can see.
pub(super) fn can_hold(game: &Game) -> bool {
    game.rules().hold
        && !game.state().hold_used
        && (game.state().hold.is_some() || !game.previews().is_empty())
}
