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
