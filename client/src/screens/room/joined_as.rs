//! How the player came to be in a room.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::ClientExt;
use ratatui_core::text::Line;

use super::hosting::{HostPanel, Invite};
use crate::draw::Canvas;
use crate::solo::SoloGame;

pub(crate) enum JoinedAs {
    /// The invite leads the way that this guest came.
    Guest(Option<Invite>),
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

    /// How others join. Besides the host a spectator is shown that, as their screen is often one that all can see.
    pub(super) fn invite(&self, canvas: &Canvas<'_>, client: &Client, columns: u16) -> Vec<Line<'static>> {
        match self {
            Self::Host(hosting) => hosting.lines(canvas, columns),
            Self::Guest(Some(invite)) if !client.wants_seat() => invite.lines(canvas, columns),
            Self::Guest(_) | Self::Solo(_) => Vec::new(),
        }
    }
}
