//! A key, whatever the letter case, the layout or the terminal.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode};

use crate::draw::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) KeyCode);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub(crate) key: Key,
    pub(crate) motion: Motion,
    /// What it would type.
    pub(crate) text: Option<char>,
}

/// The keys that have names, beside characters and F1 to F24. The first name of each is the one shown.
const NAMES: [(&str, KeyCode); 20] = [
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("space", KeyCode::Char(' ')),
    ("enter", KeyCode::Enter),
    ("tab", KeyCode::Tab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("insert", KeyCode::Insert),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
    ("shift", KeyCode::Modifier(ModifierKeyCode::LeftShift)),
    ("rightshift", KeyCode::Modifier(ModifierKeyCode::RightShift)),
    ("alt", KeyCode::Modifier(ModifierKeyCode::LeftAlt)),
    ("return", KeyCode::Enter),
    ("del", KeyCode::Delete),
    ("leftshift", KeyCode::Modifier(ModifierKeyCode::LeftShift)),
];

/// crossterm drops the base-layout key that terminals report, so Russian keys are mapped by position.
const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбюё";
const QWERTY: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";

impl Key {
    pub(crate) fn character(character: char) -> Self {
        let lower = character.to_lowercase().next().unwrap_or(character);
        let latin = RUSSIAN.chars().zip(QWERTY.chars()).find(|&(russian, _)| russian == lower);
        Self(KeyCode::Char(latin.map_or(lower, |(_, latin)| latin)))
    }

    /// Whether the settings file can name it. Esc always opens the menu, and Ctrl is kept for Ctrl-C.
    pub(crate) fn can_be_bound(self) -> bool {
        self.to_string().parse() == Ok(self)
    }

    /// As a screen shows it.
    pub(crate) fn label(self) -> String {
        words::capitalised(&self.to_string())
    }
}

impl From<KeyEvent> for Stroke {
    fn from(event: KeyEvent) -> Self {
        let is_keypad = event.state.contains(KeyEventState::KEYPAD);
        let key = match event.code {
            KeyCode::Char('4') if is_keypad => Key(KeyCode::Left),
            KeyCode::Char('6') if is_keypad => Key(KeyCode::Right),
            KeyCode::Char('8') if is_keypad => Key(KeyCode::Up),
            KeyCode::Char('2') if is_keypad => Key(KeyCode::Down),
            KeyCode::Char(character) => Key::character(character),
            code => Key(code),
        };
        let motion = match event.kind {
            KeyEventKind::Press => Motion::Press,
            KeyEventKind::Repeat => Motion::Repeat,
            KeyEventKind::Release => Motion::Release,
        };
        // Windows reports AltGr as Ctrl and Alt together.
        let is_command =
            event.modifiers.contains(KeyModifiers::CONTROL) != event.modifiers.contains(KeyModifiers::ALT);
        let text = match event.code {
            // Terminals that report releases name the unshifted key: this is `?` in the US, Germany and Russia.
            KeyCode::Char('/' | 'ß' | '7') if cfg!(unix) && event.modifiers.contains(KeyModifiers::SHIFT) => {
                Some('?')
            }
            code => code.as_char().filter(|_| !is_command),
        };
        Self { key, motion, text }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(character) = text.parse::<char>().ok().filter(|character| !character.is_control()) {
            return Ok(Self::character(character));
        }
        let name = text.to_ascii_lowercase().replace([' ', '_', '-'], "");
        let named = NAMES.iter().find(|(known, _)| *known == name).map(|&(_, code)| code);
        let number = name.strip_prefix('f').and_then(|number| number.parse().ok());
        let code = named.or(number.filter(|number| (1..=24).contains(number)).map(KeyCode::F));
        code.map(Self).ok_or_else(|| {
            format!("has the unknown key {text:?}; write one character, or a name such as left, space, enter or f1")
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, code)| *code == self.0), self.0) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(character)) => write!(f, "{character}"),
            (None, code) => f.write_str(&code.to_string().to_lowercase()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: KeyCode, state: KeyEventState) -> String {
        Stroke::from(KeyEvent::new_with_kind_and_state(code, KeyModifiers::NONE, KeyEventKind::Press, state))
            .key
            .to_string()
    }

    #[test]
    fn capitals_russian_letters_and_the_keypad_give_the_plain_key() {
        let typed =
            ['Z', 'я', 'Ч', 'с', '4'].map(|character| key(KeyCode::Char(character), KeyEventState::NONE));
        assert_eq!(typed, ["z", "z", "x", "c", "4"]);
        assert_eq!(key(KeyCode::Char('4'), KeyEventState::KEYPAD), "left");
    }

    #[test]
    fn names_are_read_in_any_spelling() {
        let names = ["Page Down", "SPACE", " ", "Return", "F12", "-"]
            .map(|name| name.parse::<Key>().unwrap().to_string());
        assert_eq!(names, ["pagedown", "space", "space", "enter", "f12", "-"]);
        assert!(!Key(KeyCode::Esc).can_be_bound() && !Key(KeyCode::CapsLock).can_be_bound());
    }
}
