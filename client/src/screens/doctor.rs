//! Shows what this terminal can do, by what it really sends.

use std::collections::VecDeque;

use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};
use ratatui_core::text::Line;

use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{Canvas, ThemeName, Tone, words};
use crate::input::Input;

const SHOWN_STROKES: usize = 6;

const BETTER_TERMINALS: &str = if cfg!(windows) {
    "Windows Terminal reports releases. The terminals of VS Code and Alacritty do not, on Windows."
} else {
    "Terminals that report releases: kitty, Alacritty, foot, Ghostty, iTerm2, Konsole 26.08, VS Code, and \
     WezTerm with enable_kitty_keyboard. Inside tmux, screen or Zellij none does."
};

pub(crate) struct Doctor {
    terminal_name: String,
    auto_theme: ThemeName,
    /// The latest keystrokes, with the newest first.
    strokes: VecDeque<Keystroke>,
}

impl Doctor {
    pub(crate) fn new(terminal_name: Option<String>, auto_theme: ThemeName) -> Self {
        let terminal_name = terminal_name.unwrap_or_else(|| "not set".to_owned());
        Self { terminal_name, auto_theme, strokes: VecDeque::new() }
    }

    pub(crate) fn verdict(&self, context: &Context) -> (&'static str, Tone) {
        if context.has_releases {
            ("Key releases: yes. Held keys repeat by your own DAS and ARR.", Tone::Good)
        } else if self.strokes.is_empty() {
            ("Key releases: not known yet. Press and let go of any key.", Tone::Plain)
        } else {
            (
                "Key releases: none seen. Each key event is one tap, at your system's repeat rate.",
                Tone::Warning,
            )
        }
    }
}

impl Screen for Doctor {
    type Answer = ();

    fn handle(&mut self, input: &Input, _: &Context) -> Option<()> {
        if let Input::Key(stroke) = input {
            self.strokes.push_front(*stroke);
            self.strokes.truncate(SHOWN_STROKES);
        }
        (pressed(input)? == Key::Esc).then_some(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let area = canvas.body();
        let columns = area.width.min(78) - 4;
        let mut lines = vec![
            canvas.line(
                format!(
                    "Terminal: {}, {}x{}",
                    words::shortened(&self.terminal_name.escape_debug().to_string(), 24),
                    area.width,
                    area.height + 1
                ),
                Tone::Plain,
            ),
            canvas.line(format!("Colours: the auto theme is {} here", self.auto_theme.name()), Tone::Plain),
        ];
        let (verdict, tone) = self.verdict(context);
        lines.extend(canvas.wrapped(verdict, tone, columns));
        lines.push(Line::default());

        let echo = |stroke: &Keystroke| {
            let phase = match stroke.phase {
                KeyPhase::Press => "press",
                KeyPhase::Repeat => "repeat",
                KeyPhase::Release => "release",
            };
            let control = context.settings.keys.control(*stroke).map_or("", |control| control.label());
            canvas.line(
                format!("  {phase:8}{} {control}", words::column(&stroke.key.label(), 12)),
                Tone::Accent,
            )
        };
        let shown = if area.height > 18 { SHOWN_STROKES } else { 2 };
        lines.extend(self.strokes.iter().map(echo).chain(std::iter::repeat(Line::default())).take(shown));
        lines.push(Line::from(" ".repeat(columns.into())));
        if !context.has_releases {
            lines.extend(canvas.wrapped(BETTER_TERMINALS, Tone::Quiet, columns));
        }
        canvas.dialog("What this terminal can do", lines);
        canvas.status(canvas.line("Press keys to try them · Esc ends", Tone::Quiet), "");
    }
}
