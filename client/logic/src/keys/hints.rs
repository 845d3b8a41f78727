//! Names a key in a sentence, for those who have one to press.

use super::bindings::{Bindings, Control};
use super::key::Key;

/// The keys that hints may name. A screen that nobody types at has none.
#[derive(Clone, Copy)]
pub struct Hints<'a>(pub Option<&'a Bindings>);

impl Hints<'_> {
    pub fn key(self, control: Control) -> Option<String> {
        self.0?.of(control).first().map(|key| key.label())
    }

    /// An addition to a line, such as " · P resumes". It is empty if the control has no key.
    pub fn then(self, control: Control, effect: &str) -> String {
        self.key(control).map_or_else(String::new, |key| format!(" · {key} {effect}"))
    }

    /// The same for a key that cannot be changed. `None` if a control of the room has taken it.
    pub(crate) fn then_fixed(self, key: Key, effect: &str) -> Option<String> {
        self.0?.controls(key).all(Control::is_for_practice).then(|| format!(" · {} {effect}", key.label()))
    }
}
