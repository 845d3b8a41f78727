//! The player's keys and timings, in the form in which a browser keeps them.

use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_client_logic::private::codes::{code_of, key_of, label};
use linefeud_client_logic::private::{
    BadTtc, Bindings, Button, Control, Handling, Import, Key, Keyboard, MAX_KEYS_PER_CONTROL, Switch,
    TimeUnit, Timing,
};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Each timing's stored name, in the order of [`Timing::ALL`].
const TIMINGS: [&str; 5] = ["das", "arr", "dcd", "softDrop", "dropGuard"];

/// Only what differs from the defaults. The names in it are released.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default)]
#[tsify(hashmap_as_object)]
pub(crate) struct StoredKeys {
    /// The codes of each control's keys.
    keys: BTreeMap<String, Vec<String>>,
    /// Each timing in whole milliseconds.
    timings: BTreeMap<String, u16>,
    /// Each switch's choice, and each timing that is no whole number of milliseconds, as text.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    handling: BTreeMap<String, String>,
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
    handling: Vec<HandlingRow>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct ControlRow {
    name: &'static str,
    label: &'static str,
    /// Each key's code and label.
    keys: Vec<(String, String)>,
    has_room: bool,
}

#[derive(Serialize, Tsify)]
struct HandlingRow {
    name: &'static str,
    label: &'static str,
    about: &'static str,
    value: String,
    /// The value without rounding.
    exact: String,
    /// There are none for a timing, which is typed.
    choices: Vec<&'static str>,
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
        for (timing, name) in Timing::ALL.into_iter().zip(TIMINGS) {
            let whole = stored.timings.get(name).map(|&ms| Duration::from_millis(ms.into()));
            let exact = stored.handling.get(name).and_then(|text| TimeUnit::Milliseconds.read(text));
            handling.set_time(timing, exact.or(whole).unwrap_or(handling.time(timing)));
        }
        for switch in Switch::ALL {
            handling.choose(switch, stored.handling.get(switch.name()).map_or("", String::as_str));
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

    /// Takes a timing as it was typed, or a switch's choice. If that will not do, this returns why.
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Option<String> {
        let mut changed = self.handling;
        if let Some((timing, _)) = Timing::ALL.into_iter().zip(TIMINGS).find(|(_, known)| *known == name) {
            match timing.read(text, changed.unit()) {
                Ok(time) => changed.set_time(timing, time),
                Err(why) => return Some(format!("{why}, so it stays {}.", changed.shown(timing))),
            }
        } else {
            changed.choose(Switch::ALL.into_iter().find(|switch| switch.name() == name)?, text);
        }
        self.set_handling(changed);
        None
    }

    pub(crate) fn control_rows(&self) -> Vec<ControlRow> {
        let control_row = |control| {
            let codes = self.stored.codes(control);
            ControlRow {
                name: stored_name(control),
                label: control.label(),
                has_room: codes.len() < MAX_KEYS_PER_CONTROL,
                keys: codes.into_iter().map(|code| (code.clone(), label(&code))).collect(),
            }
        };
        Control::ALL.into_iter().map(control_row).collect()
    }

    pub(crate) fn view(&self) -> KeysView {
        let timings = Timing::ALL.into_iter().zip(TIMINGS).map(|(timing, name)| {
            let (value, exact) = (self.handling.shown(timing), exact_text(self.handling.time(timing)));
            HandlingRow {
                name,
                label: timing.label(),
                about: timing.about(),
                value,
                exact,
                choices: Vec::new(),
            }
        });
        let switches = Switch::ALL.map(|switch| {
            let (name, value) = (switch.name(), self.handling.choice(switch).to_owned());
            HandlingRow {
                name,
                label: switch.label(),
                about: switch.about(),
                exact: value.clone(),
                value,
                choices: switch.choices().into(),
            }
        });
        KeysView { controls: self.control_rows(), handling: timings.chain(switches).collect() }
    }

    /// Takes the keys and the handling of TETR.IO's file.
    pub(crate) fn import(&mut self, text: &str) -> Result<Import, BadTtc> {
        let import = Import::of_ttc(text, self.bindings.clone(), self.handling)?;
        for control in Control::ALL {
            // A key that only the page knows keeps the code that it has.
            let old = self.stored.codes(control);
            let code =
                |&key| old.iter().find(|code| key_of(code) == key).cloned().unwrap_or_else(|| code_of(key));
            if import.bindings.of(control) != self.bindings.of(control) {
                self.change(control, |codes| *codes = import.bindings.of(control).iter().map(code).collect());
            }
        }
        self.set_handling(import.handling);
        Ok(import)
    }

    fn set_handling(&mut self, changed: Handling) {
        let StoredKeys { timings, handling, .. } = &mut self.stored;
        for (timing, name) in Timing::ALL.into_iter().zip(TIMINGS) {
            let time = changed.time(timing);
            if time != self.handling.time(timing) {
                timings.insert(name.to_owned(), time.as_millis() as u16);
                handling.remove(name);
                if !time.subsec_micros().is_multiple_of(1000) {
                    handling.insert(name.to_owned(), exact_text(time));
                }
            }
        }
        for switch in
            Switch::ALL.into_iter().filter(|&switch| changed.choice(switch) != self.handling.choice(switch))
        {
            handling.insert(switch.name().to_owned(), changed.choice(switch).to_owned());
        }
        self.handling = changed;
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

fn exact_text(time: Duration) -> String {
    let micros = TimeUnit::Milliseconds.thousandths(time);
    format!("{}.{:03} ms", micros / 1000, micros % 1000)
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
            ["Y Keypad2", "Ctrl", "", "Z"]
        );
        assert_eq!(Timing::ALL.map(|timing| settings.handling.time(timing).as_millis()), [83, 0, 0, 5, 0]);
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
        for (name, text) in [
            ("das", "5.5f"),
            ("arr", "16.7"),
            ("arr", " 20 "),
            ("irs", "tap"),
            ("unit", "frames"),
            ("dcd", "1"),
        ] {
            assert_eq!(settings.set(name, text), None);
        }
        assert_eq!(
            settings.set("das", "61").unwrap(),
            "DAS takes up to 1000 ms or 60 f, as in 91.7 ms or 5.5 f, so it stays 5.5 f."
        );
        let reloaded = KeySettings::new(settings.stored().clone());
        assert_eq!(reloaded.handling, settings.handling);
        assert_eq!(
            Timing::ALL.map(|timing| reloaded.handling.time(timing).as_micros())[..3],
            [91_667, 20_000, 16_667]
        );
    }

    #[test]
    fn an_import_is_stored_whole() {
        let mut settings = KeySettings::default();
        settings.bind("pause", "MetaLeft");
        let import =
            settings.import(r#"{"controls":{"style":"wasd"},"handling":{"das":6.9,"cancel":true}}"#).unwrap();
        let reloaded = KeySettings::new(settings.stored().clone());
        assert_eq!((&reloaded.bindings, reloaded.handling), (&import.bindings, import.handling));
        assert_eq!(reloaded.stored.codes(Control::Left), ["KeyA", "Numpad4"]);
    }
}
