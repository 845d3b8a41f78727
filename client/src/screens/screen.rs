//! What all screens have in common.

use linefeud_client_logic::private::Keyboard;

use crate::draw::Canvas;
use crate::home::Settings;
use crate::input::Input;

/// What every screen may read.
pub(crate) struct Context {
    pub(crate) settings: Settings,
    /// Whether the terminal has shown that it reports releases.
    pub(crate) has_releases: bool,
}

impl Context {
    pub(crate) fn keyboard(&self) -> Keyboard<'_> {
        Keyboard {
            bindings: &self.settings.keys,
            handling: &self.settings.handling,
            has_releases: self.has_releases,
        }
    }
}

pub(crate) trait Screen {
    /// What the screen ends with, or asks of the loop that runs it.
    type Answer;

    fn handle(&mut self, input: &Input, context: &Context) -> Option<Self::Answer>;

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context);

    /// Whether a text field has the keyboard, so that the terminal must report text.
    fn is_typing(&self) -> bool {
        false
    }
}

/// The answer of a screen that asks for one thing.
pub(crate) enum Picked<T> {
    Chosen(T),
    Back,
}

impl<T> Picked<T> {
    pub(crate) fn chosen(self) -> Option<T> {
        match self {
            Self::Chosen(value) => Some(value),
            Self::Back => None,
        }
    }
}
