//! The newest public views of a room, each encoded once for all its viewers.

use linefeud_core::Tick;
use linefeud_protocol::{Flow, Message, PauseCause, PlayerId, ServerMessage, Stage};

/// Counts a room's changes; a viewer needs whatever has changed since the last that they were sent.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision(u64);

#[derive(Default)]
pub(super) struct Bulletin {
    revision: Revision,
    /// The roster, then a round's tactics and its boards in order.
    posts: Vec<Post>,
    /// The stage without its running times, and when that last changed.
    stage: Option<(Stage, Revision)>,
}

struct Post {
    message: ServerMessage,
    bytes: Vec<u8>,
    revision: Revision,
}

impl Bulletin {
    pub(super) fn post(&mut self, stage: Stage, views: impl Iterator<Item = ServerMessage>) {
        let next = Revision(self.revision.0 + 1);
        let mut count = 0;
        for message in views {
            if self.posts.get(count).is_none_or(|post| post.message != message) {
                let post = Post { bytes: message.to_packet(), message, revision: next };
                match self.posts.get_mut(count) {
                    Some(old) => *old = post,
                    None => self.posts.push(post),
                }
                self.revision = next;
            }
            count += 1;
        }
        self.posts.truncate(count);

        let stage = timeless(stage);
        if self.stage.is_none_or(|(last, _)| last != stage) {
            self.stage = Some((stage, next));
            self.revision = next;
        }
    }

    /// A new round's boards must be sent even if they look like the last one's.
    pub(super) fn take_down(&mut self) {
        self.posts.clear();
    }

    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn stage_changed_since(&self, seen: Revision) -> bool {
        self.stage.is_some_and(|(_, revision)| revision > seen)
    }

    /// The encoded views that are newer than `seen`, without the board of `except`.
    pub(super) fn since(&self, seen: Revision, except: Option<PlayerId>) -> impl Iterator<Item = &[u8]> {
        let is_excepted = move |post: &Post| matches!(&post.message, ServerMessage::Board(view) if Some(view.player) == except);
        self.posts
            .iter()
            .filter(move |post| post.revision > seen && !is_excepted(post))
            .map(|post| &post.bytes[..])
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
