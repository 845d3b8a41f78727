//! What a server and its operator do to a room.

use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::{Goodbye, Name, PlayerId, Stage, Token};
use tokio::sync::Semaphore;

use super::{LinkId, Room};
use crate::door::Ban;
use crate::fingerprint::Fingerprint;
use crate::options::PermanentRoom;

/// A player or a spectator.
#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) player: PlayerId,
    pub(crate) name: Name,
    pub(crate) link: Option<LinkId>,
    pub(crate) identity: Option<Fingerprint>,
    pub(crate) is_seated: bool,
    pub(crate) is_operator: bool,
}

impl Room {
    /// Fits a new room into its server.
    pub(crate) fn furnish(
        &mut self,
        permanent: Option<&PermanentRoom>,
        bot_seats: Arc<Semaphore>,
        is_closing: bool,
    ) {
        if let Some(PermanentRoom { options, password, min_players, bots, .. }) = permanent.cloned() {
            (self.options, self.password, self.setup.min_players, self.is_permanent) =
                (options, password, min_players, true);
            // Before the server's limit on bots applies.
            bots.into_iter().for_each(|level| _ = self.add_house_bot(level, Duration::ZERO));
        }
        (self.bot_seats, self.is_closing) = (bot_seats, is_closing);
    }

    /// Whether this token opens a seat, and has not been shown so often that it is a flood of its own.
    pub(crate) fn honours(&mut self, token: Token, time: Duration) -> bool {
        self.seats.iter_mut().any(|seat| seat.opens_with(token) && seat.passes.spend(1, time))
    }

    pub(crate) fn circle(&self) -> Fingerprint {
        Fingerprint::of_circle(self.server, &self.name, self.password.as_ref())
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = Member> {
        let connected = self.viewers.iter().map(|(&link, viewer)| Member {
            player: viewer.id,
            name: viewer.name.clone(),
            link: Some(link),
            identity: viewer.identity.map(Fingerprint::of_identity),
            is_seated: viewer.seat.is_some(),
            is_operator: viewer.is_operator,
        });
        connected.chain(self.seats.iter().filter(|seat| seat.link.is_none()).map(|seat| Member {
            player: seat.player,
            name: seat.name.clone(),
            link: None,
            identity: seat.identity.map(Fingerprint::of_identity),
            is_seated: true,
            is_operator: false,
        }))
    }

    pub(crate) fn remove(&mut self, player: PlayerId, goodbye: &Goodbye, time: Duration) {
        let now = self.wake(time);
        if let Ok(name) = self.expel(player, goodbye.reason.as_str(), now) {
            self.announce(&format!("The operator removed {name}."));
        }
        self.update(now);
    }

    pub(crate) fn take_server_bans(&mut self) -> Vec<Ban> {
        std::mem::take(&mut self.server_bans)
    }

    pub(crate) fn stop_dealing(&mut self, notice: &str, time: Duration) {
        self.is_closing = true;
        self.notify_all(notice, time);
    }

    /// Whether someone is here to see a round or its result.
    pub(crate) fn is_busy(&self) -> bool {
        self.stage() != Stage::Lobby && !self.viewers.is_empty()
    }
}
