//! How the settings screen looks.

use linefeud_client_logic::private::BoardCard;
use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;

use super::rows::Row;
use super::{Activity, SettingsScreen};
use crate::draw::{BoardSize, Canvas, Tone, words};
use crate::screens::screen::Context;
use crate::screens::widgets::more_below;

const PANEL_WIDTH: u16 = 40;
const LABEL_COLUMNS: usize = 13;
const VALUE_COLUMNS: usize = 19;
const ABOUT_ROWS: usize = 4;

pub(super) fn draw(screen: &SettingsScreen, canvas: &mut Canvas<'_>, context: &Context) {
    let area = canvas.body();
    let size = BoardSize::up_to_full(canvas, area.width - PANEL_WIDTH - 1);
    let width = PANEL_WIDTH + 1 + size.width();
    let panel = Rect { x: (area.width - width) / 2, width: PANEL_WIDTH, ..area };
    let is_trying = matches!(screen.activity, Activity::Trying);
    let card = BoardCard {
        name: if is_trying { "Esc ends" } else { "T tries" },
        ..screen.board.card(context.settings.motion)
    };
    size.draw(canvas, Rect { x: panel.right() + 1, width: size.width(), ..area }, &card);
    canvas.panel(panel, Alignment::Center, "Settings", lines(screen, canvas, context));

    let hint = match (&screen.activity, Row::all()[screen.cursor]) {
        (Activity::Trying, _) => "Your keys play on the board · Esc goes back",
        (Activity::Typing(_), Row::Timing(_)) => "Type as in 91.7 ms or 5.5 f · Enter keeps it",
        (Activity::Typing(_), _) => "Enter keeps it · Esc cancels",
        (Activity::Capturing { .. }, _) => "Press the key · Esc cancels",
        (_, Row::Keys(_)) => "Enter sets · A adds · Del clears · D default keys",
        (_, Row::Name) => "Enter edits",
        (_, Row::Timing(_)) => "Left, Right change · Enter types",
        (_, Row::Preset) => "Left, Right change · D default keys",
        _ => "Left, Right change",
    };
    let status = screen
        .problem
        .as_ref()
        .map_or(canvas.line(hint, Tone::Quiet), |problem| canvas.line(problem, Tone::Bad));
    canvas.status(
        status,
        if matches!(screen.activity, Activity::Browsing) { "T tries it · Esc goes back" } else { "" },
    );
}

/// The rows around the cursor, and then what there is to say about its row.
fn lines(screen: &SettingsScreen, canvas: &Canvas<'_>, context: &Context) -> Vec<Line<'static>> {
    let rows = Row::all();
    let (chosen, shown) =
        (rows[screen.cursor], rows.len().min(usize::from(canvas.body().height) - 3 - ABOUT_ROWS));
    let first = screen.cursor.saturating_sub(shown * 2 / 3).min(rows.len() - shown);
    let mut lines: Vec<_> =
        rows[first..][..shown].iter().map(|&row| line(screen, canvas, row, row == chosen, context)).collect();
    lines.push(more_below(canvas, rows.len() - first - shown));
    let about = match &screen.problem {
        Some(problem) => canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4),
        None => canvas.wrapped(&chosen.about(context), Tone::Quiet, PANEL_WIDTH - 4),
    };
    lines.extend(about.into_iter().chain(std::iter::repeat(Line::default())).take(ABOUT_ROWS));
    lines
}

fn line(
    screen: &SettingsScreen,
    canvas: &Canvas<'_>,
    row: Row,
    is_chosen: bool,
    context: &Context,
) -> Line<'static> {
    let (label, value) = row.texts(&context.settings);
    let clashes = matches!(row, Row::Keys(control) if context.settings.keys.clash(control).is_some());
    let value = match &screen.activity {
        Activity::Typing(field) if is_chosen => field.line(canvas, VALUE_COLUMNS),
        Activity::Capturing { .. } if is_chosen => {
            canvas.line(words::column("press a key", VALUE_COLUMNS), Tone::Warning)
        }
        _ if clashes => canvas.line(words::column(&value, VALUE_COLUMNS - 6) + " clash", Tone::Bad),
        _ => canvas.line(words::column(&value, VALUE_COLUMNS), Tone::Strong),
    };
    [canvas.item(&words::column(label, LABEL_COLUMNS), is_chosen), " ".into()]
        .into_iter()
        .chain(value)
        .collect()
}
