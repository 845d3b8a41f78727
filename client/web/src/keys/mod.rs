//! A browser's keys. They go by their position, so they stay put on any layout.

mod events;
mod settings;

pub(crate) use events::{KeyEvent, KeyReader};
pub(crate) use linefeud_client_logic::private::codes::key_of;
pub(crate) use settings::{KeySettings, KeysView, StoredKeys, button};
