//! What a room asks of the page, which alone can do it.

use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum RoomEvent {
    /// A countdown has begun for the player's board. Any sheet is closed, and a replay must be too.
    Countdown,
    /// The player's board is moving, and needs the keyboard even from a field.
    Play,
    /// The player is about to be benched for keeping the others waiting, so a replay must be closed.
    Warned,
    /// The player has been called to a match, or is running out of time for it. Ready must be at hand.
    Called,
    FocusChat,
    FocusName,
    Replay {
        #[tsify(type = "number[]")]
        file: Vec<u8>,
        to_save: bool,
        to_watch: bool,
    },
}
