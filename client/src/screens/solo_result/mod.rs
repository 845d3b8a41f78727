//! A finished solo run, beside the player's best.

mod run;
mod tables;

use std::borrow::Cow;

use linefeud_client_logic::private::{Control, Key, KeyPhase};
use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;

pub(crate) use self::run::SoloRun;
use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{BoardCard, BoardSize, Canvas, Tone, words};
use crate::home::Record;
use crate::input::{Input, KeyUse};
use crate::solo::SoloGame;

const PANEL_WIDTH: u16 = 40;

pub(crate) struct SoloResult {
    run: SoloRun,
    /// What the run is measured against, or why that is not known.
    record: Result<Record, String>,
    /// Why the run has no replay.
    unrecorded: Option<String>,
}

impl SoloResult {
    pub(crate) fn new(run: SoloRun) -> Self {
        Self { run, record: Ok(Record::default()), unrecorded: None }
    }

    pub(crate) fn run(&self) -> &SoloRun {
        &self.run
    }

    pub(crate) fn report_best(&mut self, record: Result<Record, String>) {
        self.record = record;
    }

    pub(crate) fn report_replay(&mut self, failure: Option<String>) {
        self.unrecorded = failure.map(|why| format!("Its replay is not saved: {why}."));
    }

    pub(crate) fn is_new_best(&self) -> bool {
        let (Ok(record), Some(run)) = (&self.record, self.run.counted()) else { return false };
        record.best.is_none_or(|best| run.beats(&best, self.run.game))
    }

    fn heading(&self) -> (String, Tone) {
        match (self.run.game, self.run.succeeded) {
            (_, has_won) if let Some((own, other)) = self.run.set_score => {
                let (verb, tone) = if has_won { ("win", Tone::Good) } else { ("lose", Tone::Bad) };
                (format!("You {verb} the set {own}-{other}"), tone)
            }
            (SoloGame::Versus(_), true) => ("You win".to_owned(), Tone::Good),
            (SoloGame::Versus(_), false) => {
                (format!("Game over: you came {}", words::ordinal(self.run.place)), Tone::Bad)
            }
            (_, true) => ("Finished".to_owned(), Tone::Good),
            (_, false) => ("Game over".to_owned(), Tone::Bad),
        }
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
            let card = BoardCard { is_mine: true, solo: self.run.game.scored_rules(), ..card };
            size.draw(canvas, Rect { x: left, width: size.width(), ..area }, &card);
            area = Rect { x: left + size.width() + 2, width: PANEL_WIDTH, ..area };
        }

        let (heading, tone) = self.heading();
        let mut lines = vec![canvas.line(heading, tone)];
        lines.extend(match &self.record {
            Ok(_) if self.is_new_best() => {
                vec![canvas.line("★ New best", Tone::Warning)]
            }
            Ok(_) if self.run.game.is_race() && !self.run.succeeded => {
                let kind = if matches!(self.run.game, SoloGame::Versus(_)) { "win" } else { "finished run" };
                vec![canvas.line(format!("Only a {kind} can be a best."), Tone::Quiet)]
            }
            Ok(_) => vec![canvas.line("Your best stands.", Tone::Quiet)],
            Err(problem) => canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4),
        });
        lines.extend(
            self.unrecorded.iter().flat_map(|problem| canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4)),
        );
        let record = self.record.clone().unwrap_or_default();
        let tables =
            [tables::figures, tables::splits, tables::chart].map(|table| table(canvas, &self.run, &record));
        // A problem's words come first, so the last tables may not fit.
        for table in tables.into_iter().filter(|table| !table.is_empty()) {
            if lines.len() + 1 + table.len() <= usize::from(area.height) - 2 {
                lines.extend([Line::default()].into_iter().chain(table));
            }
        }
        canvas.panel(area, Alignment::Center, &self.run.game.title(), lines);
        let hint = format!("{} plays again · Esc leaves", context.settings.keys.hint(Control::Restart));
        canvas.status(canvas.line(hint, Tone::Quiet), &self.run.game.details());
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Board
    }
}
