//! Takes keys and handling from the `.ttc` file that TETR.IO exports.

use std::time::Duration;

use serde_json::Value;

use super::bindings::{Bindings, Control, MAX_KEYS_PER_CONTROL};
use super::codes::key_of;
use super::handling::{Handling, Switch, Timing};
use super::key::Key;
use super::time_unit::TimeUnit;

/// Each action's name in the file, its control, and its keys in the styles `guideline` and `wasd`.
const ACTIONS: [(&str, Control, [&str; 2]); 10] = [
    ("moveLeft", Control::Left, ["ArrowLeft Numpad4", "KeyA Numpad4"]),
    ("moveRight", Control::Right, ["ArrowRight Numpad6", "KeyD Numpad6"]),
    ("softDrop", Control::SoftDrop, ["ArrowDown Numpad2", "KeyW Numpad8"]),
    ("hardDrop", Control::HardDrop, ["Space Numpad8", "KeyS Numpad5"]),
    ("rotateCW", Control::TurnClockwise, ["ArrowUp KeyX Numpad5 Numpad9", "ArrowRight Numpad9"]),
    ("rotateCCW", Control::TurnAnticlockwise, ["KeyZ ControlLeft Numpad3 Numpad7", "ArrowLeft Numpad7"]),
    ("rotate180", Control::TurnHalf, ["KeyA", "ArrowUp Numpad2"]),
    ("hold", Control::Hold, ["KeyC ShiftLeft ShiftRight Numpad0", "ShiftLeft ShiftRight NumpadEnter"]),
    ("retry", Control::Restart, ["KeyR"; 2]),
    ("chat", Control::Chat, ["KeyT"; 2]),
];
const STYLES: [&str; 2] = ["guideline", "wasd"];
/// This soft-drop factor stands for an instant drop.
const INSTANT_SDF: f64 = 41.0;
/// At a factor of 1, a row takes this many frames.
const FRAMES_PER_ROW: f64 = 20.0;
const MAX_NAME_CHARS: usize = 24;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadTtc {
    #[error("it is not JSON (see line {0}); export it again from TETR.IO's settings")]
    NotJson(usize),
    #[error("it has no handling and no controls; export it again from TETR.IO's settings")]
    NotSettings,
    #[error("nothing in it can be used: {}", .0.join("; "))]
    Useless(Vec<String>),
}

/// The settings with those of a file in their place.
#[derive(Debug)]
pub struct Import {
    pub bindings: Bindings,
    pub handling: Handling,
    /// What was taken, a setting at a time.
    pub taken: Vec<String>,
    /// What could not be taken, or was given up for something that was.
    pub left: Vec<String>,
}

impl Import {
    pub const MAX_FILE_BYTES: usize = 256 * 1024;

    pub fn of_ttc(text: &str, bindings: Bindings, handling: Handling) -> Result<Self, BadTtc> {
        let file: Value = serde_json::from_str(text).map_err(|error| BadTtc::NotJson(error.line()))?;
        if !file["handling"].is_object() && !file["controls"].is_object() {
            return Err(BadTtc::NotSettings);
        }
        let mut import = Self { bindings, handling, taken: Vec::new(), left: Vec::new() };
        import.take_handling(&file["handling"]);
        import.take_keys(&file["controls"]);
        if import.taken.is_empty() { Err(BadTtc::Useless(import.left)) } else { Ok(import) }
    }

    fn take_handling(&mut self, handling: &Value) {
        let frames =
            |frames: f64| (frames >= 0.0).then(|| TimeUnit::Frames.time((1000.0 * frames).round() as u32));
        let soft_drop = |sdf: f64| frames(if sdf >= INSTANT_SDF { 0.0 } else { FRAMES_PER_ROW / sdf });
        let guards = [&self.handling, &Handling::default()].map(|each| each.time(Timing::DropGuard));
        let guard = |is_on: bool| {
            guards.into_iter().find(|guard| is_on && !guard.is_zero()).unwrap_or(Duration::ZERO)
        };
        for (name, timing) in ["das", "arr", "dcd", "sdf", "safelock"].into_iter().zip(Timing::ALL) {
            let value = &handling[name];
            let time = match timing {
                Timing::SoftDrop => number(value).and_then(soft_drop),
                Timing::DropGuard => flag(value).map(guard),
                _ => number(value).and_then(frames),
            };
            let shown = time.filter(|&time| time <= timing.max()).map(|time| {
                self.handling.set_time(timing, time);
                let [ms, frames] = TimeUnit::ALL.map(|unit| unit.write(time));
                format!("{frames} ({ms})")
            });
            self.report(timing.label(), value, shown);
        }
        for switch in [Switch::Cancel, Switch::Irs, Switch::Ihs] {
            let value = &handling[switch.name()];
            let choice = flag(value).map(|is_on| if is_on { "on" } else { "off" }).or(value.as_str());
            let is_chosen = choice.is_some_and(|choice| self.handling.choose(switch, choice));
            self.report(switch.label(), value, is_chosen.then(|| self.handling.choice(switch).to_owned()));
        }
    }

    /// `taken` is what has been made of `value`. An older file lacks some values, which is no problem.
    fn report(&mut self, label: &str, value: &Value, taken: Option<String>) {
        match taken {
            Some(taken) => self.taken.push(format!("{label}: {taken}")),
            None if value.is_null() => {}
            None => self.left.push(format!("{label}: {} is not a value that it can have", quoted(value))),
        }
    }

    fn take_keys(&mut self, controls: &Value) {
        let style = controls["style"].as_str().unwrap_or("custom");
        let preset = STYLES.iter().position(|known| known.eq_ignore_ascii_case(style));
        if preset.is_none() && !(style.eq_ignore_ascii_case("custom") && controls["custom"].is_object()) {
            return self.left.push("Keys: the file has no guideline, WASD or custom ones".to_owned());
        }
        let (mut given, mut kept) = (Vec::new(), Vec::new());
        for (name, control, presets) in ACTIONS {
            let names = match (preset, &controls["custom"][name]) {
                (Some(style), _) => presets[style].split(' ').map(Value::from).collect(),
                (None, Value::Array(names)) => names.clone(),
                (None, name) => vec![name.clone()],
            };
            let keys = self.usable_keys(control, &names, &given);
            if !keys.is_empty() {
                given.extend(keys.iter().map(|&key| (key, control)));
                self.bindings.set(control, keys);
                self.taken.push(format!("{}: {}", control.label(), self.bindings.labels(control)));
            } else if control == Control::TurnHalf && controls["custom"][name].is_array() {
                // Many play without it, and finesse must not count on it then.
                self.bindings.set(control, keys);
                self.taken.push(format!("{}: no key", control.label()));
            } else if control.moves_the_piece() {
                kept.push(control.label());
            }
        }
        if !kept.is_empty() {
            self.left.push(format!("{}: the file has no usable key, so yours stay", kept.join(", ")));
        }
        for (key, control) in given {
            self.take_from_others(key, control);
        }
        self.left.push("The keys for menus, targets and leaving, which differ here".to_owned());
    }

    /// TETR.IO writes an empty name, or none, for a key that was removed.
    fn usable_keys(&mut self, control: Control, names: &[Value], given: &[(Key, Control)]) -> Vec<Key> {
        let (mut keys, mut unusable) = (Vec::new(), Vec::new());
        for name in names.iter().filter(|name| !name.is_null() && *name != "") {
            let key = name
                .as_str()
                .and_then(|name| Some(key_of(name)).filter(|key| key.can_be_bound()).or(name.parse().ok()));
            match key.filter(|key| given.iter().all(|(other, _)| other != key)) {
                Some(key) if keys.contains(&key) => {}
                Some(key) if keys.len() < MAX_KEYS_PER_CONTROL => keys.push(key),
                _ if unusable.len() < MAX_KEYS_PER_CONTROL => unusable.push(quoted(name)),
                _ => {}
            }
        }
        if !unusable.is_empty() {
            self.left.push(format!("{}: {} cannot be bound to it", control.label(), unusable.join(", ")));
        }
        keys
    }

    fn take_from_others(&mut self, key: Key, owner: Control) {
        for other in self.bindings.controls(key).filter(|&other| other != owner).collect::<Vec<_>>() {
            self.bindings
                .set(other, self.bindings.of(other).iter().copied().filter(|&each| each != key).collect());
            let rest = if self.bindings.of(other).is_empty() { ", and has no key now" } else { "" };
            self.left.push(format!("{}: it gives up {}{rest}", other.label(), key.label()));
        }
    }
}

/// TETR.IO writes some numbers as text.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.parse().ok())
}

/// The start of a value, in characters that are safe to print.
fn quoted(value: &Value) -> String {
    let shown = |letter: char| if letter.is_ascii_graphic() || letter == ' ' { letter } else { '?' };
    value.to_string().chars().take(MAX_NAME_CHARS).map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn import(text: &str) -> Result<Import, BadTtc> {
        Import::of_ttc(text, Bindings::default(), Handling::default())
    }

    #[test]
    fn handling_is_taken_exactly_however_loosely_it_is_typed() {
        let text = r#"{"handling":{"arr":"0.3","das":5.5,"dcd":1,"sdf":6,"safelock":false,"cancel":"true","irs":"tap"}}"#;
        let import = import(text).unwrap();
        assert_eq!(
            Timing::ALL.map(|timing| import.handling.time(timing).as_micros()),
            [91_667, 5000, 16_667, 55_550, 0]
        );
        assert_eq!(Switch::ALL.map(|switch| import.handling.choice(switch)), ["ms", "on", "tap", "off"]);
        assert_eq!(import.taken[0], "DAS: 5.5 f (91.7 ms)");
        assert_eq!(import.bindings, Bindings::default());
    }

    #[test]
    fn a_value_that_cannot_be_used_is_named_and_changes_nothing() {
        let import =
            import(r#"{"handling":{"das":61,"arr":-1,"dcd":"NaN","sdf":41,"ihs":"\u009b2J"}}"#).unwrap();
        assert_eq!(import.taken, ["Soft drop: 0 f (0 ms)"]);
        assert_eq!(import.left[0], "DAS: 61 is not a value that it can have");
        assert_eq!(import.left[3], r#"IHS: "?2J" is not a value that it can have"#);
        assert_eq!(import.handling.shown(Timing::Arr), "33 ms");
    }

    #[test]
    fn custom_keys_replace_ours_and_no_key_has_two_actions() {
        let text = r#"{"controls":{"style":"custom","custom":{"moveLeft":["KEYS","","BUTTON_14"],"moveRight":"KEYP",
            "softDrop":["CONTROLLEFT"],"hardDrop":[null,"SPACE"],"rotateCW":["COMMA","KEYS"],"rotateCCW":["CTRL","Z"],
            "rotate180":[],"hold":["NUMPADSUBTRACT"]}}}"#;
        let Import { bindings, left, .. } = import(text).unwrap();
        let labels: Vec<_> = Control::ALL[..9].iter().map(|&control| bindings.labels(control)).collect();
        assert_eq!(labels, ["S", "P", "Ctrl", "Space", ",", "Z", "", "Keypadminus", "Home"]);
        assert!(Control::ALL.into_iter().all(|control| bindings.clash(control).is_none()));
        for line in
            [r#"Move left: "BUTTON_14" cannot be bound to it"#, "Pause: it gives up P, and has no key now"]
        {
            assert!(left.iter().any(|each| each == line), "{left:?}");
        }
    }

    #[test]
    fn each_style_has_all_its_keys() {
        for (style, hold) in
            [("guideline", "C Shift Rightshift Keypad0"), ("wasd", "Shift Rightshift Keypadenter")]
        {
            let import =
                import(&format!(r#"{{"controls":{{"style":"{style}","custom":{{"hold":[]}}}}}}"#)).unwrap();
            assert_eq!(
                (import.taken.len(), import.bindings.labels(Control::Hold).as_str()),
                (ACTIONS.len(), hold)
            );
            assert!(!import.left.concat().contains("cannot"));
        }
    }

    #[test]
    fn any_other_file_is_refused() {
        assert_eq!(import("\n[handling]").unwrap_err(), BadTtc::NotJson(2));
        assert_eq!(import(&"[".repeat(100_000)).unwrap_err(), BadTtc::NotJson(1));
        assert_eq!(
            ["[]", "null", r#"{"handling":3}"#].map(|text| import(text).err()),
            [const { Some(BadTtc::NotSettings) }; 3]
        );
        assert!(matches!(import(r#"{"handling":{},"controls":{"style":"vim"}}"#), Err(BadTtc::Useless(_))));
    }
}
