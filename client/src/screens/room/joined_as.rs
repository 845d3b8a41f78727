//! How the player came to be in a room.

use super::hosting::HostPanel;
use crate::mode::Mode;

pub(crate) enum JoinedAs {
    Guest,
    Host(Box<HostPanel>),
    Solo(Mode),
}

impl JoinedAs {
    pub(super) fn solo(&self) -> Option<Mode> {
        if let Self::Solo(mode) = *self { Some(mode) } else { None }
    }

    pub(super) fn is_solo(&self) -> bool {
        self.solo().is_some()
    }

    pub(super) fn hosting(&self) -> Option<&HostPanel> {
        if let Self::Host(hosting) = self { Some(hosting) } else { None }
    }
}
