//! How the player came to be in a room.

use super::hosting::HostPanel;
use crate::solo::SoloGame;

pub(crate) enum JoinedAs {
    Guest,
    Host(Box<HostPanel>),
    Solo(SoloGame),
}

impl JoinedAs {
    pub(super) fn solo(&self) -> Option<SoloGame> {
        if let Self::Solo(mode) = *self { Some(mode) } else { None }
    }

    pub(super) fn is_solo(&self) -> bool {
        self.solo().is_some()
    }

    pub(super) fn hosting(&self) -> Option<&HostPanel> {
        if let Self::Host(hosting) = self { Some(hosting) } else { None }
    }
}
