//! A browser's keys. They go by their position, so they stay put on any layout.

mod buttons;
mod events;
mod settings;
mod stored;
mod view;

pub(crate) use buttons::button;
pub(crate) use events::{KeyEvent, KeyReader};
pub(crate) use linefeud_client_logic::private::codes::key_of;
pub(crate) use settings::KeySettings;
pub(crate) use stored::StoredKeys;
pub(crate) use view::{ControlRow, KeysView};
