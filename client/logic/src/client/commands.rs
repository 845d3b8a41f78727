//! What a player can ask of the room.

use std::time::Duration;

use linefeud_core::Action;
use linefeud_protocol::{Aim, ClientMessage, Focus, Order, PlayerId, Sentence};

use super::Client;
use super::download::Download;

impl Client {
    /// Plays actions on the piece in play. Returns whether any of them did something.
    pub fn act(&mut self, actions: &[Action], now: Duration) -> bool {
        self.advance(now);
        let can_act = self.can_act();
        let Some(sent) = self.stage.round_mut().filter(|_| can_act).and_then(|round| round.act(actions))
        else {
            return false;
        };
        self.send(ClientMessage::Actions(sent));
        true
    }

    /// Without a seat, the wish is kept until there is one.
    pub fn set_ready(&mut self, ready: bool) {
        if self.link.is_open() && self.me().is_some() {
            self.send(ClientMessage::Ready(ready));
        } else {
            self.membership.set_ready_once_seated(ready);
        }
    }

    pub fn aim(&mut self, aim: Aim) {
        self.send(ClientMessage::Aim(aim));
    }

    /// Names the boards that this viewer looks at. An empty list leaves the choice to the director.
    pub fn focus(&mut self, players: &[PlayerId]) {
        let focus: Focus = players.iter().copied().collect();
        if self.stage.round_mut().is_some_and(|round| round.change_focus(&focus)) {
            self.send(ClientMessage::Focus(focus));
        }
    }

    /// True asks for a pause. False takes that back, or ends the pause.
    pub fn want_pause(&mut self, wants: bool) {
        self.send(ClientMessage::WantPause(wants));
    }

    /// Swaps between playing and watching.
    pub fn want_seat(&mut self, wants: bool) {
        self.send(ClientMessage::WantSeat(wants && self.link.rules_mismatch().is_none()));
    }

    /// Asks for the replay of the room's last round, which [`Self::poll_replay`] then gives.
    pub fn want_replay(&mut self) {
        self.request_replay(ClientMessage::WantReplay(()));
    }

    pub(crate) fn request_replay(&mut self, request: ClientMessage) {
        (self.download, self.replay_request) = (Download::UnderWay(Vec::new()), request.clone());
        self.send(request);
    }

    pub fn order(&mut self, order: Order) {
        self.send(ClientMessage::Order(order));
    }

    pub fn say(&mut self, text: &str) {
        self.send(ClientMessage::Say(Sentence::new(text)));
    }

    /// Gives up the seat; the server answers with a goodbye.
    pub fn leave(&mut self) {
        self.send(ClientMessage::Leave(()));
    }
}
