//! Turns keys into actions on a board.

mod bindings;
mod controller;
mod handling;
mod hints;
mod key;

pub use bindings::{Bindings, Control, MAX_KEYS_PER_CONTROL, Preset};
pub use controller::{Button, Controller, Keyboard, Playfield};
pub use handling::{Handling, Timing};
pub use hints::Hints;
pub use key::{Key, KeyPhase, Keystroke};
