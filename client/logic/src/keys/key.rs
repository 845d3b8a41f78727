//! A key, whatever the letter case, the layout or the terminal.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;

const MAX_OTHER_NAME_BYTES: usize = 24;
/// The page names keys by their place on a US keyboard, and so need not download Unicode's tables of cases.
const IS_ASCII: bool = cfg!(target_family = "wasm");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A key that types a character. Make it with [`Key::character`], which folds case and layout.
    Char(char),
    F(u8),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Esc,
    Tab,
    /// Tab with Shift held.
    BackTab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    LeftShift,
    RightShift,
    LeftAlt,
    LeftCtrl,
    RightCtrl,
    /// A key of the keypad by itself: a digit, a sign, or `\n` for its Enter.
    Keypad(char),
    /// A key that the game has no use for, with its name for showing. Make it with [`Key::other`].
    Other(ArrayString<MAX_OTHER_NAME_BYTES>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPhase {
    Press,
    Repeat,
    Release,
}

/// One event from the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    pub phase: KeyPhase,
    /// The character that the keystroke would type into a text field.
    pub text: Option<char>,
    /// The key in the same place on a US keyboard or its keypad, where the terminal tells it.
    pub place: Option<Key>,
}

impl Keystroke {
    /// A press of `key` with no modifier held.
    pub fn press(key: Key) -> Self {
        let text = if let Key::Char(character) = key { Some(character) } else { None };
        Self { key, phase: KeyPhase::Press, text, place: None }
    }

    /// The keys that this may stand for, best first: what it types, what is printed on it, and its place. A key of
    /// the keypad is itself before all that.
    pub(crate) fn meanings(self) -> impl Iterator<Item = Key> {
        [self.keypad_key(), self.text.map(Key::character), Some(self.key), self.place].into_iter().flatten()
    }

    /// What tells this key from the others, whatever Shift, Num Lock and the layout make of it.
    pub fn identity(self) -> Key {
        self.place.unwrap_or(self.key)
    }

    /// The key that a player means who presses this one in order to bind it.
    pub fn key_to_bind(self) -> Key {
        self.keypad_key().unwrap_or(self.key)
    }

    fn keypad_key(self) -> Option<Key> {
        self.place.filter(|place| matches!(place, Key::Keypad(_)))
    }

    /// The key that this is to a menu, whose keys are Latin letters, digits and a few signs.
    pub fn menu_key(self) -> Key {
        let is_of_menus = |key: &Key| matches!(key, Key::Char('a'..='z' | '0'..='9' | ',' | '.' | '?'));
        self.meanings().find(is_of_menus).filter(|_| matches!(self.key, Key::Char(_))).unwrap_or(self.key)
    }
}

/// The names that the settings file takes, beside characters, F1 to F24 and the keypad's digits. A key is shown
/// by its first name.
const NAMES: [(&str, Key); 29] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("up", Key::Up),
    ("down", Key::Down),
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("insert", Key::Insert),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
    ("shift", Key::LeftShift),
    ("rightshift", Key::RightShift),
    ("alt", Key::LeftAlt),
    ("ctrl", Key::LeftCtrl),
    ("rightctrl", Key::RightCtrl),
    ("keypadenter", Key::Keypad('\n')),
    ("keypadplus", Key::Keypad('+')),
    ("keypadminus", Key::Keypad('-')),
    ("keypadtimes", Key::Keypad('*')),
    ("keypadslash", Key::Keypad('/')),
    ("keypaddot", Key::Keypad('.')),
    ("leftctrl", Key::LeftCtrl),
    ("return", Key::Enter),
    ("del", Key::Delete),
    ("leftshift", Key::LeftShift),
];

/// Russian letters are taken by their place, also in a settings file and in a terminal that tells no places.
const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбюё";
const QWERTY: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";

impl Key {
    pub fn character(character: char) -> Self {
        let lower = if IS_ASCII {
            character.to_ascii_lowercase()
        } else {
            character.to_lowercase().next().unwrap_or(character)
        };
        let latin = RUSSIAN.chars().zip(QWERTY.chars()).find(|&(russian, _)| russian == lower);
        Self::Char(latin.map_or(lower, |(_, latin)| latin))
    }

    /// The key of the keypad that types `character`. Those with an arrow are arrows, whatever Num Lock says.
    pub fn of_keypad(character: char) -> Self {
        match character {
            '4' => Self::Left,
            '6' => Self::Right,
            '8' => Self::Up,
            '2' => Self::Down,
            _ => Self::Char(character),
        }
    }

    /// Whether menus and the replay viewer step with this key, so that holding it goes on stepping.
    pub fn steps(self) -> bool {
        matches!(
            self,
            Self::Left
                | Self::Right
                | Self::Up
                | Self::Down
                | Self::PageUp
                | Self::PageDown
                | Self::Char('h' | 'j' | 'k' | 'l' | ',' | '.')
        )
    }

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::LeftShift | Self::RightShift | Self::LeftAlt | Self::LeftCtrl | Self::RightCtrl)
    }

    /// A name that is too long is cut short.
    pub fn other(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let kept = &name[..name.floor_char_boundary(MAX_OTHER_NAME_BYTES)];
        Self::Other(ArrayString::from(kept).unwrap_or_default())
    }

    /// Whether the settings file can name this key. Esc always opens the menu.
    pub fn can_be_bound(self) -> bool {
        self.to_string().parse() == Ok(self)
    }

    /// The key's name as a screen shows it, with a capital.
    pub fn label(self) -> String {
        let name = self.to_string();
        let mut letters = name.chars();
        match letters.next() {
            Some(first) if IS_ASCII => [first.to_ascii_uppercase()].into_iter().chain(letters).collect(),
            first => first.into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(character) = text.parse::<char>().ok().filter(|character| !character.is_control()) {
            return Ok(Self::character(character));
        }
        let name = text.to_ascii_lowercase().replace([' ', '_', '-'], "");
        let named = NAMES.iter().find(|(known, _)| *known == name).map(|&(_, key)| key);
        let number = name.strip_prefix('f').and_then(|number| number.parse().ok());
        let digit =
            name.strip_prefix("keypad").and_then(|digit| digit.parse().ok()).filter(char::is_ascii_digit);
        named.or(digit.map(Self::Keypad)).or(number.filter(|number| (1..=24).contains(number)).map(Self::F)).ok_or_else(|| {
            format!("has the unknown key {text:?}; write one character, or a name such as left, space, enter or f1")
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Char(character)) => write!(f, "{character}"),
            (None, Self::F(number)) => write!(f, "f{number}"),
            (None, Self::Keypad(digit)) => write!(f, "keypad{digit}"),
            (None, Self::BackTab) => f.write_str("back tab"),
            (None, Self::Other(name)) => f.write_str(name),
            (None, key) => f.write_str(&format!("{key:?}").to_ascii_lowercase()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_spelling() {
        let names = ["Page Down", "SPACE", " ", "Return", "F12", "-"]
            .map(|name| name.parse::<Key>().unwrap().to_string());
        assert_eq!(names, ["pagedown", "space", "space", "enter", "f12", "-"]);
    }

    #[test]
    fn a_key_that_cannot_be_bound_still_has_a_label() {
        let keys = [Key::Esc, Key::BackTab, Key::F(30), Key::other("Caps Lock"), Key::other(&"é".repeat(20))];
        assert!(!keys.into_iter().any(Key::can_be_bound));
        assert_eq!(keys.map(Key::label), ["Esc", "Back tab", "F30", "Caps lock", "Éééééééééééé"]);
    }
}
