//! The newest public views of a room, each encoded once for all its viewers.

use std::sync::Arc;

use linefeud_core::Tick;
use linefeud_protocol::{Flow, Focus, Message, PauseCause, PlayerId, ServerMessage, Stage};

/// Counts a room's changes; a viewer needs whatever has changed since the last that they were sent.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision(u64);

/// Where a view is posted. Boards are counted in the order of the round.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Roster,
    Tactics,
    Commentary,
    Board(usize),
    Thumbnail(usize),
}

impl Slot {
    fn index(self) -> usize {
        match self {
            Self::Roster => 0,
            Self::Tactics => 1,
            Self::Commentary => 2,
            Self::Board(board) => 3 + 2 * board,
            Self::Thumbnail(board) => 4 + 2 * board,
        }
    }
}

/// Which views one viewer gets.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lens {
    /// A board that they draw from their own core.
    pub(super) predicted: Option<PlayerId>,
    pub(super) has_commentary: bool,
    /// In a big round, the only boards that they get in colour.
    pub(super) in_colour: Option<[Option<PlayerId>; 3]>,
}

impl Lens {
    fn shows(&self, subject: Subject) -> bool {
        let is_in_colour = |player| self.in_colour.is_none_or(|boards| boards.contains(&Some(player)));
        match subject {
            Subject::Board(player) => self.predicted != Some(player) && is_in_colour(player),
            Subject::Thumbnail(player) => self.predicted != Some(player) && !is_in_colour(player),
            Subject::Commentary => self.has_commentary,
            Subject::Room => true,
        }
    }
}

/// All that a lens needs to know of a view.
#[derive(Clone, Copy)]
enum Subject {
    Room,
    Commentary,
    Board(PlayerId),
    Thumbnail(PlayerId),
}

/// A clone shares the posts' bytes.
#[derive(Clone, Default)]
pub(super) struct Bulletin {
    revision: Revision,
    posts: Vec<Option<Post>>,
    /// That of the posted commentary.
    suggested_focus: Focus,
    /// The stage without its running times, and when that last changed.
    stage: Option<(Stage, Revision)>,
    /// The encoded `Round` and `Outcome` that the posts belong to. They must arrive, so they go by mail.
    pub(super) introduction: Option<Arc<[u8]>>,
    pub(super) outcome: Option<Arc<[u8]>>,
}

#[derive(Clone)]
struct Post {
    subject: Subject,
    bytes: Arc<[u8]>,
    revision: Revision,
}

impl Bulletin {
    pub(super) fn post(&mut self, slot: Slot, message: ServerMessage) {
        self.posts.resize(self.posts.len().max(slot.index() + 1), None);
        let (post, bytes) = (&mut self.posts[slot.index()], message.to_packet());
        if post.as_ref().is_some_and(|post| *post.bytes == bytes) {
            return;
        }
        let subject = match message {
            ServerMessage::Board(board) => Subject::Board(board.player),
            ServerMessage::Thumbnail(board) => Subject::Thumbnail(board.player),
            ServerMessage::Commentary(commentary) => {
                self.suggested_focus = commentary.focus;
                Subject::Commentary
            }
            _ => Subject::Room,
        };
        self.revision.0 += 1;
        *post = Some(Post { subject, bytes: bytes.into(), revision: self.revision });
    }

    pub(super) fn post_stage(&mut self, stage: Stage) {
        let stage = timeless(stage);
        if self.stage.is_none_or(|(last, _)| last != stage) {
            self.revision.0 += 1;
            self.stage = Some((stage, self.revision));
        }
    }

    /// Leaves only the roster. A new round's boards must be sent even if they look like the last one's.
    pub(super) fn take_down_round(&mut self) {
        self.posts.truncate(Slot::Tactics.index());
        self.introduction = None;
    }

    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn stage_changed_since(&self, seen: Revision) -> bool {
        self.stage.is_some_and(|(_, revision)| revision > seen)
    }

    pub(super) fn has_thumbnails(&self) -> bool {
        matches!(self.posts.get(Slot::Thumbnail(0).index()), Some(Some(_)))
    }

    pub(super) fn suggested_focus(&self) -> &[PlayerId] {
        &self.suggested_focus
    }

    /// The encoded views that `lens` shows, but for those that were `seen` through the lens of that time.
    pub(super) fn since(&self, (seen, old): (Revision, Lens), lens: Lens) -> impl Iterator<Item = &[u8]> {
        let is_news = move |post: &&Post| {
            (post.revision > seen || !old.shows(post.subject)) && lens.shows(post.subject)
        };
        self.posts.iter().flatten().filter(is_news).map(|post| &post.bytes[..])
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
