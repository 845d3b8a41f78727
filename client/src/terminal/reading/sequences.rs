//! The input of a Unix terminal: text and escape sequences, which termina parses.

use std::time::{Duration, Instant};

use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};
use termina::Parser;
use termina::event::{KeyCode, KeyEventKind, KeyEventState, ModifierKeyCode, Modifiers};

use super::event::{Decoder, Event, KeyEvent};

/// How long a sequence waits for its rest. On a slow link, an Esc may be the first byte of an arrow key.
const PATIENCE: Duration = Duration::from_millis(150);
/// The same for a paste, whose rest would play moves.
const PASTE_PATIENCE: Duration = Duration::from_secs(5);
const MAX_SEQUENCE_BYTES: usize = 128;
/// The rest of a longer paste is dropped.
const MAX_PASTE_BYTES: usize = 16 * 1024;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Default)]
pub(super) struct Sequences {
    parser: Parser,
    /// The bytes since the last event, or since the last Esc if that came later.
    sequence: Vec<u8>,
    /// How many bytes the paste has so far, while there is one.
    pasted: Option<usize>,
    deadline: Option<Instant>,
}

impl Decoder for Sequences {
    type Batch = Vec<u8>;
    const FAKES_RELEASES: bool = false;

    fn decode(&mut self, batch: Vec<u8>, now: Instant) -> Vec<Event> {
        let mut events = Vec::new();
        for (index, byte) in batch.into_iter().enumerate() {
            // A key that is pressed with Alt comes in one read with its Esc.
            let follows_esc_key = self.sequence == [ESC] && index == 0 && !b"[O".contains(&byte);
            let is_cut_off = byte == ESC || follows_esc_key || self.sequence.len() == MAX_SEQUENCE_BYTES;
            if is_cut_off && self.pasted.is_none() {
                events.extend(self.give_up());
            }
            events.extend(self.push(byte, now));
        }
        events
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    fn give_up(&mut self) -> Option<Event> {
        let was_esc = self.sequence == [ESC] && self.pasted.is_none();
        *self = Self::default();
        was_esc.then_some(Event::Key(KeyEvent { stroke: Keystroke::press(Key::Esc), has_ctrl: false }))
    }
}

impl Sequences {
    fn push(&mut self, byte: u8, now: Instant) -> Option<Event> {
        if byte == ESC || self.sequence.len() == MAX_SEQUENCE_BYTES {
            self.sequence.clear();
        }
        self.sequence.push(byte);
        match self.pasted {
            Some(MAX_PASTE_BYTES..) if self.sequence == PASTE_END => self.parser.parse(PASTE_END, true),
            Some(MAX_PASTE_BYTES..) => {}
            _ => self.parser.parse(&[byte], true),
        }
        let Some(event) = self.parser.pop() else {
            self.pasted = self.pasted.map(|bytes| bytes + 1).or((self.sequence == PASTE_START).then_some(0));
            let waiting = self.deadline.unwrap_or(now + PATIENCE);
            self.deadline = Some(if self.pasted.is_some() { now + PASTE_PATIENCE } else { waiting });
            return None;
        };
        let sequence = std::mem::take(&mut self.sequence);
        (self.pasted, self.deadline) = (None, None);
        match event {
            termina::Event::Key(event) => Some(Event::Key(key_event(event, &sequence))),
            termina::Event::Paste(text) => Some(Event::Paste(text)),
            termina::Event::FocusOut => Some(Event::FocusLost),
            _ => None,
        }
    }
}

/// Picks a character from kitty's `CSI key : shifted : base ; modifiers ; text u`. Termina reads that, but
/// passes on only one of its characters.
fn kitty_character(sequence: &[u8], field: usize, part: usize) -> Option<char> {
    let fields = str::from_utf8(sequence).ok()?.strip_prefix("\x1b[")?.strip_suffix('u')?;
    let number = fields.split(';').nth(field)?.split(':').nth(part)?.parse().ok()?;
    char::from_u32(number).filter(|character| !character.is_control())
}

fn key_event(event: termina::event::KeyEvent, sequence: &[u8]) -> KeyEvent {
    let [unshifted, base, text] =
        [(0, 0), (0, 2), (2, 0)].map(|(field, part)| kitty_character(sequence, field, part));
    let typed = text.or(match event.code {
        // A terminal that names no shifted key leaves Shift among the modifiers.
        KeyCode::Char('/') if event.modifiers.contains(Modifiers::SHIFT) => Some('?'),
        KeyCode::Char(character) if !character.is_control() => Some(character),
        _ => None,
    });
    let key = match event.code {
        KeyCode::Char(character) if event.state.contains(KeyEventState::KEYPAD) => Key::of_keypad(character),
        KeyCode::Char(_) if let Some(character) = unshifted.or(typed) => Key::character(character),
        code => named_key(code),
    };
    let phase = match event.kind {
        KeyEventKind::Press => KeyPhase::Press,
        KeyEventKind::Repeat => KeyPhase::Repeat,
        KeyEventKind::Release => KeyPhase::Release,
    };
    let text = typed.filter(|_| !event.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT));
    let keypad = keypad_key(event.code).filter(|_| event.state.contains(KeyEventState::KEYPAD));
    let stroke = Keystroke { key, phase, text, place: keypad.or(base.map(Key::character)) };
    KeyEvent { stroke, has_ctrl: event.modifiers.contains(Modifiers::CONTROL) }
}

/// Without Num Lock, the keypad's digits are reported as the keys that they then stand for.
fn keypad_key(code: KeyCode) -> Option<Key> {
    use KeyCode::*;
    const UNLOCKED: [KeyCode; 10] = [Insert, End, Down, PageDown, Left, KeypadBegin, Right, Home, Up, PageUp];
    Some(Key::Keypad(match code {
        Delete | Char(',') => '.',
        Char('=') => return None,
        Char(character) => character,
        Enter => '\n',
        _ => ('0'..='9').zip(UNLOCKED).find(|&(_, unlocked)| unlocked == code)?.0,
    }))
}

fn named_key(code: KeyCode) -> Key {
    match code {
        KeyCode::Function(number) => Key::F(number),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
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
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => Key::LeftCtrl,
        KeyCode::Modifier(ModifierKeyCode::RightControl) => Key::RightCtrl,
        KeyCode::Modifier(modifier) => Key::other(&spaced(&format!("{modifier:?}"))),
        KeyCode::Media(media) => Key::other(&spaced(&format!("{media:?}"))),
        other => Key::other(&spaced(&format!("{other:?}"))),
    }
}

/// Turns `CapsLock` into `Caps Lock`.
fn spaced(name: &str) -> String {
    let letters = name
        .char_indices()
        .flat_map(|(index, letter)| [(index > 0 && letter.is_uppercase()).then_some(' '), Some(letter)]);
    letters.flatten().collect()
}
