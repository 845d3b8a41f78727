//! Everything that is shown of one board.

use std::borrow::Cow;

use linefeud_core::{Cell, Ending, Rules, Tick};
use linefeud_protocol::{BoardView, Presence, Share, Team};

use super::theme::Tone;

/// A stack this high, with its incoming garbage, is in danger.
const DANGER_HEIGHT: usize = 16;

pub(crate) struct BoardCard<'a> {
    pub(crate) view: Cow<'a, BoardView>,
    pub(crate) name: &'a str,
    pub(crate) tick: Tick,
    pub(crate) wins: Option<u32>,
    pub(crate) team: Option<Team>,
    pub(crate) share: Share,
    /// Whether this board is in the viewer's team.
    pub(crate) is_ally: bool,
    /// Whether the viewer aims at this board.
    pub(crate) is_target: bool,
    /// Whether this board aims at the viewer.
    pub(crate) is_attacker: bool,
    pub(crate) knocked_out_by: Option<&'a str>,
    pub(crate) presence: Presence,
    pub(crate) place: Option<u8>,
    pub(crate) has_won: bool,
    pub(crate) is_mine: bool,
    /// Whether the cells are hidden, as they are in a pause so that nobody can plan ahead.
    pub(crate) is_hidden: bool,
    /// The seconds until play starts.
    pub(crate) countdown: Option<u32>,
    /// The rules of a solo game, whose board also shows its score and goal.
    pub(crate) solo: Option<Rules>,
    pub(crate) has_motion: bool,
}

impl<'a> BoardCard<'a> {
    pub(crate) fn new(view: Cow<'a, BoardView>, name: &'a str, tick: Tick) -> Self {
        Self {
            view,
            name,
            tick,
            wins: None,
            team: None,
            share: Share::FULL,
            is_ally: false,
            is_target: false,
            is_attacker: false,
            knocked_out_by: None,
            presence: Presence::Here,
            place: None,
            has_won: false,
            is_mine: false,
            is_hidden: false,
            countdown: None,
            solo: None,
            has_motion: false,
        }
    }

    pub(super) fn is_out(&self) -> bool {
        !self.has_won && self.view.end.is_some_and(|end| end.how != Ending::ReachedGoal)
    }

    /// The time for which this board has been played.
    pub(super) fn played(&self) -> Tick {
        self.view.end.map_or(self.tick, |end| end.tick)
    }

    pub(super) fn incoming(&self) -> u32 {
        self.view.garbage_due.saturating_add(self.view.garbage_waiting)
    }

    pub(super) fn is_in_danger(&self) -> bool {
        self.view.end.is_none()
            && !self.has_won
            && self.view.rows.iter().len() + self.incoming() as usize >= DANGER_HEIGHT
    }

    pub(super) fn garbage_rows(&self) -> usize {
        self.view.rows.iter().filter(|row| row.contains(&Cell::Garbage)).count()
    }

    pub(super) fn frame_tone(&self) -> Tone {
        if self.has_won {
            Tone::Good
        } else if self.is_target {
            Tone::Warning
        } else if self.is_in_danger() && !self.is_hidden {
            Tone::Bad
        } else {
            Tone::Frame
        }
    }
}
