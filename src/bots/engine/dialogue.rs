//! Keeps a running engine in step with the game, and asks it for moves.

use std::time::Duration;

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Game};

use super::fault::Fault;
use super::position::Position;
use super::process::Process;
use super::steering::{actions_to, at_entry};
use super::tbp::{FromEngine, Move, ToEngine};

/// From the first `suggest` for a piece until there is a move.
const ANSWER_TIME: Duration = Duration::from_secs(3);
/// An engine that has only just started may have nothing to suggest yet.
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(10);
/// It is not asked again with less than this left, or having no move would be reported as silence.
const LAST_CALL: Duration = Duration::from_millis(250);
/// Each costs a search.
const MAX_MOVES_TRIED: usize = 128;

pub(super) struct Dialogue {
    pub(super) process: Process,
    /// `None` while it is stopped.
    belief: Option<Position>,
    question: Option<Question>,
}

struct Question {
    expires: Duration,
    /// `None` while a `suggest` is unanswered. Otherwise when it was answered, and how.
    answer: Option<(Duration, Vec<Move>)>,
}

impl Dialogue {
    pub(super) fn new(process: Process) -> Self {
        Self { process, belief: None, question: None }
    }

    pub(super) fn hear(&mut self, message: FromEngine, now: Duration) {
        if let (FromEngine::Suggestion { moves }, Some(question)) = (message, &mut self.question) {
            question.answer.get_or_insert((now, moves));
        }
    }

    /// Set while a move has been asked for.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let question = self.question.as_ref()?;
        Some(question.answer.as_ref().map_or(question.expires, |(heard, _)| *heard + ASK_AGAIN_AFTER))
    }

    /// Tells the engine what has changed; without a game to play, that stops it.
    pub(super) fn show(&mut self, game: Option<&Game>, now: Duration) -> Result<(), Fault> {
        // Answers name no position, so it must not change under an open question.
        if let Some(Question { expires, answer: None }) = self.question {
            return if now < expires { Ok(()) } else { Err(Fault::Silent(ANSWER_TIME)) };
        }
        let (belief, truth) = (self.belief.take(), game.and_then(Position::of));
        match belief.as_ref().zip(truth.as_ref()).and_then(|(belief, truth)| belief.new_pieces(truth)) {
            Some(pieces) => {
                pieces.iter().try_for_each(|&piece| self.process.send(ToEngine::NewPiece { piece }))?
            }
            None => {
                self.question = None;
                let messages = [belief.map(|_| ToEngine::Stop), truth.as_ref().map(Position::start)];
                messages.into_iter().flatten().try_for_each(|message| self.process.send(message))?;
            }
        }
        self.belief = truth;
        Ok(())
    }

    /// Asks for a move in the game last shown, and gives its actions once there is one. They must be played.
    pub(super) fn poll_move(&mut self, game: &Game, now: Duration) -> Result<Option<Vec<Action>>, Fault> {
        let expires = match self.question.take() {
            None => now + ANSWER_TIME,
            Some(Question { answer: Some((_, moves)), .. }) if !moves.is_empty() => {
                return self.play(game, &moves[..moves.len().min(MAX_MOVES_TRIED)]).map(Some);
            }
            Some(Question { expires, answer: Some(_) }) if now + LAST_CALL >= expires => {
                return Err(Fault::NoMove);
            }
            Some(Question { expires, answer: Some((heard, _)) }) if now >= heard + ASK_AGAIN_AFTER => expires,
            waiting => {
                self.question = waiting;
                return Ok(None);
            }
        };
        self.question = Some(Question { expires, answer: None });
        self.process.send(ToEngine::Suggest).map(|()| None)
    }

    fn play(&mut self, game: &Game, moves: &[Move]) -> Result<Vec<Action>, Fault> {
        let first_playable = |game: &Game| {
            moves
                .iter()
                .find_map(|each| Some((*each, each.piece()?, actions_to(game, each.piece()?, each.spin)?)))
        };
        if let Some(((chosen, piece, actions), belief)) = first_playable(game).zip(self.belief.as_mut()) {
            belief.play(piece, chosen.spin, game.rules().scoring);
            return self.process.send(ToEngine::Play { r#move: chosen }).map(|()| actions);
        }
        // An engine is not told of gravity, so it is not to blame if the piece has fallen past its move.
        at_entry(game).as_ref().and_then(first_playable).ok_or(Fault::Impossible)?;
        Ok(choose(game, Level::default(), &mut || 0))
    }
}
