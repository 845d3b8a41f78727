//! What one viewer can see of the room at one moment, from which their next frame is made.

use std::time::Duration;

use linefeud_core::Rules;
use linefeud_protocol::Stage;

use crate::room::views::{ViewFilter, Views};

pub(crate) struct Sight<'a> {
    pub(crate) feed: Feed,
    /// The number of the broadcast that the views are of.
    pub(crate) broadcast: u32,
    pub(crate) views: &'a Views,
    pub(crate) filter: ViewFilter,
    pub(crate) stage: Stage,
    /// The round's rules, for a viewer who plays in it and can decode them.
    pub(crate) rules: Option<Rules>,
    /// When the viewer is owed a snapshot of their own core.
    pub(crate) snapshot_due: Option<Duration>,
    pub(crate) priority: Priority,
    pub(crate) now: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feed {
    Live,
    Delayed,
    /// A room without spectators shows nothing until the viewer has a seat.
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Priority {
    Player,
    Spectator,
    /// One of a large audience, who gets fewer frames and needs no alarm, as their turn comes anyway.
    Crowd,
}
