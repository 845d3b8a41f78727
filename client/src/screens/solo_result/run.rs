//! How a solo game ended.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::ClientExt;
use linefeud_core::Ending;
use linefeud_protocol::private::set_goes_on;
use linefeud_protocol::{BoardView, Stage, Tally};

use crate::solo::{Run, RunLog, SoloGame};

pub(crate) struct SoloRun {
    pub(crate) game: SoloGame,
    pub(super) figures: Run,
    /// The counts of the round, or of the whole set.
    pub(super) tally: Tally,
    pub(super) board: BoardView,
    pub(super) place: u8,
    /// In a set, the player's wins and those of the best opponent.
    pub(super) set_score: Option<(u8, u8)>,
    pub(super) succeeded: bool,
}

impl SoloRun {
    /// Gives `None` until the client shows the result of the game, or of its whole set.
    pub(crate) fn of(client: &Client, game: SoloGame, log: &RunLog) -> Option<Self> {
        let outcome = client.outcome().filter(|_| matches!(client.stage(), Stage::Result { .. }))?;
        let me = client.me().filter(|_| !set_goes_on(outcome))?;
        let standing = outcome.standings.iter().find(|standing| standing.player == me)?;
        let board = client.board(me)?.into_owned();
        let tallies = client.tallies().map(|all| if outcome.ends_set() { &all.set } else { &all.round })?;
        let tally = *tallies.iter().find(|tally| tally.player == me)?;
        let figures = Run {
            score: board.stats.score.try_into().unwrap_or(i64::MAX),
            level: game.rules().level(board.stats.lines),
            lines: board.stats.lines,
            pieces: tally.pieces,
            time: if outcome.ends_set() { tally.played } else { standing.played },
            keys: Some(log.keys),
            faults: Some(log.faults),
            splits: log.splits,
        };
        let others = outcome.standings.iter().filter(|other| other.player != me).map(|other| other.set_wins);
        let set_score = Some(standing.set_wins).zip(others.max()).filter(|_| outcome.ends_set());
        let succeeded = standing.won || board.end.is_some_and(|end| end.how == Ending::ReachedGoal);
        Some(Self { game, figures, tally, board, place: standing.place, set_score, succeeded })
    }

    /// The run's figures, unless it is a race that was not finished.
    pub(crate) fn counted(&self) -> Option<&Run> {
        (self.succeeded || !self.game.is_race()).then_some(&self.figures)
    }
}
