//! A finished solo run, beside the player's best.

use std::borrow::Cow;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{Control, Key, KeyPhase};
use linefeud_core::Ending;
use linefeud_protocol::{BoardView, Stage};
use ratatui::layout::{Alignment, Rect};
use ratatui::text::Line;

use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{BoardCard, BoardSize, Canvas, Tone, words};
use crate::home::Run;
use crate::input::Input;
use crate::mode::Mode;

const PANEL_WIDTH: u16 = 40;

/// How a solo game ended.
pub(crate) struct SoloRun {
    pub(crate) mode: Mode,
    pub(crate) figures: Run,
    board: BoardView,
    place: u8,
    succeeded: bool,
}

impl SoloRun {
    /// Gives `None` until the client shows its result.
    pub(crate) fn of(client: &Client, mode: Mode) -> Option<Self> {
        let outcome = client.outcome().filter(|_| matches!(client.stage(), Stage::Result { .. }))?;
        let me = client.me()?;
        let standing = outcome.standings.iter().find(|standing| standing.player == me)?;
        let board = client.board(me)?.into_owned();
        let figures = Run {
            score: board.stats.score.try_into().unwrap_or(i64::MAX),
            level: mode.rules().level(board.stats.lines),
            lines: board.stats.lines,
            pieces: board.stats.pieces,
            time: standing.played,
        };
        let succeeded = standing.won || board.end.is_some_and(|end| end.how == Ending::ReachedGoal);
        Some(Self { mode, figures, board, place: standing.place, succeeded })
    }

    pub(crate) fn beats(&self, best: Option<&Run>) -> bool {
        self.mode.is_new_best(&self.figures, self.succeeded, best)
    }
}

pub(crate) struct SoloResult {
    run: SoloRun,
    /// The best before this run, or why it is not known.
    best: Result<Option<Run>, String>,
    /// Why the run has no replay.
    unrecorded: Option<String>,
}

impl SoloResult {
    pub(crate) fn new(run: SoloRun) -> Self {
        Self { run, best: Ok(None), unrecorded: None }
    }

    pub(crate) fn run(&self) -> &SoloRun {
        &self.run
    }

    pub(crate) fn report_best(&mut self, best: Result<Option<Run>, String>) {
        self.best = best;
    }

    pub(crate) fn report_replay(&mut self, failure: Option<String>) {
        self.unrecorded = failure.map(|why| format!("Its replay is not saved: {why}."));
    }

    pub(crate) fn is_new_best(&self) -> bool {
        self.best.as_ref().is_ok_and(|best| self.run.beats(best.as_ref()))
    }

    fn heading(&self) -> (String, Tone) {
        match (self.run.mode, self.run.succeeded) {
            (Mode::Versus { .. }, true) => ("You win".to_owned(), Tone::Good),
            (Mode::Versus { .. }, false) => {
                (format!("Game over: you came {}", words::ordinal(self.run.place)), Tone::Bad)
            }
            (_, true) => ("Finished".to_owned(), Tone::Good),
            (_, false) => ("Game over".to_owned(), Tone::Bad),
        }
    }

    fn table(&self, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
        let figures = |run: &Run| {
            let pace = words::pieces_per_second(run.pieces, run.time);
            [
                words::exact_minutes(run.time),
                run.score.to_string(),
                run.level.to_string(),
                run.lines.to_string(),
                run.pieces.to_string(),
                pace,
            ]
        };
        let best = self.best.as_ref().ok().and_then(Option::as_ref).map(figures);
        let deciding = usize::from(!self.run.mode.is_race());
        let mut lines = vec![canvas.line(format!("{:12}{:>12}{:>12}", "", "this run", "best"), Tone::Quiet)];
        for (index, (label, figure)) in ["Time", "Score", "Level", "Lines", "Pieces", "Pieces/s"]
            .iter()
            .zip(figures(&self.run.figures))
            .enumerate()
        {
            let best = best.as_ref().map_or("-", |best| &best[index]);
            lines.push(canvas.line(
                format!("{label:12}{figure:>12}{best:>12}"),
                if index == deciding { Tone::Strong } else { Tone::Plain },
            ));
        }
        lines
    }
}

impl Screen for SoloResult {
    /// Whether to play again.
    type Answer = bool;

    fn handle(&mut self, input: &Input, context: &Context) -> Option<bool> {
        let Input::Key(stroke) = input else { return None };
        match context.settings.keys.control(*stroke).filter(|_| stroke.phase == KeyPhase::Press) {
            Some(Control::Restart | Control::Ready) => Some(true),
            _ => (pressed(input)? == Key::Esc).then_some(false),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let mut area = canvas.body();
        if let Some(size) = BoardSize::largest(canvas, area, PANEL_WIDTH + 2) {
            let left = (area.width - size.width() - PANEL_WIDTH - 2) / 2;
            let name = context.settings.name();
            let card = BoardCard::new(Cow::Borrowed(&self.run.board), name.as_str(), self.run.figures.time);
            let card = BoardCard { is_mine: true, solo: Some(self.run.mode.rules()), ..card };
            size.draw(canvas, Rect { x: left, width: size.width(), ..area }, &card);
            area = Rect { x: left + size.width() + 2, width: PANEL_WIDTH, ..area };
        }

        let (heading, tone) = self.heading();
        let mut lines = vec![canvas.line(heading, tone), Line::default()];
        lines.extend(self.table(canvas));
        lines.push(Line::default());
        lines.extend(match &self.best {
            Ok(_) if self.is_new_best() => {
                vec![canvas.line("★ New best", Tone::Warning)]
            }
            Ok(_) if self.run.mode.is_race() && !self.run.succeeded => {
                let kind = if matches!(self.run.mode, Mode::Versus { .. }) { "win" } else { "finished run" };
                vec![canvas.line(format!("Only a {kind} can be a best."), Tone::Quiet)]
            }
            Ok(_) => vec![canvas.line("Your best stands.", Tone::Quiet)],
            Err(problem) => canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4),
        });
        lines.extend(
            self.unrecorded.iter().flat_map(|problem| canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4)),
        );
        canvas.panel(area, Alignment::Center, &self.run.mode.title(), lines);
        let hint = format!("{} plays again · Esc leaves", context.settings.keys.hint(Control::Restart));
        canvas.status(canvas.line(hint, Tone::Quiet), "");
    }
}
