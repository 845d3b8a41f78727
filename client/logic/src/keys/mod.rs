//! Turns keys into actions on a board.

mod bindings;
pub mod codes;
mod controller;
mod finesse;
mod handling;
mod hints;
mod key;
mod time_unit;
mod ttc;

pub use bindings::{Bindings, Control, MAX_KEYS_PER_CONTROL, Preset};
pub use controller::{Button, Controller, Keyboard, Playfield};
pub use finesse::{Fault, Presses};
pub use handling::{Handling, Switch, Timing};
pub use hints::Hints;
pub use key::{Key, KeyPhase, Keystroke};
pub use time_unit::TimeUnit;
pub use ttc::{BadTtc, Import};
