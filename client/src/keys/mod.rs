//! From keys to actions.

mod bindings;
mod controller;
mod key;

pub(crate) use bindings::{Bindings, Control, MAX_KEYS_PER_CONTROL, Preset};
pub(crate) use controller::{Controller, Playfield};
pub(crate) use key::{Key, Motion, Stroke};
