//! Picks another room of the same server.

use linefeud_client_logic::private::Key;
use linefeud_protocol::{RoomName, RoomSummary};
use ratatui_core::text::Line;

use super::screen::{Context, Picked, Screen};
use super::widgets::{TextField, move_cursor, pressed};
use crate::draw::{Canvas, Tone, words};
use crate::input::{Input, KeyUse};
use crate::net::Answer;

pub(crate) struct RoomList {
    rooms: Vec<RoomSummary>,
    /// The index of the chosen room. The text field comes after the last room.
    cursor: usize,
    field: TextField,
    pub(crate) problem: Option<String>,
}

impl RoomList {
    pub(crate) fn new(rooms: Vec<RoomSummary>) -> Self {
        Self { rooms, cursor: 0, field: TextField::new(String::new(), 64), problem: None }
    }
}

impl Screen for RoomList {
    type Answer = Picked<RoomName>;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<Self::Answer> {
        match pressed(input) {
            Some(Key::Esc) => return Some(Picked::Back),
            Some(Key::Enter) => match self
                .rooms
                .get(self.cursor)
                .map_or_else(|| self.field.text.parse(), |room| Ok(room.name.clone()))
            {
                Ok(room) => return Some(Picked::Chosen(room)),
                Err(problem) => self.problem = Some(problem.to_string()),
            },
            Some(key @ (Key::Up | Key::Down | Key::Tab)) => {
                move_cursor(&mut self.cursor, self.rooms.len() + 1, key)
            }
            _ => {
                let length = self.field.text.len();
                self.field.handle(input);
                if self.field.text.len() != length {
                    (self.cursor, self.problem) = (self.rooms.len(), None);
                }
            }
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let (columns, rows) =
            (usize::from(canvas.body().width.min(76)) - 4, usize::from(canvas.body().height) - 10);
        let row = |(index, room): (usize, &RoomSummary)| {
            let about = words::column(&format!(" {}", Answer::describe(room)), columns - 17);
            Line::from(vec![
                canvas.item(&words::column(room.name.as_str(), 14), index == self.cursor),
                canvas.span(about, Tone::Plain),
            ])
        };
        let first = (self.cursor + 1).min(self.rooms.len()).saturating_sub(rows);
        let mut lines: Vec<_> = self.rooms.iter().enumerate().skip(first).take(rows).map(row).collect();
        let label = [canvas.item("Type a name   ", self.cursor == self.rooms.len()), " ".into()];
        lines.extend([
            Line::default(),
            label.into_iter().chain(self.field.line(canvas, columns - 18)).collect(),
        ]);
        lines.extend(
            self.problem.iter().flat_map(|problem| canvas.wrapped(problem, Tone::Bad, columns as u16)),
        );
        canvas.dialog("Change room", lines);
        canvas.status(canvas.line("Arrows choose · Enter goes there · Esc stays", Tone::Quiet), "");
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Typing
    }
}
