//! Chooses a server and a room: from the LAN, from the recent ones, or by a typed address.

mod view;

use linefeud_client_logic::private::Key;
use linefeud_protocol::{Role, RoomName};

use super::screen::Picked;
use super::widgets::{TextField, move_cursor, pressed};
use crate::address::{Address, BadAddress};
use crate::input::Input;
use crate::net::{Answer, Found, Survey};

const MAX_TYPED_CHARS: usize = 512;

pub(crate) struct ServerPicker {
    /// Whether every server on the LAN has had time to speak up.
    pub(crate) has_settled: bool,
    pub(crate) problem: Option<String>,
    role: Role,
    /// The room to join on whichever server is chosen.
    room: Option<RoomName>,
    cursor: Cursor,
    field: TextField,
}

/// The cursor names its row, so that it stays there while other rows come and go.
#[derive(PartialEq)]
enum Cursor {
    /// The cursor is on the best guess until a key moves it.
    Unmoved,
    Row {
        server: String,
        room: Option<RoomName>,
    },
    Field,
}

/// A room, or a server whose rooms are not known.
struct Row<'a> {
    id: &'a str,
    server: &'a Found,
    room: Option<&'a RoomName>,
}

impl ServerPicker {
    pub(crate) fn new(role: Role, room: Option<RoomName>) -> Self {
        let field = TextField::new(String::new(), MAX_TYPED_CHARS);
        Self { has_settled: false, problem: None, role, room, cursor: Cursor::Unmoved, field }
    }

    /// The address to go to without asking: the only server on the LAN, if it answers and no key was pressed.
    pub(crate) fn only_choice(&self, survey: &Survey) -> Option<Address> {
        let mut announced = survey.servers().filter(|server| server.name.is_some());
        let server = announced.next().filter(|_| announced.next().is_none())?;
        let answers = matches!(server.answer, Answer::Rooms(_) | Answer::Locked(_));
        (answers && self.has_settled && self.cursor == Cursor::Unmoved)
            .then(|| server.address.with_room(server.answer.likeliest_room().cloned()))
    }

    fn rows<'a>(&'a self, survey: &'a Survey) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        for (id, server) in survey.servers_by_id() {
            match (server.answer.rooms(), &self.room) {
                ([], _) => rows.push(Row { id, server, room: None }),
                (_, Some(room)) => rows.push(Row { id, server, room: Some(room) }),
                (rooms, None) => {
                    rows.extend(rooms.iter().map(|room| Row { id, server, room: Some(&room.name) }))
                }
            }
        }
        rows
    }

    /// The index of the cursor's row. The field comes after the last.
    fn position(&self, rows: &[Row<'_>]) -> usize {
        let (id, room) = match &self.cursor {
            Cursor::Unmoved => (rows.first().map(|row| row.id), None),
            Cursor::Row { server, room } => (Some(server.as_str()), room.as_ref()),
            Cursor::Field => (None, None),
        };
        let find =
            |is_it: &dyn Fn(&Row<'_>) -> bool| rows.iter().position(|row| Some(row.id) == id && is_it(row));
        find(&|row| row.room == room)
            .or_else(|| find(&|row| row.room == row.server.answer.likeliest_room()))
            .or_else(|| find(&|_| true))
            .unwrap_or(rows.len())
    }

    pub(crate) fn handle(&mut self, input: &Input, survey: &Survey) -> Option<Picked<Address>> {
        let (rows, key) = (self.rows(survey), pressed(input));
        let mut position = self.position(&rows);
        if let Some(key @ (Key::Up | Key::Down | Key::Tab | Key::BackTab)) = key {
            move_cursor(&mut position, rows.len() + 1, key);
        }
        let row = rows.get(position);
        let address = row.map(|row| row.server.address.with_room(row.room.cloned()));
        let cursor = row
            .map_or(Cursor::Field, |row| Cursor::Row { server: row.id.to_owned(), room: row.room.cloned() });
        if key.is_some() {
            (self.cursor, self.problem) = (cursor, None);
        }
        match key {
            Some(Key::Esc) => return Some(Picked::Back),
            Some(Key::Enter) => match address.map_or_else(|| read(&self.field.text), Ok) {
                Ok(address) => return Some(Picked::Chosen(address)),
                Err(problem) => self.problem = Some(problem.to_string()),
            },
            _ => {
                let length = self.field.text.len();
                self.field.handle(input);
                if self.field.text.len() != length {
                    (self.cursor, self.problem) = (Cursor::Field, None);
                }
            }
        }
        None
    }
}

/// Reads an address, or the whole command that the host's screen shows, since people paste all of that.
fn read(text: &str) -> Result<Address, BadAddress> {
    let text = text.trim().trim_start_matches("linefeud join");
    let (address, flags) = text.split_at(text.find(" --").unwrap_or(text.len()));
    let address: Address = address.parse()?;
    match flags.split_whitespace().skip_while(|&word| word != "--room").nth(1) {
        Some(room) => Ok(address.with_room(Some(room.parse()?))),
        None => Ok(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_command_gives_its_address_and_room() {
        assert_eq!(read(" linefeud join 10.0.0.2 "), "10.0.0.2".parse());
        assert_eq!(
            read("linefeud join '[fd00::2]:7000' --room den --password 'open sesame'"),
            "[fd00::2]:7000/r/den".parse()
        );
        assert_eq!(read("linefeud join 'box/r/den?locked' --room-password mine"), "box/r/den?locked".parse());
    }
}
