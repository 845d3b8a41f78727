//! How the picker looks.

use linefeud_protocol::Role;
use ratatui_core::text::Line;

use super::{Row, ServerPicker};
use crate::draw::{Canvas, Tone, words};
use crate::net::{Answer, ConnectError, Found, Survey};

const MAX_COLUMNS: u16 = 72;
const ROOM_COLUMNS: usize = 14;

/// The rows that are kept for the note below the field, so that the list stands still when one appears.
const NOTE_ROWS: usize = 4;

/// The rows for the frame with its padding, and for the field with a blank row on each side.
const OTHER_ROWS: usize = 7;

const MAX_LIST_ROWS: usize = 30;

impl ServerPicker {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, survey: &Survey) {
        let columns = MAX_COLUMNS.min(canvas.body().width - 4);
        let rows = self.rows(survey);
        let position = self.position(&rows);

        let (text, tone) = note(self, survey, rows.get(position));
        let mut note = canvas.wrapped(&text, tone, columns);
        note.resize(note.len().max(NOTE_ROWS), Line::default());
        let height =
            usize::from(canvas.body().height).saturating_sub(OTHER_ROWS + note.len()).clamp(3, MAX_LIST_ROWS);

        let (list, chosen) = list(survey, canvas, &rows, position, columns.into());
        let mut lines = scrolled(canvas, list, chosen, height);
        lines.extend([
            Line::default(),
            field(self, canvas, position == rows.len(), columns.into()),
            Line::default(),
        ]);
        lines.extend(note);
        canvas.dialog(if self.role == Role::Spectator { "Watch a game" } else { "Join a game" }, lines);
        canvas.status(canvas.line("Arrows choose · Enter connects · Esc goes back", Tone::Quiet), "");
    }
}

/// The lines of every server with its rooms, and the index of the cursor's line.
fn list(
    survey: &Survey,
    canvas: &Canvas<'_>,
    rows: &[Row<'_>],
    position: usize,
    columns: usize,
) -> (Vec<Line<'static>>, usize) {
    let (mut lines, mut chosen) = (Vec::new(), 0);
    if survey.is_looking() && !has_announced(survey) {
        lines.push(canvas.line("Looking on your network…", Tone::Plain));
    }
    for (index, row) in rows.iter().enumerate() {
        if index == 0 || rows[index - 1].id != row.id {
            lines.push(heading(canvas, row.server, columns));
        }
        if index <= position {
            chosen = lines.len();
        }
        let (name, about, tone) = describe(row);
        lines.push(Line::from(vec![
            canvas.item(&words::column(name, ROOM_COLUMNS), index == position),
            canvas.span(words::shortened(&format!(" {about}"), columns - ROOM_COLUMNS - 3), tone),
        ]));
    }
    // While an address is typed, the servers on the LAN matter more than the last recent one.
    (lines, if position == rows.len() { 0 } else { chosen })
}

fn heading(canvas: &Canvas<'_>, server: &Found, columns: usize) -> Line<'static> {
    let (title, detail) = match &server.name {
        Some(name) => (name.to_string(), server.address.to_string()),
        None => (server.address.to_string(), "joined recently".to_owned()),
    };
    let title = canvas.span(words::shortened(&title, columns - 18), Tone::Strong);
    let detail = words::shortened(&format!(" · {detail}"), columns - title.width());
    Line::from(vec![title, canvas.span(detail, Tone::Quiet)])
}

fn describe<'a>(row: &Row<'a>) -> (&'a str, String, Tone) {
    let Some(name) = row.room else {
        let (about, tone) = match row.server.answer {
            Answer::Awaited => ("asking…", Tone::Quiet),
            Answer::Rooms(_) => ("lists no rooms", Tone::Quiet),
            Answer::Locked(_) => ("needs a password", Tone::Warning),
            Answer::Failed(ConnectError::Failed(_) | ConnectError::Tls(_)) => ("cannot be joined", Tone::Bad),
            Answer::Failed(_) => ("not answering", Tone::Bad),
        };
        return ("connect", about.to_owned(), tone);
    };
    match row.server.answer.rooms().iter().find(|room| room.name == *name) {
        Some(room) => {
            (name.as_str(), Answer::describe(room), if room.players > 0 { Tone::Plain } else { Tone::Quiet })
        }
        None => (name.as_str(), "new or unlisted".to_owned(), Tone::Quiet),
    }
}

/// Keeps at most `height` lines around the chosen one, ending on a count of the rest.
fn scrolled(
    canvas: &Canvas<'_>,
    mut lines: Vec<Line<'static>>,
    chosen: usize,
    height: usize,
) -> Vec<Line<'static>> {
    if lines.len() > height {
        let shown = height - 1;
        let above = chosen.saturating_sub(shown / 2).min(lines.len() - shown);
        let below = lines.len() - above - shown;
        lines = lines.drain(above..above + shown).collect();
        lines.push(canvas.line(format!("  … {above} more above, {below} below"), Tone::Quiet));
    }
    lines
}

fn field(picker: &ServerPicker, canvas: &Canvas<'_>, is_chosen: bool, columns: usize) -> Line<'static> {
    let mut spans = vec![canvas.item("Type an address", is_chosen), canvas.span(" ", Tone::Plain)];
    let columns = columns - spans[0].width() - 1;
    if is_chosen {
        spans.extend(picker.field.line(canvas, columns).spans);
    } else {
        spans.push(canvas.span(words::column(&picker.field.text, columns), Tone::Quiet));
    }
    spans.into()
}

fn note(picker: &ServerPicker, survey: &Survey, row: Option<&Row<'_>>) -> (String, Tone) {
    let has_found_none = !has_announced(survey) && (picker.has_settled || !survey.is_looking());
    match (&picker.problem, row.map(|row| row.server)) {
        (Some(problem), _) => (problem.clone(), Tone::Bad),
        _ if has_found_none => (survey.advice(), Tone::Warning),
        (_, Some(Found { answer: Answer::Failed(error), .. })) => (error.to_string(), Tone::Warning),
        _ => {
            let hint =
                "The host's lobby shows its address. It looks like 192.168.1.20, or games.example:4410.";
            (hint.to_owned(), Tone::Quiet)
        }
    }
}

fn has_announced(survey: &Survey) -> bool {
    survey.servers().any(|server| server.name.is_some())
}
