//! The player's keys and timings, in the form in which a browser keeps them.

use std::collections::BTreeMap;

use linefeud_client_logic::private::{
    Bindings, Button, Control, Handling, Key, Keyboard, MAX_KEYS_PER_CONTROL, Timing,
};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::codes::{code_of, key_of, label};

/// Each timing's stored name and its label, in the order of [`Timing::ALL`].
const TIMINGS: [(&str, &str); 4] =
    [("das", "DAS"), ("arr", "ARR"), ("softDrop", "Soft drop"), ("dropGuard", "Drop guard")];

/// Only what differs from the defaults. The names in it are released.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default)]
#[tsify(hashmap_as_object)]
pub(crate) struct StoredKeys {
    /// The codes of each control's keys.
    keys: BTreeMap<String, Vec<String>>,
    /// Each timing in milliseconds.
    timings: BTreeMap<String, u16>,
}

#[derive(Clone)]
pub(crate) struct KeySettings {
    stored: StoredKeys,
    bindings: Bindings,
    handling: Handling,
}

#[derive(Serialize, Tsify)]
pub(crate) struct KeysView {
    controls: Vec<ControlRow>,
    timings: Vec<TimingRow>,
}

#[derive(Serialize, Tsify)]
struct ControlRow {
    name: &'static str,
    label: &'static str,
    /// Each key's code and label.
    keys: Vec<(String, String)>,
    has_room: bool,
}

#[derive(Serialize, Tsify)]
struct TimingRow {
    name: &'static str,
    label: &'static str,
    ms: u16,
}

impl Default for KeySettings {
    fn default() -> Self {
        Self::new(StoredKeys::default())
    }
}

impl KeySettings {
    pub(crate) fn new(stored: StoredKeys) -> Self {
        let (mut bindings, mut handling) = (Bindings::default(), Handling::default());
        for control in Control::ALL {
            bindings.set(control, stored.codes(control).iter().map(|code| key_of(code)).collect());
        }
        for (timing, (name, _)) in Timing::ALL.into_iter().zip(TIMINGS) {
            handling.set_ms(timing, stored.timings.get(name).copied().unwrap_or(handling.ms(timing)));
        }
        Self { stored, bindings, handling }
    }

    pub(crate) fn stored(&self) -> &StoredKeys {
        &self.stored
    }

    pub(crate) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub(crate) fn keyboard(&self) -> Keyboard<'_> {
        Keyboard { bindings: &self.bindings, handling: &self.handling, has_releases: true }
    }

    /// A key has one control. If another had it, this returns the warning about that.
    pub(crate) fn bind(&mut self, name: &str, code: &str) -> Option<String> {
        let control = control_named(name)?;
        let loser = self.bindings.controls(key_of(code)).find(|&other| other != control);
        for each in loser.into_iter().chain([control]) {
            self.unbind(stored_name(each), code);
        }
        self.change(control, |codes| codes.push(code.to_owned()));
        let loser = loser?;
        let rest = if self.bindings.of(loser).is_empty() { ", which now has no key" } else { "" };
        Some(format!("{} was taken from “{}”{rest}.", label(code), loser.label()))
    }

    pub(crate) fn unbind(&mut self, name: &str, code: &str) {
        if let Some(control) = control_named(name) {
            self.change(control, |codes| codes.retain(|each| each != code));
        }
    }

    /// Takes a timing as it was typed. If that will not do, this returns why.
    pub(crate) fn set_timing(&mut self, name: &str, typed: &str) -> Option<String> {
        let (timing, (name, label)) = Timing::ALL.into_iter().zip(TIMINGS).find(|(_, row)| row.0 == name)?;
        let (most, present) = (timing.max_ms(), self.handling.ms(timing));
        let Some(ms) = typed.trim().parse().ok().filter(|&ms| ms <= most) else {
            return Some(format!(
                "{label} takes a whole number of ms from 0 to {most}, so it stays {present}."
            ));
        };
        self.stored.timings.insert(name.to_owned(), ms);
        self.handling.set_ms(timing, ms);
        None
    }

    pub(crate) fn view(&self) -> KeysView {
        let control_row = |control| {
            let codes = self.stored.codes(control);
            ControlRow {
                name: stored_name(control),
                label: if control == Control::Restart { "Start over" } else { control.label() },
                has_room: codes.len() < MAX_KEYS_PER_CONTROL,
                keys: codes.into_iter().map(|code| (code.clone(), label(&code))).collect(),
            }
        };
        let timing_row = |(timing, (name, label))| TimingRow { name, label, ms: self.handling.ms(timing) };
        KeysView {
            controls: Control::ALL.into_iter().map(control_row).collect(),
            timings: Timing::ALL.into_iter().zip(TIMINGS).map(timing_row).collect(),
        }
    }

    fn change(&mut self, control: Control, edit: impl FnOnce(&mut Vec<String>)) {
        let mut codes = self.stored.codes(control);
        edit(&mut codes);
        self.bindings.set(control, codes.iter().map(|code| key_of(code)).collect());
        self.stored.keys.insert(stored_name(control).to_owned(), codes);
    }
}

impl StoredKeys {
    /// A control that the player has not changed has its default keys, less those that they gave to another.
    fn codes(&self, control: Control) -> Vec<String> {
        if let Some(codes) = self.keys.get(stored_name(control)) {
            return codes.clone();
        }
        let mut codes: Vec<_> = Bindings::default().of(control).iter().copied().map(code_of).collect();
        // Few terminals report Shift by itself, so their presets leave it out.
        codes.extend((control == Control::Hold).then(|| "ShiftLeft".to_owned()));
        codes.retain(|code| !self.keys.values().flatten().any(|taken| taken == code));
        codes
    }
}

/// A button of a touch screen or a gamepad. `id` tells it from the others that can be held with it.
pub(crate) fn button(id: &str, control: &str, is_down: bool) -> Option<Button> {
    Some(Button { key: Key::other(id), control: control_named(control)?, is_down })
}

fn stored_name(control: Control) -> &'static str {
    if control == Control::SoftDrop { "step_down" } else { control.name() }
}

fn control_named(name: &str) -> Option<Control> {
    Control::ALL.into_iter().find(|&control| stored_name(control) == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_released_page_stored_means_what_it_meant() {
        let released = r#"{"keys":{"step_down":["KeyY","Numpad2"],"hold":["ControlLeft"],"chat":[]},
            "timings":{"das":83,"arr":0,"softDrop":5,"dropGuard":0}}"#;
        let settings = KeySettings::new(serde_json::from_str(released).unwrap());
        let labels = |control| settings.bindings().labels(control);
        assert_eq!(
            [Control::SoftDrop, Control::Hold, Control::Chat, Control::TurnAnticlockwise].map(labels),
            ["Y Numpad2", "Controlleft", "", "Z"]
        );
        assert_eq!(settings.handling, Handling([83, 0, 5, 0]));
        assert_eq!(serde_json::json!(settings.stored()), released.parse::<serde_json::Value>().unwrap());
    }

    #[test]
    fn the_defaults_are_the_terminals_and_shift() {
        let mut expected = Bindings::default();
        expected.set(Control::Hold, vec![Key::Char('c'), Key::LeftShift]);
        assert_eq!(*KeySettings::default().bindings(), expected);
    }

    #[test]
    fn a_key_that_is_in_use_moves_with_a_warning() {
        let mut settings = KeySettings::default();
        assert_eq!(settings.bind("left", "KeyJ"), None);
        assert_eq!(settings.bind("left", "KeyJ"), None);
        assert_eq!(settings.bind("left", "KeyP").unwrap(), "P was taken from “Pause”, which now has no key.");
        let reloaded = KeySettings::new(settings.stored().clone());
        assert_eq!(
            [Control::Left, Control::Pause].map(|each| reloaded.bindings().labels(each)),
            ["Left J P", ""]
        );
    }

    #[test]
    fn a_timing_is_kept_or_gets_its_reason() {
        let mut settings = KeySettings::default();
        assert_eq!(settings.set_timing("das", " 90 "), None);
        assert_eq!(
            [("arr", "16.7"), ("das", "1200")].map(|(name, typed)| settings.set_timing(name, typed).unwrap()),
            [
                "ARR takes a whole number of ms from 0 to 500, so it stays 33.",
                "DAS takes a whole number of ms from 0 to 1000, so it stays 90."
            ]
        );
    }
}
