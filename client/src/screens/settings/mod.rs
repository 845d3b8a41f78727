//! Edits the settings, and asks for each change to be saved at once. A board beside them tries it out.

mod rows;
mod view;

use std::time::Duration;

use linefeud_client_logic::private::{Bindings, Key, Practice, Setup};
use linefeud_protocol::Name;

use self::rows::Row;
use super::screen::{Context, Screen};
use super::widgets::{TextField, move_cursor, pressed, sideways};
use crate::draw::Canvas;
use crate::home::{Settings, SettingsError};
use crate::input::{Input, KeyUse};

const MAX_TIMING_CHARS: usize = 16;

enum Activity {
    Browsing,
    Typing(TextField),
    /// The screen waits for a key, which replaces the control's keys or, with `adds`, joins them.
    Capturing {
        adds: bool,
    },
    /// The board has the keyboard.
    Trying,
}

pub(crate) enum SettingsAnswer {
    /// These settings are to be put in force and saved, and the screen goes on.
    Change(Box<Settings>),
    Close,
}

pub(crate) struct SettingsScreen {
    cursor: usize,
    activity: Activity,
    problem: Option<String>,
    board: Box<Practice>,
}

impl Default for SettingsScreen {
    fn default() -> Self {
        let board = Box::new(Practice::new(Setup::with_gravity(), rand::random(), false, Duration::ZERO));
        Self { cursor: 0, activity: Activity::Browsing, problem: None, board }
    }
}

impl Screen for SettingsScreen {
    type Answer = SettingsAnswer;

    fn handle(&mut self, input: &Input, context: &Context) -> Option<SettingsAnswer> {
        let (key, rows) = (pressed(input), Row::all());
        let (row, mut settings) = (rows[self.cursor], context.settings.clone());
        let changed = match (&mut self.activity, key, input) {
            (Activity::Browsing, Some(Key::Esc), _) => return Some(SettingsAnswer::Close),
            (_, Some(Key::Esc), _) | (Activity::Trying, _, Input::KeysLost) => {
                self.board.pause();
                Ok(Activity::Browsing)
            }
            (Activity::Trying, _, Input::Key(stroke)) => {
                self.board.play(*stroke, context.keyboard());
                self.board.restart_if_over();
                return None;
            }
            (Activity::Typing(field), Some(Key::Enter), _) => {
                row.enter(&field.text, &mut settings).map(|()| Activity::Browsing)
            }
            (Activity::Typing(field), ..) => {
                field.handle(input);
                return None;
            }
            (&mut Activity::Capturing { adds }, Some(_), Input::Key(stroke)) => {
                row.bind(stroke.key_to_bind(), adds, &mut settings.keys).map(|()| Activity::Browsing)
            }
            (Activity::Browsing, Some(key), _) => {
                move_cursor(&mut self.cursor, rows.len(), key);
                Ok(browse(row, key, &mut settings))
            }
            _ => return None,
        };
        self.problem = changed.map(|activity| self.activity = activity).err();
        (settings != context.settings).then(|| SettingsAnswer::Change(Box::new(settings)))
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        view::draw(self, canvas, context);
    }

    fn key_use(&self) -> KeyUse {
        match self.activity {
            Activity::Typing(_) => KeyUse::Typing,
            Activity::Trying => KeyUse::Board,
            Activity::Browsing | Activity::Capturing { .. } => KeyUse::Menu,
        }
    }

    fn update(&mut self, context: &Context, now: Duration) {
        self.board.update(&context.settings.handling, now);
    }

    fn deadline(&self) -> Option<Duration> {
        self.board.deadline()
    }
}

impl SettingsScreen {
    pub(crate) fn report_unsaved(&mut self, why: &SettingsError) {
        self.problem = Some(format!("This is not saved: {why}"));
    }
}

fn browse(row: Row, key: Key, settings: &mut Settings) -> Activity {
    match (row, key) {
        (_, Key::Char('t')) => return Activity::Trying,
        (Row::Name, Key::Enter) => {
            return Activity::Typing(TextField::new(settings.name().to_string(), Name::MAX_CHARS));
        }
        (Row::Timing(_), Key::Enter) => {
            return Activity::Typing(TextField::new(String::new(), MAX_TIMING_CHARS));
        }
        (Row::Keys(_), Key::Enter | Key::Char('a')) => {
            return Activity::Capturing { adds: key != Key::Enter };
        }
        (Row::Keys(control), Key::Delete | Key::Backspace) => settings.keys.set(control, Vec::new()),
        (Row::Preset | Row::Keys(_), Key::Char('d')) => settings.keys = Bindings::default(),
        (_, Key::Enter) => row.step(1, settings),
        _ if sideways(key) != 0 => row.step(sideways(key), settings),
        _ => {}
    }
    Activity::Browsing
}
