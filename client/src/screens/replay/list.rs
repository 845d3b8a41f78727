//! Picks one of the replays on this machine.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use linefeud_client_logic::private::{Control, Key};
use linefeud_protocol::Sentence;
use linefeud_protocol::replay::{Replay, Shelf};
use ratatui::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::home::Home;
use crate::screens::widgets::{move_cursor, pressed};
use crate::screens::{Context, Screen};
use crate::terminal::Input;

const PAGE: usize = 15;

pub(crate) struct ReplayList {
    /// A file is read when its row first comes into view.
    files: Vec<(PathBuf, OnceCell<String>)>,
    cursor: usize,
}

impl ReplayList {
    pub(crate) fn new(home: &Home) -> Self {
        Self {
            files: Shelf::list(home.data()).into_iter().map(|path| (path, OnceCell::new())).collect(),
            cursor: 0,
        }
    }
}

fn describe(path: &Path) -> String {
    let name = Sentence::new(&path.file_name().unwrap_or_default().to_string_lossy());
    let Ok(Replay { header, .. }) = Replay::open(path) else { return format!("{name} (cannot be opened)") };
    let ended = DateTime::from_timestamp_secs(header.ended as i64).unwrap_or_default().with_timezone(&Local);
    let names: Vec<_> = header.round.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    let players = if names.len() > 3 { format!("{} players", names.len()) } else { names.join(", ") };
    let kind = ["saved", "best"].into_iter().find(|kind| name.as_str().starts_with(kind)).unwrap_or("");
    let (room, length) = (words::column(header.room.as_str(), 12), words::minutes(header.length()));
    format!("{} {length:>6}  {kind:5} {room} {players}", ended.format("%Y-%m-%d %H:%M"))
}

impl Screen for ReplayList {
    /// `None` for going back.
    type Answer = Option<PathBuf>;

    fn handle(&mut self, input: &Input, _: &mut Context) -> Option<Self::Answer> {
        match pressed(input)? {
            Key::Esc => return Some(None),
            Key::Enter => return Some(self.files.get(self.cursor).map(|(path, _)| path.clone())),
            Key::PageUp => self.cursor = self.cursor.saturating_sub(PAGE),
            Key::PageDown => self.cursor = (self.cursor + PAGE).min(self.files.len().saturating_sub(1)),
            key => move_cursor(&mut self.cursor, self.files.len().max(1), key),
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let columns = canvas.body().width.min(100) - 4;
        let folder = Sentence::new(&format!("They are in {}", Shelf::folder(context.home.data()).display()));
        let folder = canvas.wrapped(folder.as_str(), Tone::Quiet, columns);
        let rows = usize::from(canvas.body().height) - 5 - folder.len();
        let row = |(index, (path, text)): (usize, &(PathBuf, OnceCell<String>))| {
            let text = words::column(text.get_or_init(|| describe(path)), usize::from(columns) - 3);
            Line::from(canvas.item(&text, index == self.cursor))
        };
        let mut lines: Vec<_> =
            self.files.iter().enumerate().skip(self.cursor / rows * rows).take(rows).map(row).collect();
        if lines.is_empty() {
            let key = context.settings.keys.hint(Control::SaveReplay);
            let text = format!(
                "None yet. Solo games and the rounds that you host are kept here, and {key} saves any other."
            );
            lines = canvas.wrapped(&text, Tone::Plain, columns);
        }
        lines.push(Line::default());
        lines.extend(folder);
        canvas.dialog(&words::counted(self.files.len() as u32, "replay"), lines);
        canvas.status(canvas.line("Arrows choose · Enter opens · Esc goes back", Tone::Quiet), "");
    }
}
