//! What a screen is told of the keyboard and the window.

use linefeud_client_logic::private::Keystroke;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Key(Keystroke),
    Paste(String),
    /// Releases may have been missed, so no key counts as held any more.
    KeysLost,
    Resized,
    /// The window has become too small for any screen.
    Shrunk,
}

/// What a screen uses the keyboard for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeyUse {
    Menu,
    /// A text field has it, so the terminal must report text.
    Typing,
    /// A piece is played, or was a moment ago. Ctrl may be one of the game's keys.
    Board,
}
