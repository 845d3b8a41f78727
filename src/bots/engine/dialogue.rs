//! Keeps a running engine in step with the game, and asks it for moves.

use std::time::Duration;

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Game};

use super::error::EngineError;
use super::position::Position;
use super::process::Process;
use super::steering::{actions_to, at_entry};
use super::tbp::{FromEngine, Move, ToEngine};

/// The time that an engine has for a move, from the first `suggest` for that piece.
const ANSWER_TIME: Duration = Duration::from_secs(3);
/// The wait before we repeat a `suggest`. An engine that has only just started may have no move yet.
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(10);
/// An engine is not asked again with less time left than this, or having no move would be reported as
/// silence.
const LEAST_TIME_TO_ASK: Duration = Duration::from_millis(250);
/// The most suggested moves that we try to reach. Each costs a search.
const MAX_MOVES_TRIED: usize = 128;

pub(super) struct Dialogue {
    pub(super) process: Process,
    /// The position that the engine has been told of. It is `None` while the engine is stopped.
    told: Option<Position>,
    request: Option<MoveRequest>,
}

struct MoveRequest {
    expires: Duration,
    /// The time and the moves of the answer to the last `suggest`, once it has come.
    answer: Option<(Duration, Vec<Move>)>,
}

impl Dialogue {
    pub(super) fn new(process: Process) -> Self {
        Self { process, told: None, request: None }
    }

    pub(super) fn receive(&mut self, message: FromEngine, now: Duration) {
        if let (FromEngine::Suggestion { moves }, Some(request)) = (message, &mut self.request) {
            request.answer.get_or_insert((now, moves));
        }
    }

    /// There is a deadline only while a move has been asked for.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let request = self.request.as_ref()?;
        Some(request.answer.as_ref().map_or(request.expires, |(received, _)| *received + ASK_AGAIN_AFTER))
    }

    /// Tells the engine what has changed. Without a game to play, the engine is stopped.
    pub(super) fn update(&mut self, game: Option<&Game>, now: Duration) -> Result<(), EngineError> {
        // Answers name no position, so the position must not change while an answer is awaited.
        if let Some(MoveRequest { expires, answer: None }) = self.request {
            return if now < expires { Ok(()) } else { Err(EngineError::NoAnswer(ANSWER_TIME)) };
        }
        let (told, actual) = (self.told.take(), game.and_then(Position::of));
        match told.as_ref().zip(actual.as_ref()).and_then(|(told, actual)| told.new_pieces(actual)) {
            Some(pieces) => {
                pieces.iter().try_for_each(|&piece| self.process.send(ToEngine::NewPiece { piece }))?
            }
            None => {
                self.request = None;
                let messages = [told.map(|_| ToEngine::Stop), actual.as_ref().map(Position::start)];
                messages.into_iter().flatten().try_for_each(|message| self.process.send(message))?;
            }
        }
        self.told = actual;
        Ok(())
    }

    /// Asks for a move in the game of the last update, and gives its actions once there is one. The caller
    /// must play them.
    pub(super) fn poll_move(
        &mut self,
        game: &Game,
        now: Duration,
    ) -> Result<Option<Vec<Action>>, EngineError> {
        let expires = match self.request.take() {
            None => now + ANSWER_TIME,
            Some(MoveRequest { answer: Some((_, moves)), .. }) if !moves.is_empty() => {
                return self.play(game, &moves[..moves.len().min(MAX_MOVES_TRIED)]).map(Some);
            }
            Some(MoveRequest { expires, answer: Some(_) }) if now + LEAST_TIME_TO_ASK >= expires => {
                return Err(EngineError::NoMove);
            }
            Some(MoveRequest { expires, answer: Some((received, _)) })
                if now >= received + ASK_AGAIN_AFTER =>
            {
                expires
            }
            waiting => {
                self.request = waiting;
                return Ok(None);
            }
        };
        self.request = Some(MoveRequest { expires, answer: None });
        self.process.send(ToEngine::Suggest).map(|()| None)
    }

    fn play(&mut self, game: &Game, moves: &[Move]) -> Result<Vec<Action>, EngineError> {
        let first_playable = |game: &Game| {
            moves
                .iter()
                .find_map(|each| Some((*each, each.piece()?, actions_to(game, each.piece()?, each.spin)?)))
        };
        if let Some(((chosen, piece, actions), told)) = first_playable(game).zip(self.told.as_mut()) {
            told.play(piece, chosen.spin, game.rules().scoring);
            return self.process.send(ToEngine::Play { r#move: chosen }).map(|()| actions);
        }
        // An engine is not told of gravity, so it is not to blame if the piece has fallen past its move.
        at_entry(game).as_ref().and_then(first_playable).ok_or(EngineError::Impossible)?;
        Ok(choose(game, Level::default(), &mut || 0))
    }
}
