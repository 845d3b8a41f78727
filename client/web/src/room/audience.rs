//! Who is in front of a page, which decides what it tells them.

use linefeud_client_logic::private::{Bindings, Hints};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Audience {
    /// Someone with a keyboard.
    Typing,
    /// Someone with only a touch screen.
    Touching,
    /// A stream, which has no lobby and no chat.
    Overlay,
    /// A screen for a whole room, which shows a result together with the lobby.
    Wall,
}

impl Audience {
    pub(super) fn hints(self, bindings: &Bindings) -> Hints<'_> {
        Hints((self == Self::Typing).then_some(bindings))
    }

    pub(super) fn can_play(self) -> bool {
        matches!(self, Self::Typing | Self::Touching)
    }
}
