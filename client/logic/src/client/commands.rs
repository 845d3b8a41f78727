//! The parts of a room that are not the game: seats, orders, chat and standings.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use linefeud_protocol::{
    ChatLine, ClientMessage, Order, PlayerId, Rivals, Sentence, ServerId, Tables, Token, Welcome,
};

use super::Client;

const MAX_CHAT_LINES: usize = 200;

#[derive(Default)]
pub(super) struct Social {
    /// By server, so that none is offered to a server that did not give it.
    pub(super) identities: BTreeMap<ServerId, Token>,
    /// Each with when it was heard, unless it was said before this client came.
    pub(super) chat: VecDeque<(ChatLine, Option<Duration>)>,
    pub(super) tables: Tables,
    pub(super) rivals: Rivals,
}

impl Social {
    pub(super) fn hear(&mut self, line: ChatLine, when: Option<Duration>) {
        if self.chat.len() == MAX_CHAT_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back((line, when));
    }
}

impl Client {
    pub fn with_identities(mut self, identities: BTreeMap<ServerId, Token>) -> Self {
        self.social.identities = identities;
        self
    }

    /// Once the server has taken or given one.
    pub fn identity(&self) -> Option<(ServerId, Token)> {
        let Welcome { server, identity, .. } = self.welcome.as_ref()?;
        Some((*server, (*identity)?))
    }

    /// Swaps between playing and watching.
    pub fn want_seat(&mut self, wants: bool) {
        self.send(ClientMessage::WantSeat(wants && self.rules_mismatch.is_none()));
    }

    pub fn order(&mut self, order: Order) {
        self.send(ClientMessage::Order(order));
    }

    pub fn say(&mut self, text: &str) {
        self.send(ClientMessage::Say(Sentence::new(text)));
    }

    /// Oldest first, each with its age if it was said while this client was here.
    pub fn chat(&self) -> impl DoubleEndedIterator<Item = (&ChatLine, Option<Duration>)> {
        self.social.chat.iter().map(|(line, heard)| (line, heard.map(|heard| self.now - heard)))
    }

    /// Also without a seat.
    pub fn id(&self) -> Option<PlayerId> {
        self.welcome.as_ref().map(|welcome| welcome.you)
    }
}
