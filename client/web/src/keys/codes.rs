//! Between the `code` of a browser's key event and a [`Key`], as on a US keyboard.

use linefeud_client_logic::private::Key;

const NAMED: [(&str, Key); 29] = [
    ("ArrowLeft", Key::Left),
    ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up),
    ("ArrowDown", Key::Down),
    ("Enter", Key::Enter),
    ("Escape", Key::Esc),
    ("Tab", Key::Tab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Insert", Key::Insert),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("ShiftLeft", Key::LeftShift),
    ("ShiftRight", Key::RightShift),
    ("AltLeft", Key::LeftAlt),
    ("Space", Key::Char(' ')),
    ("Comma", Key::Char(',')),
    ("Period", Key::Char('.')),
    ("Slash", Key::Char('/')),
    ("Semicolon", Key::Char(';')),
    ("Quote", Key::Char('\'')),
    ("BracketLeft", Key::Char('[')),
    ("BracketRight", Key::Char(']')),
    ("Minus", Key::Char('-')),
    ("Equal", Key::Char('=')),
    ("Backquote", Key::Char('`')),
    // The question mark has no position of its own, so it goes by what is typed.
    ("?", Key::Char('?')),
];

pub(crate) fn key_of(code: &str) -> Key {
    let named = NAMED.iter().find(|(name, _)| *name == code).map(|&(_, key)| key);
    let character =
        code.strip_prefix("Key").or(code.strip_prefix("Digit")).and_then(|rest| rest.parse().ok());
    let number = code.strip_prefix('F').and_then(|number| number.parse().ok());
    let character = character.map(|character: char| Key::Char(character.to_ascii_lowercase()));
    named.or(character).or(number.map(Key::F)).unwrap_or_else(|| Key::other(code))
}

/// The code of a key that a preset binds.
pub(super) fn code_of(key: Key) -> String {
    match (NAMED.iter().find(|(_, named)| *named == key), key) {
        (Some((code, _)), _) => (*code).to_owned(),
        (None, Key::Char(digit @ '0'..='9')) => format!("Digit{digit}"),
        (None, Key::Char(letter)) => format!("Key{}", letter.to_ascii_uppercase()),
        (None, key) => key.label(),
    }
}

/// The key's name as the page shows it.
pub(super) fn label(code: &str) -> String {
    let short = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| code.strip_prefix(prefix));
    match key_of(code) {
        Key::Char(character) if character.is_ascii_punctuation() => character.to_string(),
        Key::LeftShift => "Shift".to_owned(),
        _ => short.unwrap_or(code).to_owned(),
    }
}
