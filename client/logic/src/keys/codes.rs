//! Between the `code` of a browser's key event and a [`Key`], as on a US keyboard.

use super::key::Key;

const NAMED: [(&str, Key); 38] = [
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
    ("ControlLeft", Key::LeftCtrl),
    ("ControlRight", Key::RightCtrl),
    ("NumpadEnter", Key::Keypad('\n')),
    ("NumpadAdd", Key::Keypad('+')),
    ("NumpadSubtract", Key::Keypad('-')),
    ("NumpadMultiply", Key::Keypad('*')),
    ("NumpadDivide", Key::Keypad('/')),
    ("NumpadDecimal", Key::Keypad('.')),
    ("Backslash", Key::Char('\\')),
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

/// The code may be in any letter case.
pub fn key_of(code: &str) -> Key {
    let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(code)).map(|&(_, key)| key);
    let code = code.to_ascii_lowercase();
    let after = |prefix| code.strip_prefix(prefix)?.parse::<char>().ok().filter(char::is_ascii_alphanumeric);
    let number = code.strip_prefix('f').and_then(|number| number.parse().ok());
    let character = after("key").or(after("digit")).map(Key::Char).or(after("numpad").map(Key::Keypad));
    named.or(character).or(number.map(Key::F)).unwrap_or_else(|| Key::other(&code))
}

/// The code of a key that a US keyboard has.
pub fn code_of(key: Key) -> String {
    match (NAMED.iter().find(|(_, named)| *named == key), key) {
        (Some((code, _)), _) => (*code).to_owned(),
        (None, Key::Char(digit @ '0'..='9')) => format!("Digit{digit}"),
        (None, Key::Char(letter)) => format!("Key{}", letter.to_ascii_uppercase()),
        (None, Key::Keypad(digit)) => format!("Numpad{digit}"),
        (None, key) => key.label(),
    }
}

/// The key's name as the page shows it.
pub fn label(code: &str) -> String {
    let short = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| code.strip_prefix(prefix));
    match key_of(code) {
        Key::Char(character) if character.is_ascii_punctuation() => character.to_string(),
        key @ (Key::LeftShift | Key::LeftCtrl) => key.label(),
        _ => short.unwrap_or(code).to_owned(),
    }
}
