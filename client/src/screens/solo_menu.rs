//! Picks a solo game.

use linefeud_client_logic::private::Key;
use linefeud_core::bot::Level;
use ratatui::text::Line;

use super::screen::{Context, Picked, Screen};
use super::widgets::{move_cursor, pressed, sideways};
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::mode::Mode;

pub(crate) struct SoloMenu {
    modes: [Mode; 8],
    cursor: usize,
}

impl Default for SoloMenu {
    fn default() -> Self {
        let gentle = Level::new(2).unwrap_or_default();
        let modes = [
            Mode::Versus { bots: 1, level: gentle },
            Mode::Versus { bots: 3, level: gentle },
            Mode::Sprint,
            Mode::Ultra,
            Mode::Dig,
            Mode::Marathon { level: 1, endless: false },
            Mode::Marathon { level: 1, endless: true },
            Mode::Classic { level: 1 },
        ];
        Self { modes, cursor: 0 }
    }
}

impl Screen for SoloMenu {
    type Answer = Picked<Mode>;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<Self::Answer> {
        let key = pressed(input)?;
        match (key, &mut self.modes[self.cursor]) {
            (Key::Enter, mode) => return Some(Picked::Chosen(*mode)),
            (Key::Esc, _) => return Some(Picked::Back),
            (_, Mode::Classic { level } | Mode::Marathon { level, .. }) => {
                *level = level.saturating_add_signed(sideways(key)).clamp(1, Mode::MAX_LEVEL);
            }
            (_, Mode::Versus { level, .. }) => {
                *level = Level::new(level.number().saturating_add_signed(sideways(key))).unwrap_or(*level);
            }
            _ => {}
        }
        move_cursor(&mut self.cursor, self.modes.len(), key);
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let row = |(index, mode): (usize, &Mode)| {
            canvas.item(&words::column(&mode.title(), 44), index == self.cursor).into()
        };
        let mut lines: Vec<Line<'_>> = self.modes.iter().enumerate().map(row).collect();
        let about = match self.modes[self.cursor] {
            Mode::Versus { .. } => "Send garbage, and be the last one standing.",
            Mode::Sprint => "Clear 40 lines as fast as you can.",
            Mode::Ultra => "Score all that you can in two minutes.",
            Mode::Dig => "Clear the garbage as fast as you can.",
            Mode::Marathon { endless: false, .. } => "Score through 150 lines, ever faster.",
            Mode::Marathon { endless: true, .. } => "Score until the speed beats you.",
            Mode::Classic { .. } => "The plain game: one preview and no spins.",
        };
        lines.extend([Line::default(), canvas.line(format!("  {about}"), Tone::Quiet)]);
        canvas.dialog("Solo", lines);
        canvas
            .status(canvas.line("Left and Right set the level · Enter plays", Tone::Quiet), "Esc goes back");
    }
}
