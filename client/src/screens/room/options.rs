//! A room's options, as the protocol's table describes them: all can read them, and the leader changes them.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Key};
use linefeud_protocol::Support;
use linefeud_protocol::private::{OPTIONS, OptionRow, OptionSet};
use ratatui::text::Line;

use super::menu::MenuItem;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::{move_cursor, pressed, sideways};

/// The keys of the options that a summary always opens with.
const ALWAYS_SUMMARISED: [&str; 2] = ["classic", "format"];
/// The lobby's title gives the seats, so its summary leaves them out.
const NEVER_SUMMARISED: &str = "seats";

/// The rows below the list: a blank one, and two for the explanation.
const EXPLANATION_ROWS: usize = 3;

/// The options of a room, as far as its server has them.
pub(super) struct RoomOptions {
    values: OptionSet,
    rows: Vec<&'static OptionRow>,
    server: Support,
    can_change: bool,
}

impl RoomOptions {
    pub(super) fn of(client: &Client) -> Self {
        let server = client.server_support();
        let rows = OPTIONS.iter().filter(|row| row.is_known_to(server)).collect();
        Self { values: client.options(), rows, server, can_change: client.is_leader() }
    }

    /// Names the rules and the format, and then each option that is not as usual for those.
    pub(super) fn summary(&self) -> String {
        let mut usual = OptionSet::default();
        for row in &self.rows {
            if ALWAYS_SUMMARISED.contains(&row.key) || row.key == NEVER_SUMMARISED {
                // A number that is out of range is refused here, and so is named as unusual.
                row.choose(&mut usual, &row.value(&self.values)).ok();
            }
        }
        let first =
            ALWAYS_SUMMARISED.into_iter().filter_map(OptionRow::of_key).map(|row| row.show(&self.values));
        let unusual = self.rows.iter().filter(|row| row.value(&self.values) != row.value(&usual));
        let unusual = unusual.map(|row| format!("{} {}", row.label, row.show(&self.values)).to_lowercase());
        first.chain(unusual).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Default)]
pub(super) struct OptionsPanel {
    /// The leader's changes, which go out together so that ready marks are cleared once.
    draft: Option<OptionSet>,
    cursor: usize,
}

impl OptionsPanel {
    pub(super) fn handle(&mut self, input: &Input, options: &RoomOptions) -> Option<MenuItem> {
        self.cursor = self.cursor_within(options);
        match pressed(input)? {
            Key::Esc => return Some(MenuItem::Back),
            Key::Enter => return Some(self.draft.map_or(MenuItem::Back, MenuItem::ChangeOptions)),
            key if sideways(key) != 0 && options.can_change => {
                let draft = self.draft.get_or_insert(options.values);
                options.rows[self.cursor].step(draft, sideways(key), options.server);
            }
            key => move_cursor(&mut self.cursor, options.rows.len(), key),
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, options: &RoomOptions) {
        let (draft, cursor) = (self.draft.unwrap_or(options.values), self.cursor_within(options));
        let line = |(index, row): (usize, &&OptionRow)| {
            let tone =
                if row.value(&draft) == row.value(&options.values) { Tone::Strong } else { Tone::Warning };
            Line::from(vec![
                canvas.item(&words::column(row.label, 14), index == cursor),
                canvas.span(format!(" {:<32}", row.show(&draft)), tone),
            ])
        };
        let shown = options.rows.len().min(usize::from(canvas.body().height) - 2 - EXPLANATION_ROWS);
        let in_view = options.rows.iter().enumerate().skip((cursor + 1).saturating_sub(shown)).take(shown);
        let mut lines: Vec<_> = in_view.map(line).chain([Line::default()]).collect();
        lines.extend(canvas.wrapped(options.rows[cursor].explanation, Tone::Quiet, 50));
        lines.resize(shown + EXPLANATION_ROWS, Line::default());
        canvas.dialog("Options", lines);
        let hint = if options.can_change {
            "Left, Right change · Enter applies"
        } else {
            "Only the leader can change these"
        };
        canvas.status(canvas.line(hint, Tone::Quiet), "Esc goes back");
    }

    /// The list gets shorter if the server is replaced by an older one while the panel is open.
    fn cursor_within(&self, options: &RoomOptions) -> usize {
        self.cursor.min(options.rows.len() - 1)
    }
}

#[cfg(test)]
mod tests;
