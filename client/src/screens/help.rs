//! The keys, and how to win.

use linefeud_client_logic::private::{Control, Key, KeyPhase};
use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;

use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;

pub(crate) struct Help;

impl Help {
    pub(super) fn draw_keys(canvas: &mut Canvas<'_>, area: Rect, alignment: Alignment, context: &Context) {
        let keys = &context.settings.keys;
        let controls = listed();
        // A short window gets two columns.
        let is_short = controls.len() + 2 > area.height.into();
        let (rows, widths) =
            if is_short { (controls.len().div_ceil(2), (14, 12)) } else { (controls.len(), (15, 17)) };
        let entry = |&control: &Control| {
            [
                canvas.span(words::column(control.label(), widths.0), Tone::Plain),
                canvas.span(words::column(&keys.labels(control), widths.1 - 1) + " ", Tone::Accent),
            ]
        };
        let lines =
            (0..rows).map(|row| controls.iter().skip(row).step_by(rows).flat_map(entry).collect()).collect();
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
        if area.width < 80 || listed().len() + 2 > area.height.into() {
            Self::draw_keys(canvas, area, Alignment::Center, context);
        } else {
            let left = Rect { x: area.width / 2 - 40, width: 42, ..area };
            let rules =
                [&words::HOW_TO_WIN[..], &[words::HOW_TO_WATCH, "Ctrl-C quits."]].concat().join("\n\n");
            let mut lines = canvas.wrapped(&rules, Tone::Plain, left.width - 4);
            lines.resize(listed().len(), Line::default());
            canvas.panel(left, Alignment::Right, "How to win", lines);
            Self::draw_keys(canvas, Rect { x: left.right(), width: 38, ..area }, Alignment::Center, context);
        }
        canvas.status(canvas.line("Esc closes", Tone::Quiet), "");
    }
}

/// The status line names the key for this page, and practice names its own.
fn listed() -> Vec<Control> {
    Control::ALL
        .into_iter()
        .filter(|&control| control != Control::Help && !control.is_for_practice())
        .collect()
}
