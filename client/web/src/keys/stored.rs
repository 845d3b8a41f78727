//! The form in which a browser keeps the player's keys and timings.

use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_client_logic::private::codes::code_of;
use linefeud_client_logic::private::{Bindings, Control, TimeUnit};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Each timing's stored name, in the order of `Timing::ALL`.
pub(super) const TIMINGS: [&str; 5] = ["das", "arr", "dcd", "softDrop", "dropGuard"];

/// Only what differs from the defaults is stored. The names in it are released, so they never change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default)]
#[tsify(hashmap_as_object)]
pub(crate) struct StoredKeys {
    /// The codes of each control's keys.
    pub(super) keys: BTreeMap<String, Vec<String>>,
    /// Each timing in whole milliseconds.
    pub(super) timings: BTreeMap<String, u16>,
    /// Each switch's choice, and each timing that is no whole number of milliseconds, as text.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) handling: BTreeMap<String, String>,
}

impl StoredKeys {
    /// A control that the player has not changed has its default keys, less those that they gave to another.
    pub(super) fn codes(&self, control: Control) -> Vec<String> {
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

pub(super) fn exact_text(time: Duration) -> String {
    let micros = TimeUnit::Milliseconds.thousandths(time);
    format!("{}.{:03} ms", micros / 1000, micros % 1000)
}

/// The name by which the page knows a control.
pub(super) fn stored_name(control: Control) -> &'static str {
    if control == Control::SoftDrop { "step_down" } else { control.name() }
}

pub(super) fn control_named(name: &str) -> Option<Control> {
    Control::ALL.into_iter().find(|&control| stored_name(control) == name)
}
