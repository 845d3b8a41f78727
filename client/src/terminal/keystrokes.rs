//! Turns crossterm's key events into our own.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode};
use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};

pub(super) fn keystroke(event: KeyEvent) -> Keystroke {
    let phase = match event.kind {
        KeyEventKind::Press => KeyPhase::Press,
        KeyEventKind::Repeat => KeyPhase::Repeat,
        KeyEventKind::Release => KeyPhase::Release,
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
    Keystroke { key: key(event.code, event.state.contains(KeyEventState::KEYPAD)), phase, text }
}

fn key(code: KeyCode, is_keypad: bool) -> Key {
    match code {
        KeyCode::Char('4') if is_keypad => Key::Left,
        KeyCode::Char('6') if is_keypad => Key::Right,
        KeyCode::Char('8') if is_keypad => Key::Up,
        KeyCode::Char('2') if is_keypad => Key::Down,
        KeyCode::Char(character) => Key::character(character),
        KeyCode::F(number) => Key::F(number),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => Key::LeftShift,
        KeyCode::Modifier(ModifierKeyCode::RightShift) => Key::RightShift,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => Key::LeftAlt,
        other => Key::other(&other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(code: KeyCode, state: KeyEventState) -> String {
        keystroke(KeyEvent::new_with_kind_and_state(code, KeyModifiers::NONE, KeyEventKind::Press, state))
            .key
            .to_string()
    }

    #[test]
    fn capitals_russian_letters_and_the_keypad_give_the_plain_key() {
        let typed =
            ['Z', 'я', 'Ч', 'с', '4'].map(|character| name(KeyCode::Char(character), KeyEventState::NONE));
        assert_eq!(typed, ["z", "z", "x", "c", "4"]);
        assert_eq!(name(KeyCode::Char('4'), KeyEventState::KEYPAD), "left");
    }

    #[test]
    fn esc_and_caps_lock_keep_their_names_and_cannot_be_bound() {
        let keys = [KeyCode::Esc, KeyCode::CapsLock].map(|code| keystroke(code.into()).key);
        assert_eq!(keys.map(Key::label), ["Esc", "Caps lock"]);
        assert!(!keys.into_iter().any(Key::can_be_bound));
    }
}
