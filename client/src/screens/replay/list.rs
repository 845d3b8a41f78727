//! Picks one of the replays on this machine.

use std::ops::Range;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use linefeud_client_logic::private::{Control, Key};
use linefeud_protocol::Sentence;
use linefeud_protocol::replay::Header;
use ratatui_core::layout::Rect;
use ratatui_core::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::screen::{Context, Picked, Screen};
use crate::screens::widgets::{move_cursor, pressed};

const PAGE: usize = 15;
/// The rows for the frame, its padding, and the gap above the folder's name.
const OTHER_ROWS: usize = 5;

pub(crate) struct ReplayList {
    /// The sentence that names the folder.
    footer: Sentence,
    files: Vec<ListedFile>,
    cursor: usize,
}

struct ListedFile {
    path: PathBuf,
    /// The text of the file's row, once the file has been read.
    row: Option<String>,
}

impl ReplayList {
    pub(crate) fn new(folder: &Path, paths: Vec<PathBuf>) -> Self {
        Self {
            footer: Sentence::new(&format!("They are in {}", folder.display())),
            files: paths.into_iter().map(|path| ListedFile { path, row: None }).collect(),
            cursor: 0,
        }
    }

    /// The files that must be read before the list is drawn in `window`, each with its index. A folder may
    /// hold thousands, so a file is asked for only when its row first comes into view.
    pub(crate) fn unread_in_view(&self, window: Rect) -> Vec<(usize, PathBuf)> {
        let unread = self.in_view(Canvas::body_of(window)).filter(|&index| self.files[index].row.is_none());
        unread.map(|index| (index, self.files[index].path.clone())).collect()
    }

    /// Fills in the row of a file that has been read. `ended` is in local time.
    pub(crate) fn describe(&mut self, index: usize, header: &Header, ended: NaiveDateTime) {
        let file = &mut self.files[index];
        let names: Vec<_> = header.round.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let players = if names.len() > 3 { format!("{} players", names.len()) } else { names.join(", ") };
        let kind =
            ["saved", "best"].into_iter().find(|kind| file.name().as_str().starts_with(kind)).unwrap_or("");
        let (room, length) = (words::column(header.room.as_str(), 12), words::minutes(header.length()));
        file.row = Some(format!("{} {length:>6}  {kind:5} {room} {players}", ended.format("%Y-%m-%d %H:%M")));
    }

    pub(crate) fn describe_unreadable(&mut self, index: usize) {
        let file = &mut self.files[index];
        file.row = Some(format!("{} (cannot be opened)", file.name()));
    }

    /// The indices of the page that the cursor is on.
    fn in_view(&self, body: Rect) -> Range<usize> {
        let footer_rows = words::wrapped(self.footer.as_str(), columns(body)).len();
        let rows = usize::from(body.height).saturating_sub(OTHER_ROWS + footer_rows).max(1);
        let first = self.cursor / rows * rows;
        first..self.files.len().min(first + rows)
    }
}

impl ListedFile {
    fn name(&self) -> Sentence {
        Sentence::new(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }
}

fn columns(body: Rect) -> u16 {
    body.width.min(100).saturating_sub(4)
}

impl Screen for ReplayList {
    type Answer = Picked<PathBuf>;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<Self::Answer> {
        match pressed(input)? {
            Key::Esc => return Some(Picked::Back),
            Key::Enter => {
                let file = self.files.get(self.cursor);
                return Some(file.map_or(Picked::Back, |file| Picked::Chosen(file.path.clone())));
            }
            Key::PageUp => self.cursor = self.cursor.saturating_sub(PAGE),
            Key::PageDown => self.cursor = (self.cursor + PAGE).min(self.files.len().saturating_sub(1)),
            key => move_cursor(&mut self.cursor, self.files.len().max(1), key),
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let columns = columns(canvas.body());
        let row = |index: usize| {
            let text = self.files[index].row.as_deref().unwrap_or_default();
            Line::from(canvas.item(&words::column(text, usize::from(columns) - 3), index == self.cursor))
        };
        let mut lines: Vec<_> = self.in_view(canvas.body()).map(row).collect();
        if lines.is_empty() {
            let key = context.settings.keys.hint(Control::SaveReplay);
            let text = format!(
                "None yet. Solo games and the rounds that you host are kept here, and {key} saves any other."
            );
            lines = canvas.wrapped(&text, Tone::Plain, columns);
        }
        lines.push(Line::default());
        lines.extend(canvas.wrapped(self.footer.as_str(), Tone::Quiet, columns));
        canvas.dialog(&words::counted(self.files.len() as u32, "replay"), lines);
        let hint = if self.files.is_empty() {
            "Esc goes back"
        } else {
            "Arrows choose · Enter opens · Esc goes back"
        };
        canvas.status(canvas.line(hint, Tone::Quiet), "");
    }
}

#[cfg(test)]
mod tests {
    use linefeud_client_logic::private::Keystroke;

    use super::*;
    use crate::home::Settings;

    /// Answers the list's requests for a window of 80x24, and returns the indices that it asked for.
    fn read(list: &mut ReplayList) -> Vec<usize> {
        let asked = list.unread_in_view(Rect::new(0, 0, 80, 24));
        asked.iter().for_each(|&(index, _)| list.describe_unreadable(index));
        asked.into_iter().map(|(index, _)| index).collect()
    }

    #[test]
    fn a_file_is_asked_for_once_when_its_row_comes_into_view() {
        let paths = (0..40).map(|number| PathBuf::from(format!("{number}.replay"))).collect();
        let mut list = ReplayList::new(Path::new("replays"), paths);
        assert_eq!(read(&mut list), Vec::from_iter(0..17));
        assert!(read(&mut list).is_empty());
        let context = Context { settings: Settings::default(), has_releases: false };
        list.handle(&Input::Key(Keystroke::press(Key::Up)), &context);
        assert_eq!(read(&mut list), Vec::from_iter(34..40));
    }
}
