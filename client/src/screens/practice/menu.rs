//! Sets practice up, and leads out of it.

use linefeud_client_logic::private::{Key, Practice, Setup, SetupRow};
use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::input::{Input, KeyUse};
use crate::screens::widgets::{TextField, move_cursor, next_choice, pressed, sideways};

const LABEL_COLUMNS: usize = 11;
const VALUE_COLUMNS: usize = 21;
const ABOUT_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Command {
    Play,
    CopyFumen,
    Settings,
    Leave,
}

/// They come after the rows of the setup.
const COMMANDS: [(Command, &str); 4] = [
    (Command::Play, "Back to the board"),
    (Command::CopyFumen, "Copy the board as a fumen"),
    (Command::Settings, "Settings"),
    (Command::Leave, "Leave practice"),
];

#[derive(Default)]
pub(super) struct PracticeMenu {
    cursor: usize,
    field: Option<TextField>,
    problem: Option<String>,
}

impl PracticeMenu {
    /// Takes what was pasted onto the board for a fumen or a queue. If it is neither, the menu opens to say why.
    pub(super) fn after_paste(text: &str, practice: &mut Practice) -> Option<Self> {
        let row = if text.contains(['@', '%']) { SetupRow::Fumen } else { SetupRow::Queue };
        let problem = practice.set(row, text).err()?;
        practice.pause();
        Some(Self { cursor: row as usize, field: None, problem: Some(problem) })
    }

    pub(super) fn handle(&mut self, input: &Input, practice: &mut Practice) -> Option<Command> {
        let (key, row) = (pressed(input), SetupRow::ALL.get(self.cursor).copied());
        let wanted = match (&mut self.field, row, key) {
            (Some(_), _, Some(Key::Esc)) => {
                (self.field, self.problem) = (None, None);
                return None;
            }
            (Some(field), _, Some(Key::Enter)) => field.text.clone(),
            (Some(field), ..) => {
                field.handle(input);
                return None;
            }
            (None, _, Some(Key::Esc)) => return Some(Command::Play),
            (None, None, Some(Key::Enter)) => return Some(COMMANDS[self.cursor - SetupRow::ALL.len()].0),
            (None, Some(_), _) if let Input::Paste(text) = input => text.clone(),
            (None, _, key) => self.browse(row, key?, practice.setup())?,
        };
        self.problem = practice.set(row?, &wanted).err();
        self.field.take_if(|_| self.problem.is_none());
        None
    }

    /// Gives the value that the key asks for.
    fn browse(&mut self, row: Option<SetupRow>, key: Key, setup: &Setup) -> Option<String> {
        self.problem = None;
        move_cursor(&mut self.cursor, SetupRow::ALL.len() + COMMANDS.len(), key);
        let (choices, present) = (row?.choices(), setup.get(row?));
        let step = if key == Key::Enter { 1 } else { sideways(key) };
        if !choices.is_empty() {
            return (step != 0).then(|| next_choice(&choices, &present, step).to_owned());
        }
        // Nobody edits a fumen by hand, so its field starts empty.
        let start = if row == Some(SetupRow::Fumen) { String::new() } else { present };
        self.field = (key == Key::Enter).then(|| TextField::new(start, SetupRow::MAX_CHARS + 1));
        matches!(key, Key::Delete | Key::Backspace).then(String::new)
    }

    pub(super) fn key_use(&self) -> KeyUse {
        if self.field.is_some() { KeyUse::Typing } else { KeyUse::Menu }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, setup: &Setup) {
        let row_line = |row: SetupRow| {
            let (is_chosen, text) = (row as usize == self.cursor, setup.get(row));
            let value = match self.field.as_ref().filter(|_| is_chosen) {
                Some(field) => field.line(canvas, VALUE_COLUMNS),
                None if text.is_empty() => canvas.line(words::column("none", VALUE_COLUMNS), Tone::Quiet),
                None => canvas.line(words::column(&text, VALUE_COLUMNS), Tone::Strong),
            };
            [canvas.item(&words::column(row.label(), LABEL_COLUMNS), is_chosen), " ".into()]
                .into_iter()
                .chain(value)
                .collect()
        };
        let mut lines: Vec<Line<'_>> = SetupRow::ALL.map(row_line).into();
        lines.push(Line::default());
        let commands = (SetupRow::ALL.len()..).zip(COMMANDS);
        lines.extend(commands.map(|(index, (_, label))| canvas.item(label, index == self.cursor).into()));
        lines.push(Line::default());
        // In a short window the list scrolls. The blank line after the rows is not one that the cursor counts.
        let shown = usize::from(area.height) - 2 - ABOUT_ROWS;
        lines = lines.into_iter().skip((self.cursor + 2).saturating_sub(shown)).take(shown).collect();

        let row = SetupRow::ALL.get(self.cursor);
        let (about, tone) = match &self.problem {
            Some(problem) => (words::capitalised(problem), Tone::Bad),
            None => (row.map_or("", |row| row.about()).to_owned(), Tone::Quiet),
        };
        let about = canvas.wrapped(&about, tone, (LABEL_COLUMNS + VALUE_COLUMNS + 4) as u16);
        lines.extend(about.into_iter().chain(std::iter::repeat(Line::default())).take(ABOUT_ROWS));
        canvas.panel(area, Alignment::Right, "Practice", lines);
        let hint = match row {
            _ if self.field.is_some() => "Enter keeps it · Esc cancels",
            Some(row) if row.choices().is_empty() => "Enter types · Del clears",
            Some(_) => "Left, Right change",
            None => "Enter picks",
        };
        canvas
            .status(canvas.line(hint, Tone::Quiet), if self.field.is_some() { "" } else { "Esc goes back" });
    }
}

/// The setup in a few words.
pub(super) fn summary(setup: &Setup) -> String {
    let [rules, gravity] = [SetupRow::Rules, SetupRow::Gravity].map(|row| setup.get(row));
    format!("{} · gravity {gravity}", words::capitalised(&rules))
}
