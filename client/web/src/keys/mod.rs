//! A browser's keys. They go by their position, so they stay put on any layout.

mod codes;
mod events;
mod settings;

pub(crate) use codes::key_of;
pub(crate) use events::{KeyEvent, KeyReader};
pub(crate) use settings::{KeySettings, KeysView, StoredKeys, button};
