//! The replay of a room's last round, which is saved or watched without leaving the room.

use linefeud_protocol::ClientMessage;
use linefeud_protocol::private::MatchId;

use super::tournament::steps::{self, Call};
use crate::client::{Client, ClientExt, NoReplay};
use crate::keys::{Hints, Key, KeyPhase, Keystroke};

/// It opens the replay, unless it is bound to a control that a room has.
const WATCH_KEY: Key = Key::Char('o');

/// One download serves both wishes, so that a quick second key does not undo the first.
#[derive(Default)]
pub struct LastReplay {
    wishes: ReplayWishes,
    was_warned: bool,
    call: Option<Call>,
}

#[derive(Clone, Copy, Default)]
pub struct ReplayWishes {
    pub to_save: bool,
    pub to_watch: bool,
}

impl LastReplay {
    pub fn ask_to_save(&mut self, client: &mut Client) {
        self.wishes.to_save = true;
        client.want_replay();
    }

    pub fn ask_to_watch(&mut self, client: &mut Client) {
        self.wishes.to_watch = true;
        client.want_replay();
    }

    /// Asks for one of a match's replays in its place.
    pub(super) fn ask_for_match(&mut self, id: MatchId, round: u8, client: &mut Client) {
        self.wishes = ReplayWishes { to_save: false, to_watch: true };
        client.request_replay(ClientMessage::WantMatchReplay((id, round)));
    }

    /// The file or why there is none, and what is still wanted with it. Each answer is given once.
    pub fn poll(&mut self, client: &mut Client) -> Option<(Result<Vec<u8>, NoReplay>, ReplayWishes)> {
        let file = client.poll_replay_file()?;
        let mut wishes = std::mem::take(&mut self.wishes);
        // It has come too late, and would cover a board that needs its player.
        wishes.to_watch &= !client.is_in_play();
        Some((file, wishes))
    }

    /// Whether the room has just warned the player that others are waiting, or called them to a match. A replay must then give way to the
    /// lobby, or watching it would cost them their seat or the match.
    pub fn poll_warning(&mut self, client: &Client) -> bool {
        let is_warned = client.my_seat().is_some_and(|seat| seat.is_warned);
        let call = steps::call(client).map(|(call, _)| call);
        let is_newly_called = std::mem::replace(&mut self.call, call) != call && call.is_some();
        !std::mem::replace(&mut self.was_warned, is_warned) && is_warned || is_newly_called
    }
}

/// Whether a keystroke that has no control asks to watch the replay.
pub fn is_watch_key(stroke: Keystroke) -> bool {
    stroke.phase == KeyPhase::Press && stroke.menu_key() == WATCH_KEY
}

/// An addition to a line, as [`Hints::then`] gives. It is empty if a control has taken the key.
pub fn watch_hint(hints: Hints<'_>, effect: &str) -> String {
    hints.then_fixed(WATCH_KEY, effect).unwrap_or_default()
}
