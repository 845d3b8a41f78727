//! A finished solo run, beside the player's best.

use std::borrow::Cow;
use std::io::ErrorKind;

use linefeud_client_logic::private::{Control, Key, KeyPhase};
use linefeud_core::{Ending, Tick};
use linefeud_protocol::BoardView;
use linefeud_protocol::replay::{Replay, Shelf};
use ratatui::layout::{Alignment, Rect};
use ratatui::text::Line;

use super::widgets::pressed;
use super::{Context, Screen};
use crate::draw::{Canvas, Card, Format, Tone, words};
use crate::home::{Bests, Home, Run};
use crate::mode::Mode;
use crate::terminal::Input;

const PANEL_WIDTH: u16 = 40;

pub(crate) struct SoloResult {
    mode: Mode,
    board: BoardView,
    run: Run,
    place: u8,
    succeeded: bool,
    /// The best before this run, or why it is not known.
    best: Result<Option<Run>, String>,
    /// Why the run has no replay.
    unrecorded: Option<String>,
}

impl SoloResult {
    /// Records the run if it is a best.
    pub(crate) fn new(
        mode: Mode,
        board: BoardView,
        time: Tick,
        (place, won): (u8, bool),
        home: &Home,
    ) -> Self {
        let stats = board.stats;
        let score = stats.score.try_into().unwrap_or(i64::MAX);
        let run = Run {
            score,
            level: mode.rules().level(stats.lines),
            lines: stats.lines,
            pieces: stats.pieces,
            time,
        };
        let succeeded = won || board.end.is_some_and(|end| end.how == Ending::ReachedGoal);
        let bests = Bests::of(home);
        let best =
            bests.record(&mode.key(), run, |best| mode.is_new_best(&run, succeeded, best)).map_err(|why| {
                format!(
                    "This run is not saved: {why}. {} is left as it is; move it away to start anew.",
                    bests.path.display()
                )
            });
        Self { mode, board, run, place, succeeded, best, unrecorded: None }
    }

    /// The replay of a best is never removed.
    pub(crate) fn keep_replay(&mut self, replay: Option<Replay>, home: &Home) {
        // The name of the game says more than that of its room.
        let named = replay.and_then(|mut replay| {
            replay.header.room = self.mode.key().replace('/', "-").parse().ok()?;
            replay.encode()
        });
        let kept = match named {
            Some(file) if self.is_new_best() => Shelf::write(home.data(), "best", &file),
            Some(file) => {
                Shelf::new(home.data(), "solo", Shelf::DEFAULT_FILES, Shelf::DEFAULT_BYTES).keep(&file)
            }
            None => Err(ErrorKind::FileTooLarge.into()),
        };
        self.unrecorded = kept.err().map(|error| format!("Its replay is not saved: {}.", error.kind()));
    }

    fn is_new_best(&self) -> bool {
        self.best.as_ref().is_ok_and(|best| self.mode.is_new_best(&self.run, self.succeeded, best.as_ref()))
    }

    fn heading(&self) -> (String, Tone) {
        match (self.mode, self.succeeded) {
            (Mode::Versus { .. }, true) => ("You win".to_owned(), Tone::Good),
            (Mode::Versus { .. }, false) => {
                (format!("Game over: you came {}", words::ordinal(self.place)), Tone::Bad)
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
        let deciding = usize::from(!self.mode.is_race());
        let mut lines = vec![canvas.line(format!("{:12}{:>12}{:>12}", "", "this run", "best"), Tone::Quiet)];
        for (index, (label, figure)) in ["Time", "Score", "Level", "Lines", "Pieces", "Pieces/s"]
            .iter()
            .zip(figures(&self.run))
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

    fn handle(&mut self, input: &Input, context: &mut Context) -> Option<bool> {
        let Input::Key(stroke) = input else { return None };
        match context.settings.keys.control(*stroke).filter(|_| stroke.phase == KeyPhase::Press) {
            Some(Control::Restart | Control::Ready) => Some(true),
            _ => (pressed(input)? == Key::Esc).then_some(false),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let mut area = canvas.body();
        if let Some(format) = Format::largest(canvas, area, PANEL_WIDTH + 2) {
            let left = (area.width - format.width() - PANEL_WIDTH - 2) / 2;
            let name = context.settings.name();
            let card = Card::new(Cow::Borrowed(&self.board), name.as_str(), self.run.time);
            let card = Card { is_mine: true, solo: Some(self.mode.rules()), ..card };
            format.draw(canvas, Rect { x: left, width: format.width(), ..area }, &card);
            area = Rect { x: left + format.width() + 2, width: PANEL_WIDTH, ..area };
        }

        let (heading, tone) = self.heading();
        let mut lines = vec![canvas.line(heading, tone), Line::default()];
        lines.extend(self.table(canvas));
        lines.push(Line::default());
        lines.extend(match &self.best {
            Ok(_) if self.is_new_best() => {
                vec![canvas.line("★ New best", Tone::Warning)]
            }
            Ok(_) if self.mode.is_race() && !self.succeeded => {
                let kind = if matches!(self.mode, Mode::Versus { .. }) { "win" } else { "finished run" };
                vec![canvas.line(format!("Only a {kind} can be a best."), Tone::Quiet)]
            }
            Ok(_) => vec![canvas.line("Your best stands.", Tone::Quiet)],
            Err(problem) => canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4),
        });
        lines.extend(
            self.unrecorded.iter().flat_map(|problem| canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4)),
        );
        canvas.panel(area, Alignment::Center, &self.mode.title(), lines);
        let hint = format!("{} plays again · Esc leaves", context.settings.keys.hint(Control::Restart));
        canvas.status(canvas.line(hint, Tone::Quiet), "");
    }
}
