//! Practice, as the page runs it.

use std::time::Duration;

use linefeud_client_logic::private::{
    Button, Control, Hints, PRACTICE_CONTROLS, Practice, Setup, SetupRow, words,
};
use serde::Serialize;
use tsify::Tsify;

use crate::boards::{BoardChanges, Boards, Shot};
use crate::keys::{KeyEvent, KeyReader, KeySettings};
use crate::text::Text;

pub(crate) struct PracticePage {
    pub(crate) practice: Practice,
    pub(crate) settings: KeySettings,
    reader: KeyReader,
    boards: Boards,
    has_motion: bool,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PracticeView {
    status: Text,
    figures: String,
    /// The name, the label and the first key of each control that practice adds.
    controls: Vec<(&'static str, &'static str, Option<String>)>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct SetupField {
    label: &'static str,
    about: &'static str,
    value: String,
    /// There are none for a field that is typed.
    choices: Vec<String>,
}

impl PracticePage {
    pub(crate) fn new(setup: Setup, has_motion: bool, seed: u64, now: Duration) -> Self {
        let (practice, (reader, boards)) = (Practice::new(setup, seed, false, now), Default::default());
        Self { practice, settings: KeySettings::default(), reader, boards, has_motion }
    }

    /// Lets time pass, and returns whether the board moves on by itself.
    pub(crate) fn update(&mut self, now: Duration) -> bool {
        self.practice.update(self.settings.keyboard().handling, now);
        self.practice.deadline().is_some()
    }

    /// Returns whether the key was taken.
    pub(crate) fn key(&mut self, event: &KeyEvent) -> bool {
        let Some(stroke) = self.reader.read(event, self.settings.bindings()) else { return false };
        self.practice.play(stroke, self.settings.keyboard());
        let is_used = |control: Control| {
            control.moves_the_piece() || control == Control::Pause || PRACTICE_CONTROLS.contains(&control)
        };
        self.settings.bindings().control(stroke).is_some_and(is_used)
    }

    pub(crate) fn push(&mut self, button: Button) {
        self.practice.push(button, self.settings.keyboard());
    }

    /// Takes the text for the field at `index`. If that will not do, this returns why.
    pub(crate) fn set(&mut self, index: usize, text: &str) -> Option<String> {
        self.practice.set(*SetupRow::ALL.get(index)?, text).err().map(|why| words::capitalised(&why) + ".")
    }

    pub(crate) fn fields(&self) -> Vec<SetupField> {
        let field = |row: SetupRow| SetupField {
            label: row.label(),
            about: row.about(),
            value: self.practice.setup().get(row),
            choices: row.choices(),
        };
        SetupRow::ALL.map(field).into()
    }

    pub(crate) fn board_changes(&mut self) -> Option<BoardChanges> {
        self.boards.changes(&Shot { cards: vec![self.practice.card(self.has_motion)], ..Shot::default() })
    }

    pub(crate) fn view(&self, has_keyboard: bool) -> PracticeView {
        let hints = Hints(has_keyboard.then(|| self.settings.bindings()));
        PracticeView {
            status: self.practice.status(hints).into(),
            figures: self.practice.figures(),
            controls: PRACTICE_CONTROLS
                .map(|control| (control.name(), control.label(), hints.key(control)))
                .into(),
        }
    }
}
