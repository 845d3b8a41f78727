//! The player's keys and timings, as the Keys sheet and the help list them.

use linefeud_client_logic::private::codes::label;
use linefeud_client_logic::private::{Control, MAX_KEYS_PER_CONTROL, Switch, Timing};
use serde::Serialize;
use tsify::Tsify;

use super::settings::KeySettings;
use super::stored::{TIMINGS, exact_text, stored_name};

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

impl ControlRow {
    pub(crate) fn all(settings: &KeySettings) -> Vec<Self> {
        let control_row = |control| {
            let codes = settings.stored().codes(control);
            Self {
                name: stored_name(control),
                label: control.label(),
                has_room: codes.len() < MAX_KEYS_PER_CONTROL,
                keys: codes.into_iter().map(|code| (code.clone(), label(&code))).collect(),
            }
        };
        Control::ALL.into_iter().map(control_row).collect()
    }
}

impl KeysView {
    pub(crate) fn of(settings: &KeySettings) -> Self {
        let handling = settings.keyboard().handling;
        let timings = Timing::ALL.into_iter().zip(TIMINGS).map(|(timing, name)| {
            let (value, exact) = (handling.shown(timing), exact_text(handling.time(timing)));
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
            let (name, value) = (switch.name(), handling.choice(switch).to_owned());
            HandlingRow {
                name,
                label: switch.label(),
                about: switch.about(),
                exact: value.clone(),
                value,
                choices: switch.choices().into(),
            }
        });
        Self { controls: ControlRow::all(settings), handling: timings.chain(switches).collect() }
    }
}
