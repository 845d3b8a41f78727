//! One description for everyone in a room, whether they have a seat, a connection or both.

use linefeud_protocol::{Name, PlayerId};

use super::seat::Seat;
use super::viewer::Viewer;
use crate::fingerprint::Fingerprint;
use crate::room::link_id::LinkId;

/// A player or a spectator, as the operator sees them.
#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) player: PlayerId,
    pub(crate) name: Name,
    pub(crate) link: Option<LinkId>,
    pub(crate) identity: Option<Fingerprint>,
    pub(crate) is_seated: bool,
    pub(crate) is_operator: bool,
}

impl Member {
    pub(super) fn of_viewer(link: LinkId, viewer: &Viewer) -> Self {
        Self {
            player: viewer.id,
            name: viewer.name.clone(),
            link: Some(link),
            identity: viewer.fingerprint,
            is_seated: viewer.seat().is_some(),
            is_operator: viewer.is_operator,
        }
    }

    /// The holder of a seat that has no link: a seated bot, or a player who is away.
    pub(super) fn of_seat(seat: &Seat) -> Self {
        Self {
            player: seat.player,
            name: seat.name.clone(),
            link: None,
            identity: seat.holder.identity(),
            is_seated: true,
            is_operator: false,
        }
    }
}
