//! Who this client is in its room, and what a new connection must ask for to be that again.

use std::collections::BTreeMap;

use linefeud_protocol::{Join, PlayerId, Role, ServerId, Token, Welcome};

pub(super) struct Membership {
    request: Join,
    welcome: Option<Welcome>,
    /// Identities are kept by server, so that none is offered to a server that did not give it.
    identities: BTreeMap<ServerId, Token>,
    /// Whether the player wants to be ready as soon as there is a seat.
    wants_ready: bool,
}

impl Membership {
    pub(super) fn new(request: Join) -> Self {
        Self { request, welcome: None, identities: BTreeMap::new(), wants_ready: false }
    }

    pub(super) fn set_identities(&mut self, identities: BTreeMap<ServerId, Token>) {
        self.identities = identities;
    }

    pub(super) fn hear(&mut self, welcome: Welcome) {
        self.identities.extend(welcome.identity.map(|identity| (welcome.server, identity)));
        // A new connection must ask for what this one has now.
        self.request.seat = welcome.seat;
        if self.request.role != Role::Bot {
            self.request.role = if welcome.wants_seat { Role::Player } else { Role::Spectator };
        }
        self.welcome = Some(welcome);
    }

    /// Notes whether the room is unlisted, in case this client has to make it again.
    pub(super) fn set_unlisted(&mut self, unlisted: bool) {
        self.request.unlisted = unlisted;
    }

    pub(super) fn set_ready_once_seated(&mut self, ready: bool) {
        self.wants_ready = ready;
    }

    /// Whether a wish to be ready has now found its seat. Each wish is given once.
    pub(super) fn poll_ready(&mut self) -> bool {
        self.seated_id().is_some() && std::mem::take(&mut self.wants_ready)
    }

    pub(super) fn request(&self) -> &Join {
        &self.request
    }

    pub(super) fn id(&self) -> Option<PlayerId> {
        self.welcome.as_ref().map(|welcome| welcome.you)
    }

    pub(super) fn seated_id(&self) -> Option<PlayerId> {
        self.welcome.as_ref().filter(|welcome| welcome.seat.is_some()).map(|welcome| welcome.you)
    }

    pub(super) fn wants_seat(&self) -> bool {
        self.welcome.as_ref().is_some_and(|welcome| welcome.wants_seat)
    }

    /// The identity that the server has accepted or issued.
    pub(super) fn identity(&self) -> Option<(ServerId, Token)> {
        let Welcome { server, identity, .. } = self.welcome.as_ref()?;
        Some((*server, (*identity)?))
    }

    pub(super) fn identity_for(&self, server: ServerId) -> Option<Token> {
        self.identities.get(&server).copied()
    }
}
