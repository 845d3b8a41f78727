//! The parts that menus are made of.

pub(super) use linefeud_client_logic::private::cycled;
use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};
use linefeud_protocol::private::typed_length;
use ratatui_core::style::Modifier;
use ratatui_core::text::Line;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::draw::{Canvas, Tone, words};
use crate::input::Input;

/// The key that a menu should act on. Only steps repeat, so a held Enter picks one item.
pub(super) fn pressed(input: &Input) -> Option<Key> {
    let Input::Key(stroke @ Keystroke { phase, .. }) = *input else { return None };
    let key = stroke.menu_key();
    (phase == KeyPhase::Press || phase == KeyPhase::Repeat && key.steps()).then_some(key)
}

/// Moves a cursor through `count` items. It wraps around at the ends.
pub(super) fn move_cursor(cursor: &mut usize, count: usize, key: Key) {
    match key {
        Key::Up | Key::BackTab | Key::Char('k') => *cursor = (*cursor + count - 1) % count,
        Key::Down | Key::Tab | Key::Char('j') => *cursor = (*cursor + 1) % count,
        _ => {}
    }
}

/// The choice that is `step` away from `present`. It wraps around at the ends.
pub(super) fn next_choice<'a>(choices: &'a [impl AsRef<str>], present: &str, step: i8) -> &'a str {
    let choices: Vec<_> = choices.iter().map(AsRef::as_ref).collect();
    cycled(&choices, choices.iter().copied().find(|&choice| choice == present), step)
}

/// A key's step sideways: -1 for left, 1 for right, and otherwise 0.
pub(super) fn sideways(key: Key) -> i8 {
    i8::from(matches!(key, Key::Right | Key::Char('l'))) - i8::from(matches!(key, Key::Left | Key::Char('h')))
}

pub(super) struct TextField {
    pub(super) text: String,
    max_chars: usize,
}

impl TextField {
    pub(super) fn new(text: String, max_chars: usize) -> Self {
        Self { text, max_chars }
    }

    pub(super) fn handle(&mut self, input: &Input) {
        match input {
            Input::Paste(text) => self.push(text),
            Input::Key(Keystroke { phase: KeyPhase::Release, .. }) => {}
            Input::Key(Keystroke { text: Some(character), .. }) => self.push(&character.to_string()),
            // Some terminals send Backspace as Ctrl-H.
            Input::Key(Keystroke { key: Key::Backspace | Key::Char('h'), .. }) => {
                self.text
                    .truncate(self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
            }
            Input::Key(Keystroke { key: Key::Char('u'), .. }) => self.text.clear(),
            _ => {}
        }
    }

    /// Shows the end of the text and a cursor, in exactly `columns`.
    pub(super) fn line(&self, canvas: &Canvas<'_>, columns: usize) -> Line<'static> {
        let tails = self.text.grapheme_indices(true).rev().map(|(start, _)| &self.text[start..]);
        let shown = tails.take_while(|tail| tail.width() < columns).last().unwrap_or_default();
        Line::from(vec![
            canvas.span(shown, Tone::Strong),
            canvas.span(" ", Tone::Accent).patch_style(Modifier::REVERSED),
            canvas.span(words::column("", columns - shown.width() - 1), Tone::Plain),
        ])
    }

    /// Takes as many whole glyphs as fit. The text keeps the encoding that it was typed in, which a password
    /// needs for a released server.
    fn push(&mut self, typed: &str) {
        let typed = typed.replace(char::is_control, "");
        if typed_length(&(self.text.clone() + &typed)) <= self.max_chars {
            return self.text.push_str(&typed);
        }
        for glyph in typed.graphemes(true) {
            let longer = self.text.clone() + glyph;
            if typed_length(&longer) > self.max_chars {
                break;
            }
            self.text = longer;
        }
    }
}

/// The line under a list that scrolls.
pub(super) fn more_below(canvas: &Canvas<'_>, count: usize) -> Line<'static> {
    canvas.line(if count > 0 { format!("  and {count} more") } else { String::new() }, Tone::Frame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loose_accent_takes_no_room_of_its_own() {
        let mut field = TextField::new(String::new(), 3);
        field.handle(&Input::Paste("e\u{301}e\u{301}ae\u{301}".to_owned()));
        assert_eq!(field.text, "e\u{301}e\u{301}a");
    }

    #[test]
    fn backspace_removes_a_whole_glyph() {
        let mut field = TextField::new(String::new(), 20);
        field.handle(&Input::Paste("a李e\u{301}\x1b👩\u{200d}🚀".to_owned()));
        let after_backspace = |_| {
            field.handle(&Input::Key(Keystroke::press(Key::Backspace)));
            field.text.clone()
        };
        assert_eq!([(); 5].map(after_backspace), ["a李e\u{301}", "a李", "a", "", ""]);
    }
}
