//! Everything that a spectator is shown of a round, live or replayed.

use linefeud_core::Tick;
use linefeud_protocol::{Commentary, PlayerId};

use super::BoardCard;

pub(crate) struct WatchedRound<'a> {
    pub(crate) cards: &'a [BoardCard<'a>],
    pub(crate) commentary: &'a Commentary,
    pub(crate) focus: &'a [PlayerId],
    pub(crate) tick: Tick,
    pub(crate) has_motion: bool,
}

impl WatchedRound<'_> {
    pub(super) fn card(&self, player: PlayerId) -> Option<&BoardCard<'_>> {
        self.cards.iter().find(|card| card.view.player == player)
    }
}
