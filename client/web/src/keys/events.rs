//! Turns a browser's key events into keystrokes.

use linefeud_client_logic::private::{Bindings, Key, KeyPhase, Keystroke};
use serde::Deserialize;
use tsify::Tsify;

use super::key_of;

/// The part of a `KeyboardEvent` that counts.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct KeyEvent {
    #[serde(rename = "type")]
    pub(crate) kind: String,
    pub(crate) code: String,
    /// What the key means on this layout, with the modifiers that are held.
    pub(crate) key: String,
    pub(crate) repeat: bool,
    pub(crate) ctrl_key: bool,
    pub(crate) meta_key: bool,
    pub(crate) shift_key: bool,
}

#[derive(Default)]
pub(crate) struct KeyReader {
    /// The code of each key that is down, and what it was taken for. Its release may mean something else.
    held: Vec<(String, Key)>,
}

impl KeyReader {
    /// Gives `None` for a shortcut of the browser's.
    pub(crate) fn read(&mut self, event: &KeyEvent, bindings: &Bindings) -> Option<Keystroke> {
        let held = self.held.iter().position(|(code, _)| *code == event.code);
        let held = held.map(|index| self.held.swap_remove(index).1);
        if event.kind == "keyup" {
            return Some(Keystroke { key: held?, phase: KeyPhase::Release, text: None, place: None });
        }
        let is_bound = |code: &str| bindings.controls(key_of(code)).next().is_some();
        let meant = || match (event.code.as_str(), event.key.as_str()) {
            (code, _) if is_bound(code) => key_of(code),
            (code, typed) if typed == "?" || code.starts_with("Numpad") => {
                typed.parse().map_or_else(|_| key_of(typed), Key::Char)
            }
            (code, _) => key_of(code),
        };
        let key = held.filter(|_| event.repeat).unwrap_or_else(meant);
        self.held.push((event.code.clone(), key));
        // A modifier that the player has made a key of the game starts no shortcut.
        let is_shortcut = event.ctrl_key && !is_bound("ControlLeft") && !is_bound("ControlRight")
            || event.meta_key && !is_bound("MetaLeft") && !is_bound("MetaRight");
        let phase = if event.repeat { KeyPhase::Repeat } else { KeyPhase::Press };
        (!is_shortcut).then_some(Keystroke { key, phase, text: None, place: None })
    }
}

#[cfg(test)]
mod tests {
    use linefeud_client_logic::private::Control;

    use super::*;
    use crate::keys::KeySettings;

    fn down(code: &str, key: &str) -> KeyEvent {
        KeyEvent {
            kind: "keydown".to_owned(),
            code: code.to_owned(),
            key: key.to_owned(),
            ..KeyEvent::default()
        }
    }

    fn control(event: &KeyEvent, settings: &KeySettings) -> Option<Control> {
        settings.bindings().control(KeyReader::default().read(event, settings.bindings())?)
    }

    #[test]
    fn every_key_of_the_manual_does_what_it_says() {
        use Control::*;
        let keys = [
            ("Home", "Home", LeftWall),
            ("End", "End", RightWall),
            ("PageDown", "PageDown", DropToFloor),
            ("KeyY", "y", TurnAnticlockwise),
            ("KeyZ", "я", TurnAnticlockwise),
            ("Tab", "Tab", AimNext),
            ("Slash", "?", Help),
            ("Minus", "?", Help),
            ("F1", "F1", Help),
            ("Numpad4", "ArrowLeft", Left),
            ("Numpad4", "4", AimWeakest),
            ("NumpadEnter", "Enter", Ready),
            ("ShiftLeft", "Shift", Hold),
        ];
        for (code, key, expected) in keys {
            assert_eq!(control(&down(code, key), &KeySettings::default()), Some(expected), "{code} {key}");
        }
    }

    #[test]
    fn a_modifier_is_the_browsers_until_it_is_bound() {
        let mut settings = KeySettings::default();
        let [meta, left] = [("MetaLeft", "Meta"), ("ArrowLeft", "ArrowLeft")]
            .map(|(code, key)| KeyEvent { meta_key: true, ..down(code, key) });
        assert_eq!(control(&left, &settings), None);
        settings.bind("hold", "MetaLeft");
        assert_eq!(
            [&meta, &left].map(|event| control(event, &settings)),
            [Control::Hold, Control::Left].map(Some)
        );
    }

    #[test]
    fn a_release_matches_its_press_whatever_the_key_means_by_then() {
        let (mut reader, bindings) = (KeyReader::default(), Bindings::default());
        reader.read(&down("Numpad4", "ArrowLeft"), &bindings);
        let release = reader.read(&KeyEvent { kind: "keyup".to_owned(), ..down("Numpad4", "4") }, &bindings);
        assert_eq!(release.map(|stroke| (stroke.key, stroke.phase)), Some((Key::Left, KeyPhase::Release)));
    }
}
