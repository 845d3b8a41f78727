//! The released way to hear from a room, by one poll for each kind of event.

use std::collections::VecDeque;

use linefeud_protocol::replay::ReplayFile;

use super::event::Event;
use super::link_id::LinkId;
use super::thought::Thought;

/// The events that one poll came across wait here for another. Our own shell leaves this empty.
#[derive(Default)]
pub(super) struct Polls {
    pub(super) ready: VecDeque<LinkId>,
    pub(super) thoughts: VecDeque<Thought>,
    /// Only the newest replay waits, so a shell that wants none does not collect them.
    pub(super) replay: Option<ReplayFile>,
}

impl Polls {
    pub(super) fn sort(&mut self, event: Event) {
        match event {
            Event::PacketReady { link, is_player: true } => self.ready.push_front(link),
            Event::PacketReady { link, is_player: false } => self.ready.push_back(link),
            Event::Think(thought) => self.thoughts.push_back(*thought),
            Event::RoundOver(round) => self.replay = round.map(|round| round.file.clone()),
            Event::Inquire(_) | Event::SetDecided(_) | Event::Remember(_) | Event::ServerBan { .. } => {}
        }
    }
}
