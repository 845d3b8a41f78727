//! What the decoder of each platform makes of its input.

use std::time::Instant;

use linefeud_client_logic::private::{Key, KeyPhase, Keystroke};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::terminal) enum Event {
    Key(KeyEvent),
    Paste(String),
    FocusLost,
    #[cfg_attr(all(unix, not(test)), expect(dead_code, reason = "Unix tells of this with a signal"))]
    Resized,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::terminal) struct KeyEvent {
    pub(in crate::terminal) stroke: Keystroke,
    pub(super) has_ctrl: bool,
}

impl KeyEvent {
    /// The key that was pressed with Ctrl. Only a key that ASCII lacks goes by its place, so that Ctrl-W
    /// on a French keyboard is not Ctrl-Z.
    pub(in crate::terminal) fn command(self) -> Option<char> {
        let ascii = |key| if let Key::Char(key @ ' '..='~') = key { Some(key) } else { None };
        let Keystroke { key, place, phase, .. } = self.stroke;
        ascii(key).or_else(|| ascii(place?)).filter(|_| self.has_ctrl && phase == KeyPhase::Press)
    }
}

pub(super) trait Decoder: Default {
    /// What one read gives.
    type Batch;
    /// Whether the platform makes up a release for each press where the terminal reports none.
    const FAKES_RELEASES: bool;

    fn decode(&mut self, batch: Self::Batch, now: Instant) -> Vec<Event>;

    /// When to stop waiting for the rest of something that has begun.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Stops waiting, and gives what the beginning means by itself.
    fn give_up(&mut self) -> Option<Event> {
        None
    }
}
