//! What all screens have in common.

use std::time::Duration;

use linefeud_client_logic::private::Keyboard;

use crate::draw::Canvas;
use crate::home::Settings;
use crate::input::{Input, KeyUse};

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

    fn key_use(&self) -> KeyUse {
        KeyUse::Menu
    }

    /// Lets time pass for a screen that has a board. It is called before each input and each frame.
    fn update(&mut self, _context: &Context, _now: Duration) {}

    /// Hands the screen an input that came at `now`.
    fn handle_at(&mut self, input: &Input, context: &Context, now: Duration) -> Option<Self::Answer> {
        self.update(context, now);
        self.handle(input, context)
    }

    /// The time at which the screen next changes by itself.
    fn deadline(&self) -> Option<Duration> {
        None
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
