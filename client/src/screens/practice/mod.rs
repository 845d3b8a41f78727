//! The place to practise: a board, and beside it the keys or the menu that sets it up.

mod menu;

use std::time::Duration;

use linefeud_client_logic::private::{Control, Drops, Hints, Key, PRACTICE_CONTROLS, Practice};
use ratatui_core::layout::Rect;
use ratatui_core::text::Line;

use self::menu::{Command, PracticeMenu};
use super::fumen_page::draw_fumen;
use super::help::Help;
use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{BoardSize, Canvas, Tone};
use crate::input::{Input, KeyUse};

/// The columns that the notes beside the board need at least, and those that they take at most.
const NOTE_COLUMNS: (u16, u16) = (17, 40);

pub(crate) enum PracticeAnswer {
    /// This text is to go on the clipboard, and the screen goes on.
    Copy(String),
    Settings,
    Leave,
}

enum Overlay {
    Menu(PracticeMenu),
    Help,
    Fumen(String),
}

pub(crate) struct PracticeScreen {
    practice: Practice,
    drops: Drops,
    overlay: Option<Overlay>,
}

impl PracticeScreen {
    pub(crate) fn new(practice: Practice) -> Self {
        Self { practice, drops: Drops::default(), overlay: None }
    }

    fn show(&mut self, overlay: Overlay) {
        self.practice.pause();
        self.overlay = Some(overlay);
    }

    fn obey(&mut self, command: Command) -> Option<PracticeAnswer> {
        self.overlay = None;
        match command {
            Command::Play => None,
            Command::CopyFumen => {
                self.show(Overlay::Fumen(self.practice.fumen()));
                Some(PracticeAnswer::Copy(self.practice.fumen()))
            }
            Command::Settings => Some(PracticeAnswer::Settings),
            Command::Leave => Some(PracticeAnswer::Leave),
        }
    }

    fn draw_notes(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let keys = &context.settings.keys;
        let key_line = |key: &str, label: &str| {
            Line::from(vec![canvas.span(format!("{key:3} "), Tone::Accent), canvas.span(label, Tone::Plain)])
        };
        let mut lines = canvas.wrapped(&self.practice.figures(), Tone::Strong, area.width);
        lines.push(Line::default());
        lines.extend(PRACTICE_CONTROLS.map(|control| key_line(&keys.hint(control), control.label())));
        lines.extend([key_line("Esc", "Set it up"), Line::default()]);
        let (status, tone) = self.practice.status(Hints(Some(keys)));
        lines.extend(canvas.wrapped(&status, tone, area.width));
        canvas.lines(area, lines);
    }
}

impl Screen for PracticeScreen {
    type Answer = PracticeAnswer;

    fn handle(&mut self, input: &Input, context: &Context) -> Option<PracticeAnswer> {
        match (&mut self.overlay, input) {
            (Some(Overlay::Menu(menu)), _) => {
                return menu.handle(input, &mut self.practice).and_then(|command| self.obey(command));
            }
            (Some(Overlay::Help | Overlay::Fumen(_)), _) => {
                self.overlay = Help.handle(input, context).map(|()| None)?
            }
            (None, _) if pressed(input) == Some(Key::Esc) => {
                self.show(Overlay::Menu(PracticeMenu::default()))
            }
            (None, Input::Key(stroke)) => {
                if self.practice.play(*stroke, context.keyboard()) == Some(Control::Help) {
                    self.show(Overlay::Help);
                }
            }
            (None, Input::Paste(text)) => {
                self.overlay = PracticeMenu::after_paste(text, &mut self.practice).map(Overlay::Menu)
            }
            (None, Input::KeysLost | Input::Shrunk) => self.practice.pause(),
            (None, Input::Resized) => {}
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let area = canvas.body();
        match &self.overlay {
            Some(Overlay::Help) => return Help.draw(canvas, context),
            Some(Overlay::Fumen(fumen)) => {
                draw_fumen(canvas, fumen);
                return canvas.status(Line::default(), "Esc goes back");
            }
            Some(Overlay::Menu(_)) | None => {}
        }
        let Some(size) = BoardSize::largest(canvas, area, NOTE_COLUMNS.0 + 1) else { return };
        let notes_width = (area.width - size.width() - 1).min(NOTE_COLUMNS.1);
        let board =
            Rect { x: (area.width - size.width() - 1 - notes_width) / 2, width: size.width(), ..area };
        size.draw(canvas, board, &self.drops.marked(self.practice.card(context.settings.motion)));
        if let Some(Overlay::Menu(menu)) = &self.overlay {
            return menu.draw(
                canvas,
                Rect { width: board.right() + 1 + notes_width, ..area },
                self.practice.setup(),
            );
        }
        let top = (area.height - size.height()) / 2 + 1;
        self.draw_notes(canvas, Rect::new(board.right() + 1, top, notes_width, area.height - top), context);
        let hint = format!(
            "keys: {} · {} help",
            if context.has_releases { "held" } else { "taps" },
            context.settings.keys.hint(Control::Help)
        );
        canvas.status(canvas.line(menu::summary(self.practice.setup()), Tone::Quiet), &hint);
    }

    fn key_use(&self) -> KeyUse {
        match &self.overlay {
            Some(Overlay::Menu(menu)) => menu.key_use(),
            Some(_) => KeyUse::Menu,
            None => KeyUse::Board,
        }
    }

    fn update(&mut self, context: &Context, now: Duration) {
        self.practice.update(&context.settings.handling, now);
        self.drops.follow(&[self.practice.card(false)]);
    }

    fn deadline(&self) -> Option<Duration> {
        self.practice.deadline()
    }
}
