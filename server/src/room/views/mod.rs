//! The newest public views of a room, each encoded once for all its viewers.

mod delayed;
mod filter;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Flow, Focus, Message, PauseCause, PlayerId, ServerMessage, Stage};

pub(super) use self::delayed::DelayedViews;
use self::filter::Subject;
pub(super) use self::filter::ViewFilter;

/// How often a big round posts the views that concern all its boards.
pub(super) const OVERVIEW_INTERVAL: Duration = Tick(12).time();

/// Counts a room's changes. A viewer needs whatever has changed since the last revision that they were sent.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision(u64);

/// Where a view is posted. Those before `Tactics` are about the room, and the rest about play. Boards are counted in the order of the round.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Roster,
    Options,
    OlderClients,
    Tournament,
    Schedule,
    Tactics,
    Commentary,
    Glimpses,
    Board(usize),
    Thumbnail(usize),
}

impl Slot {
    fn index(self) -> usize {
        match self {
            Self::Roster => 0,
            Self::Options => 1,
            Self::OlderClients => 2,
            Self::Tournament => 3,
            Self::Schedule => 4,
            Self::Tactics => 5,
            Self::Commentary => 6,
            Self::Glimpses => 7,
            Self::Board(board) => 8 + 2 * board,
            Self::Thumbnail(board) => 9 + 2 * board,
        }
    }
}

/// A clone shares the views' bytes.
#[derive(Clone, Default)]
pub(crate) struct Views {
    revision: Revision,
    slots: Vec<Option<View>>,
    /// No slot before the boards' has changed since this revision, so a viewer who has seen it need not look there.
    general_revision: Revision,
    /// The boards that the posted commentary suggests.
    suggested_focus: Focus,
    /// The stage without its running times, and when that last changed.
    stage: Option<(Stage, Revision)>,
    /// The encoded `Round` that the views belong to, and its `Outcome` with the `Tallies`. They must arrive, so
    /// they go by mail.
    pub(super) introduction: Option<Arc<[u8]>>,
    pub(super) outcome: Option<Arc<[u8]>>,
    /// The replay of the last round that has ended, unless that was too long to record.
    pub(super) replay: Option<Arc<ReplayFile>>,
}

#[derive(Clone)]
struct View {
    subject: Subject,
    bytes: Arc<[u8]>,
    revision: Revision,
}

impl Views {
    pub(super) fn post(&mut self, slot: Slot, message: ServerMessage) {
        self.post_with(slot, message, None);
    }

    /// Posts a view with a message that belongs to it, so that a viewer gets both or neither.
    pub(super) fn post_with(
        &mut self,
        slot: Slot,
        message: ServerMessage,
        supplement: Option<ServerMessage>,
    ) {
        if self.slots.len() <= slot.index() {
            self.slots.resize(slot.index() + 1, None);
        }
        let (view, mut bytes) = (&self.slots[slot.index()], message.to_packet());
        supplement.iter().for_each(|supplement| supplement.write(&mut bytes));
        if view.as_ref().is_some_and(|view| *view.bytes == bytes) {
            return;
        }
        let subject = match message {
            ServerMessage::Board(board) => Subject::Board(board.player),
            ServerMessage::Thumbnail(board) => Subject::Thumbnail(board.player),
            ServerMessage::Options(_) | ServerMessage::OlderClients(_) => Subject::OptionsByKey,
            ServerMessage::Tournament(_) | ServerMessage::Schedule(_) => Subject::Tournament,
            ServerMessage::Glimpses(_) => Subject::Glimpses,
            ServerMessage::Commentary(commentary) => {
                self.suggested_focus = commentary.focus;
                Subject::Commentary
            }
            _ => Subject::Room,
        };
        self.set(slot.index(), Some((subject, bytes.into())));
    }

    fn set(&mut self, index: usize, view: Option<(Subject, Arc<[u8]>)>) {
        self.revision.0 += 1;
        self.slots[index] = view.map(|(subject, bytes)| View { subject, bytes, revision: self.revision });
        if index < Slot::Board(0).index() {
            self.general_revision = self.revision;
        }
    }

    pub(super) fn post_stage(&mut self, stage: Stage) {
        let stage = timeless(stage);
        if self.stage.is_none_or(|(last, _)| last != stage) {
            self.revision.0 += 1;
            self.stage = Some((stage, self.revision));
        }
    }

    /// Leaves only what is not about a round. A new round's boards must be sent even if they look like the
    /// last one's.
    pub(super) fn take_down_round(&mut self) {
        self.slots.truncate(Slot::Tactics.index());
        self.introduction = None;
    }

    /// Makes these views show the round of `earlier` and the room of `live`. The roster stays as it is.
    fn mirror(&mut self, earlier: &Self, live: &Self) {
        self.slots.resize(earlier.slots.len().max(Slot::Tactics.index()), None);
        self.copy_slots(live, Slot::Options.index()..Slot::Tactics.index());
        self.copy_slots(earlier, Slot::Tactics.index()..self.slots.len());
        earlier.stage.into_iter().for_each(|(stage, _)| self.post_stage(stage));
        self.suggested_focus.clone_from(&earlier.suggested_focus);
        (self.introduction, self.outcome) = (earlier.introduction.clone(), earlier.outcome.clone());
        self.replay.clone_from(&earlier.replay);
    }

    /// Makes these views say of the room what those of `room` do.
    pub(super) fn share_room(&mut self, room: &Self) {
        self.slots.resize(self.slots.len().max(Slot::Tactics.index()), None);
        self.copy_slots(room, 0..Slot::Tactics.index());
    }

    fn copy_slots(&mut self, source: &Self, slots: Range<usize>) {
        for index in slots {
            let (view, shown) = (source.slots.get(index).and_then(Option::as_ref), &self.slots[index]);
            if view.map(|view| Arc::as_ptr(&view.bytes))
                != shown.as_ref().map(|view| Arc::as_ptr(&view.bytes))
            {
                self.set(index, view.map(|view| (view.subject, view.bytes.clone())));
            }
        }
    }

    /// When a view that is about the room last changed.
    fn room_revision(&self) -> Option<Revision> {
        self.slots.iter().take(Slot::Tactics.index()).flatten().map(|view| view.revision).max()
    }

    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn stage_changed_since(&self, seen: Revision) -> bool {
        self.stage.is_some_and(|(_, revision)| revision > seen)
    }

    pub(super) fn has_thumbnails(&self) -> bool {
        matches!(self.slots.get(Slot::Thumbnail(0).index()), Some(Some(_)))
    }

    pub(super) fn suggested_focus(&self) -> &[PlayerId] {
        &self.suggested_focus
    }

    /// The encoded views that pass `filter`, except those that were `seen` through the filter of that time.
    pub(super) fn since(
        &self,
        (seen, old_filter): (Revision, ViewFilter),
        filter: ViewFilter,
    ) -> impl Iterator<Item = &[u8]> {
        let is_news = move |view: &&View| {
            (view.revision > seen || !old_filter.passes(view.subject)) && filter.passes(view.subject)
        };
        let has_seen_the_general = seen >= self.general_revision && old_filter == filter;
        let first = if has_seen_the_general { Slot::Board(0).index() } else { 0 };
        self.slots.iter().skip(first).flatten().filter(is_news).map(|view| &view.bytes[..])
    }
}

fn timeless(stage: Stage) -> Stage {
    let flow = match stage {
        Stage::Lobby => return stage,
        Stage::Result { .. } => return Stage::Result { left_ms: 0 },
        Stage::Round { flow: Flow::Countdown { .. }, .. } => Flow::Countdown { left_ms: 0 },
        Stage::Round { flow: Flow::Paused { at, cause: PauseCause::Absent { player, .. } }, .. } => {
            Flow::Paused { at, cause: PauseCause::Absent { player, left_ms: 0 } }
        }
        Stage::Round { flow, .. } => flow,
    };
    Stage::Round { tick: Tick(0), flow }
}
