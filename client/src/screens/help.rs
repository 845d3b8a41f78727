//! The keys, and how to win.

use linefeud_client_logic::private::{Control, Key, KeyPhase};
use ratatui::layout::{Alignment, Rect};
use ratatui::text::Line;

use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;

pub(crate) struct Help;

impl Help {
    pub(super) fn draw_keys(canvas: &mut Canvas<'_>, area: Rect, alignment: Alignment, context: &Context) {
        let keys = &context.settings.keys;
        let row = |label: &str, keys: &str| {
            Line::from(vec![
                canvas.span(words::column(label, 15), Tone::Plain),
                canvas.span(words::column(keys, 17), Tone::Accent),
            ])
        };
        let lines = Control::ALL
            .iter()
            .filter(|&&control| is_listed(control))
            .map(|&control| row(control.label(), &keys.labels(control)))
            .collect();
        canvas.panel(area, alignment, "Keys · Esc opens the menu", lines);
    }
}

impl Screen for Help {
    type Answer = ();

    fn handle(&mut self, input: &Input, context: &Context) -> Option<()> {
        let is_help = matches!(input, Input::Key(stroke) if stroke.phase == KeyPhase::Press
            && context.settings.keys.control(*stroke) == Some(Control::Help));
        (is_help || matches!(pressed(input)?, Key::Enter | Key::Esc | Key::Char('q'))).then_some(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let area = canvas.body();
        if area.width < 80 {
            Self::draw_keys(canvas, area, Alignment::Center, context);
        } else {
            let left = Rect { x: area.width / 2 - 40, width: 42, ..area };
            let rules = [&words::HOW_TO_WIN[..], &[words::HOW_TO_WATCH, "Ctrl-C quits at once."]]
                .concat()
                .join("\n\n");
            let mut lines = canvas.wrapped(&rules, Tone::Plain, left.width - 4);
            lines.resize(
                Control::ALL.into_iter().filter(|&control| is_listed(control)).count(),
                Line::default(),
            );
            canvas.panel(left, Alignment::Right, "How to win", lines);
            Self::draw_keys(canvas, Rect { x: left.right(), width: 38, ..area }, Alignment::Center, context);
        }
        canvas.status(canvas.line("Esc closes", Tone::Quiet), "");
    }
}

/// The status line names the key for this page, and practice names its own.
fn is_listed(control: Control) -> bool {
    control != Control::Help && !control.is_for_practice()
}
