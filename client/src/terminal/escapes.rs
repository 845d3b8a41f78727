//! Puts escape sequences together again. When a slow link splits one after its first byte, crossterm
//! reports Esc and then its characters, which would open the menu and play moves.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// How long an Esc waits for the rest of a sequence.
pub(super) const PATIENCE: Duration = Duration::from_millis(150);

const MAX_SEQUENCE: usize = 32;

#[derive(Default)]
pub(super) struct Escapes {
    /// What has followed an Esc so far.
    sequence: Option<String>,
    ready: VecDeque<KeyEvent>,
}

impl Escapes {
    pub(super) fn push(&mut self, event: KeyEvent) {
        let character = event.code.as_char().filter(|_| event.kind == KeyEventKind::Press);
        match (&mut self.sequence, character) {
            (Some(sequence), Some(opener @ ('[' | 'O'))) if sequence.is_empty() => sequence.push(opener),
            (Some(sequence), Some(parameter @ '0'..='?')) if (1..MAX_SEQUENCE).contains(&sequence.len()) => {
                sequence.push(parameter);
            }
            (Some(sequence), Some(last @ '@'..='~')) if !sequence.is_empty() => {
                self.ready.extend(decode(&sequence[1..], last));
                self.sequence = None;
            }
            _ => {
                self.give_up();
                if event.code == KeyCode::Esc && event.kind == KeyEventKind::Press {
                    self.sequence = Some(String::new());
                } else {
                    self.ready.push_back(event);
                }
            }
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.sequence.is_some()
    }

    /// Stops waiting: a lone Esc was the Esc key, and half a sequence is dropped.
    pub(super) fn give_up(&mut self) {
        if self.sequence.take().is_some_and(|sequence| sequence.is_empty()) {
            self.ready.push_back(KeyCode::Esc.into());
        }
    }

    pub(super) fn pop(&mut self) -> Option<KeyEvent> {
        self.ready.pop_front()
    }
}

/// Decodes the keys that play, from the legacy encodings and from kitty's `CSI code ; modifiers : event u`.
fn decode(parameters: &str, last: char) -> Option<KeyEvent> {
    let (number, modifiers) = parameters.split_once(';').unwrap_or((parameters, ""));
    let code = match (last, number) {
        ('A', _) => KeyCode::Up,
        ('B', _) => KeyCode::Down,
        ('C', _) => KeyCode::Right,
        ('D', _) => KeyCode::Left,
        ('H', _) | ('~', "1") => KeyCode::Home,
        ('F', _) | ('~', "4") => KeyCode::End,
        ('~', "6") => KeyCode::PageDown,
        ('u', "13") => KeyCode::Enter,
        ('u', "27") => KeyCode::Esc,
        ('u', _) => KeyCode::Char(char::from_u32(number.parse().ok()?)?),
        _ => return None,
    };
    let kind = match modifiers.split_once(':') {
        Some((_, "2")) => KeyEventKind::Repeat,
        Some((_, "3")) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    // The modifiers are written as one more than a bit mask, in which 4 is Ctrl.
    let mask =
        modifiers.split(':').next().and_then(|mask| mask.parse::<u8>().ok()?.checked_sub(1)).unwrap_or(0);
    Some(KeyEvent::new_with_kind(
        code,
        if mask & 4 == 0 { KeyModifiers::NONE } else { KeyModifiers::CONTROL },
        kind,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Vec<(KeyCode, KeyEventKind)> {
        let mut escapes = Escapes::default();
        for character in typed.chars() {
            escapes.push(if character == '\x1b' { KeyCode::Esc } else { KeyCode::Char(character) }.into());
        }
        escapes.give_up();
        std::iter::from_fn(|| escapes.pop()).map(|event| (event.code, event.kind)).collect()
    }

    #[test]
    fn a_split_sequence_is_its_key() {
        use KeyEventKind::*;
        assert_eq!(read("\x1b[D\x1bOC"), [(KeyCode::Left, Press), (KeyCode::Right, Press)]);
        assert_eq!(
            read("\x1b[1;1:3D\x1b[120;1:3u"),
            [(KeyCode::Left, Release), (KeyCode::Char('x'), Release)]
        );
        assert_eq!(read("\x1b[15~\x1b[1;"), []);
    }

    #[test]
    fn a_real_esc_is_kept_in_its_order() {
        let codes: Vec<_> = read("\x1bx[\x1b").into_iter().map(|(code, _)| code).collect();
        assert_eq!(codes, [KeyCode::Esc, KeyCode::Char('x'), KeyCode::Char('['), KeyCode::Esc]);
    }
}
