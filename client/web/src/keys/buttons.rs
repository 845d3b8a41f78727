//! The buttons of a touch screen or a gamepad. The page names their controls, so they need no bindings.

use linefeud_client_logic::private::{Button, Key};

use super::stored::control_named;

/// `id` tells this button from the others that can be held with it.
pub(crate) fn button(id: &str, control: &str, is_down: bool) -> Option<Button> {
    Some(Button { key: Key::other(id), control: control_named(control)?, is_down })
}
