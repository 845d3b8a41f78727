//! The panel of a room's options: all can read them, and the leader changes them.

use linefeud_client_logic::private::{Key, RoomOptions};
use linefeud_protocol::private::{OptionRow, OptionSet};
use ratatui_core::text::Line;

use super::menu::MenuItem;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::{more_below, move_cursor, pressed, sideways};

/// The rows below the list: a blank one, and two for the explanation.
const EXPLANATION_ROWS: usize = 3;

#[derive(Default)]
pub(super) struct OptionsPanel {
    /// The leader's changes, which go out together so that ready marks are cleared once.
    draft: Option<OptionSet>,
    cursor: usize,
}

impl OptionsPanel {
    pub(super) fn handle(&mut self, input: &Input, options: RoomOptions) -> Option<MenuItem> {
        let options = &options.beside(self.draft.as_ref());
        self.cursor = self.cursor_within(options);
        match pressed(input)? {
            Key::Esc => {
                return Some(
                    self.draft
                        .filter(|draft| *draft != options.values)
                        .map_or(MenuItem::Back, MenuItem::AskAboutOptions),
                );
            }
            Key::Enter => return Some(self.draft.map_or(MenuItem::Back, MenuItem::ChangeOptions)),
            key if sideways(key) != 0 && options.can_change => {
                let draft = self.draft.get_or_insert(options.values);
                options.rows[self.cursor].step(draft, sideways(key), options.server);
            }
            key => move_cursor(&mut self.cursor, options.rows.len(), key),
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, options: RoomOptions) {
        let options = &options.beside(self.draft.as_ref());
        let (draft, cursor) = (self.draft.unwrap_or(options.values), self.cursor_within(options));
        let line = |(index, row): (usize, &&OptionRow)| {
            let tone =
                if row.value(&draft) == row.value(&options.values) { Tone::Strong } else { Tone::Warning };
            Line::from(vec![
                canvas.item(&words::column(row.label, 17), index == cursor),
                canvas.span(format!(" {:<29}", row.show(&draft)), tone),
            ])
        };
        let warning =
            options.warning.as_ref().map_or_else(Vec::new, |text| canvas.wrapped(text, Tone::Warning, 50));
        let shown =
            options.rows.len().min(usize::from(canvas.body().height) - 2 - EXPLANATION_ROWS - warning.len());
        let first = (cursor + 1).saturating_sub(shown);
        let in_view = options.rows.iter().enumerate().skip(first).take(shown);
        let mut lines: Vec<_> =
            in_view.map(line).chain([more_below(canvas, options.rows.len() - first - shown)]).collect();
        lines.extend(canvas.wrapped(options.rows[cursor].explanation, Tone::Quiet, 50));
        lines.resize(shown + EXPLANATION_ROWS, Line::default());
        lines.extend(warning);
        canvas.dialog("Options", lines);
        let hint = if options.can_change { "Left, Right change · Enter applies" } else { options.why_fixed };
        canvas.status(canvas.line(hint, Tone::Quiet), "Esc goes back");
    }

    /// The list gets shorter if the server is replaced by an older one while the panel is open.
    fn cursor_within(&self, options: &RoomOptions) -> usize {
        self.cursor.min(options.rows.len() - 1)
    }
}

#[cfg(test)]
mod tests;
