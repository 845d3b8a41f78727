//! The player's keys and timings, and the changes that the Keys sheet makes to them.

use std::time::Duration;

use linefeud_client_logic::private::codes::{code_of, key_of, label};
use linefeud_client_logic::private::{
    BadTtc, Bindings, Control, Handling, Import, Keyboard, Switch, TimeUnit, Timing,
};

use super::stored::{StoredKeys, TIMINGS, control_named, exact_text, stored_name};

#[derive(Clone)]
pub(crate) struct KeySettings {
    stored: StoredKeys,
    bindings: Bindings,
    handling: Handling,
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

#[cfg(test)]
mod tests {
    use linefeud_client_logic::private::Key;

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
    fn the_pinned_handling_and_keys_for_practice_open_whole() {
        let browser: serde_json::Value =
            include_str!("../../../../tests/formats/browser.json").parse().unwrap();
        let pinned = &browser["localStorage"]["linefeud settings"];
        let settings = KeySettings::new(serde_json::from_value(pinned.clone()).unwrap());
        let labels = |control| settings.bindings().labels(control);
        assert_eq!(
            [Control::SoftDrop, Control::Undo, Control::Redo, Control::Garbage].map(labels),
            ["J", "Q", "W", "E"]
        );
        let micros = |timing| settings.handling.time(timing).as_micros();
        assert_eq!([Timing::Das, Timing::Dcd].map(micros), [91_667, 20_000]);
        assert_eq!(
            Switch::ALL.map(|switch| settings.handling.choice(switch)),
            ["frames", "on", "hold", "tap"]
        );
        assert_eq!(serde_json::json!(settings.stored()), *pinned);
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
