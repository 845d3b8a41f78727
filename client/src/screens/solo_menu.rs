//! Picks a solo game, or practice.

use linefeud_client_logic::private::Key;
use linefeud_core::bot::Level;
use linefeud_core::private::Ruleset;
use ratatui_core::text::Line;

use super::screen::{Context, Picked, Screen};
use super::widgets::{cycled, move_cursor, pressed, sideways};
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::solo::{Mode, Opposition, SoloGame};

const TITLE_COLUMNS: usize = 44;

#[derive(Clone, Copy)]
pub(crate) enum SoloItem {
    Game(SoloGame),
    Practice,
}

pub(crate) struct SoloMenu {
    items: Vec<SoloItem>,
    cursor: usize,
}

impl Default for SoloMenu {
    fn default() -> Self {
        let gentle = Level::new(2).unwrap_or_default();
        let games = [
            SoloGame::Versus(Opposition::of(1, gentle)),
            SoloGame::Versus(Opposition::of(3, gentle)),
            SoloGame::Sprint { lines: SoloGame::USUAL_SPRINT },
            SoloGame::Ultra,
            SoloGame::Dig { rows: SoloGame::USUAL_DIG },
            SoloGame::Marathon { level: 1, endless: false },
            SoloGame::Marathon { level: 1, endless: true },
            SoloGame::Classic { level: 1 },
        ];
        Self { items: games.map(SoloItem::Game).into_iter().chain([SoloItem::Practice]).collect(), cursor: 0 }
    }
}

impl Screen for SoloMenu {
    type Answer = Picked<SoloItem>;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<Self::Answer> {
        let key = pressed(input)?;
        match (key, &mut self.items[self.cursor]) {
            (Key::Enter, item) => return Some(Picked::Chosen(*item)),
            (Key::Esc, _) => return Some(Picked::Back),
            (Key::Char('r'), SoloItem::Game(SoloGame::Versus(Opposition { ruleset, .. }))) => {
                *ruleset = cycled(&Ruleset::ALL, Some(*ruleset), 1);
            }
            (_, SoloItem::Game(game)) if sideways(key) != 0 => adjust(game, sideways(key)),
            _ => move_cursor(&mut self.cursor, self.items.len(), key),
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let row = |(index, item): (usize, &SoloItem)| {
            let title = match item {
                SoloItem::Game(game) if game.details().is_empty() => game.title(),
                SoloItem::Game(game) => format!("{}, {}", game.title(), game.details()),
                SoloItem::Practice => "Practice".to_owned(),
            };
            canvas.item(&words::column(&title, TITLE_COLUMNS), index == self.cursor).into()
        };
        let mut lines: Vec<Line<'_>> = self.items.iter().enumerate().map(row).collect();
        let (about, keys) = describe(self.items[self.cursor]);
        lines.extend([Line::default(), canvas.line(format!("  {about}"), Tone::Quiet)]);
        canvas.dialog("Solo", lines);
        canvas.status(canvas.line(format!("{keys}Enter plays"), Tone::Quiet), "Esc goes back");
    }
}

fn adjust(game: &mut SoloGame, step: i8) {
    match game {
        SoloGame::Classic { level } | SoloGame::Marathon { level, .. } => {
            *level = level.saturating_add_signed(step).clamp(1, Mode::MAX_LEVEL);
        }
        SoloGame::Versus(Opposition { level, .. }) => {
            *level = Level::new(level.number().saturating_add_signed(step)).unwrap_or(*level);
        }
        SoloGame::Sprint { lines } => *lines = cycled(&SoloGame::SPRINTS, Some(*lines), step),
        SoloGame::Dig { rows } => *rows = cycled(&SoloGame::DIGS, Some(*rows), step),
        SoloGame::Ultra => {}
    }
}

/// What an item is, and the start of the hint that names its keys.
fn describe(item: SoloItem) -> (&'static str, &'static str) {
    let (level, length) = ("Left, Right set the level · ", "Left, Right set the length · ");
    let SoloItem::Game(game) = item else { return ("Undo, set the queue, and train your finesse.", "") };
    match game {
        SoloGame::Versus(_) => {
            ("Send garbage, and be the last one standing.", "Left, Right set the level · R the rules · ")
        }
        SoloGame::Sprint { .. } => ("Clear the lines as fast as you can.", length),
        SoloGame::Ultra => ("Score all that you can in two minutes.", ""),
        SoloGame::Dig { .. } => ("Clear the garbage as fast as you can.", length),
        SoloGame::Marathon { endless: false, .. } => ("Score through 150 lines, ever faster.", level),
        SoloGame::Marathon { endless: true, .. } => ("Score until the speed beats you.", level),
        SoloGame::Classic { .. } => ("The plain game: one preview and no spins.", level),
    }
}
