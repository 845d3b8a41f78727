//! What a round needs to know of each player's seat.

use linefeud_protocol::{Aim, Name, PlayerId, Share, Team};

use crate::player::{Holder, Side};

pub(crate) struct Participant {
    pub(crate) player: PlayerId,
    pub(crate) name: Name,
    pub(crate) holder: Holder,
    /// Whether the player's client stamps its actions. If not, their core runs at the room's tick.
    pub(crate) clocked: bool,
    pub(crate) team: Option<Team>,
    pub(crate) share: Share,
    pub(crate) set_wins: u8,
    pub(crate) aim: Aim,
}

impl Participant {
    pub(crate) fn side(&self) -> Side {
        self.team.map_or(Side::Alone(self.player), Side::Team)
    }
}
