//! The input of the Windows console, which is records. This needs no Windows, so it is tested everywhere.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};

use super::event::{Decoder, Event, KeyEvent};

/// The console marks no paste. Fingers do not type this many different characters at the same instant.
const FEWEST_DIFFERENT_PASTED: usize = 3;
/// A held key's repeats pile up on a busy machine, but not to this many.
const FEWEST_ALIKE_PASTED: usize = 12;
/// A long paste comes in parts, which follow each other within this time.
const PASTE_GAP: Duration = Duration::from_millis(30);

const VK_ALT: u16 = 0x12;
const RIGHT_SHIFT_SCAN_CODE: u16 = 0x36;
/// The runs of a US keyboard's keys, each with the scan code of its first.
const PLACES: [(u16, &str); 4] =
    [(0x02, "1234567890-="), (0x10, "qwertyuiop[]"), (0x1e, "asdfghjkl;'`"), (0x2b, "\\zxcvbnm,./")];

const KEYPAD: [(u16, &str); 2] = [(0x37, "*"), (0x47, "789-456+1230.")];
const ENHANCED_KEYPAD: [(u16, &str); 2] = [(0x1c, "\n"), (0x35, "/")];

pub(super) enum Record {
    Key(KeyRecord),
    FocusLost,
    Resized,
}

#[derive(Clone, Copy, Default)]
pub(super) struct KeyRecord {
    pub(super) is_down: bool,
    pub(super) virtual_key: u16,
    pub(super) scan_code: u16,
    /// What the key types, which may be half of a surrogate pair.
    pub(super) utf16: u16,
    pub(super) has_alt: bool,
    pub(super) has_ctrl: bool,
    pub(super) has_shift: bool,
    /// This tells the later of two keys with one scan code, such as an arrow from the keypad's digit.
    pub(super) is_enhanced: bool,
}

#[derive(Default)]
pub(super) struct Console {
    high_surrogate: Option<u16>,
    pasted_at: Option<Instant>,
}

impl Decoder for Console {
    type Batch = Vec<Record>;
    const FAKES_RELEASES: bool = true;

    fn decode(&mut self, batch: Vec<Record>, now: Instant) -> Vec<Event> {
        let decode = |record| match record {
            Record::Key(record) => self.key_event(record).map(Event::Key),
            Record::FocusLost => Some(Event::FocusLost),
            Record::Resized => Some(Event::Resized),
        };
        let mut events: Vec<_> = batch.into_iter().filter_map(decode).collect();
        let text: String = events.iter().filter_map(pasted_character).collect();
        let goes_on = !text.is_empty() && self.pasted_at.is_some_and(|at| now - at < PASTE_GAP);
        if goes_on || is_too_much_for_fingers(&text) {
            self.pasted_at = Some(now);
            // A release may be that of a key which was held before the paste.
            events.retain(|event| !matches!(event, Event::Key(key) if key.stroke.phase == KeyPhase::Press));
            events.push(Event::Paste(text));
        }
        events
    }
}

impl Console {
    fn key_event(&mut self, record: KeyRecord) -> Option<KeyEvent> {
        // A character that is typed by its number, with Alt held, comes with the release of Alt.
        let is_alt_code = record.virtual_key == VK_ALT && !record.is_down && record.utf16 != 0;
        let phase = if record.is_down || is_alt_code { KeyPhase::Press } else { KeyPhase::Release };
        let typed = self.character(record.utf16, phase).filter(|character| !character.is_control());
        let place = place(record);
        let key = match (record.virtual_key, typed) {
            (_, Some(character)) if is_alt_code => Key::character(character),
            _ if let Some(key) = named_key(record) => key,
            (_, Some(character)) => Key::character(character),
            // With Ctrl, a letter types a control character. Its virtual key is a Latin letter on every layout.
            (letter @ 0x41..=0x5a, None) => Key::character(char::from_u32(letter.into())?),
            // These are the digits of a character that is being typed by its number.
            (_, None) if record.has_alt && matches!(place, Some(Key::Keypad(_))) => return None,
            (_, None) => place?,
        };
        // AltGr is reported as Ctrl and Alt together.
        let text = typed.filter(|_| record.has_ctrl == record.has_alt);
        Some(KeyEvent {
            stroke: Keystroke { key, phase, text, place },
            has_ctrl: record.has_ctrl && !record.has_alt,
        })
    }

    fn character(&mut self, utf16: u16, phase: KeyPhase) -> Option<char> {
        let high = match (phase, utf16) {
            (KeyPhase::Release, _) => None,
            (_, 0xd800..=0xdbff) => self.high_surrogate.replace(utf16),
            _ => self.high_surrogate.take(),
        };
        char::decode_utf16(high.into_iter().chain([utf16])).last()?.ok()
    }
}

fn is_too_much_for_fingers(text: &str) -> bool {
    text.chars().count() >= FEWEST_ALIKE_PASTED
        || text.chars().collect::<BTreeSet<_>>().len() >= FEWEST_DIFFERENT_PASTED
}

fn pasted_character(event: &Event) -> Option<char> {
    let Event::Key(KeyEvent { stroke, .. }) = event else { return None };
    let character = match stroke.key {
        Key::Enter => Some('\n'),
        Key::Tab => Some('\t'),
        _ => stroke.text,
    };
    character.filter(|_| stroke.phase == KeyPhase::Press)
}

fn place(KeyRecord { scan_code, is_enhanced, .. }: KeyRecord) -> Option<Key> {
    let in_run = |&(first, keys): &(u16, &str)| keys.chars().nth(scan_code.checked_sub(first)?.into());
    let keypad = if is_enhanced { ENHANCED_KEYPAD } else { KEYPAD };
    keypad.iter().find_map(in_run).map(Key::Keypad).or_else(|| PLACES.iter().find_map(in_run).map(Key::Char))
}

fn named_key(record: KeyRecord) -> Option<Key> {
    Some(match record.virtual_key {
        0x08 => Key::Backspace,
        0x09 if record.has_shift => Key::BackTab,
        0x09 => Key::Tab,
        0x0d => Key::Enter,
        0x10 if record.scan_code == RIGHT_SHIFT_SCAN_CODE => Key::RightShift,
        0x10 => Key::LeftShift,
        0x11 if record.is_enhanced => Key::RightCtrl,
        0x11 => Key::LeftCtrl,
        VK_ALT if !record.has_ctrl => Key::LeftAlt,
        0x1b => Key::Esc,
        0x20 => Key::Char(' '),
        0x21 => Key::PageUp,
        0x22 => Key::PageDown,
        0x23 => Key::End,
        0x24 => Key::Home,
        0x25 => Key::Left,
        0x26 => Key::Up,
        0x27 => Key::Right,
        0x28 => Key::Down,
        0x2d => Key::Insert,
        0x2e => Key::Delete,
        digit @ 0x60..=0x69 if !record.has_alt => {
            Key::of_keypad(char::from_digit((digit - 0x60).into(), 10)?)
        }
        function @ 0x70..=0x87 => Key::F((function - 0x6f) as u8),
        _ => return None,
    })
}
