//! How the player came to be in a room.

use super::hosting::Hosting;
use crate::mode::Mode;

pub(crate) enum JoinedAs {
    Guest,
    Host(Hosting),
    Solo(Mode),
}

impl JoinedAs {
    pub(super) fn solo(&self) -> Option<Mode> {
        if let Self::Solo(mode) = *self { Some(mode) } else { None }
    }

    pub(super) fn is_solo(&self) -> bool {
        self.solo().is_some()
    }

    pub(super) fn hosting(&self) -> Option<&Hosting> {
        if let Self::Host(hosting) = self { Some(hosting) } else { None }
    }
}
