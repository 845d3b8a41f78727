//! The released way to hear from a room, by one poll for each kind of event.

use std::collections::VecDeque;

use linefeud_protocol::replay::ReplayFile;

use super::event::Event;
use super::link_id::LinkId;
use super::thought::Thought;

/// Holds the events that one poll came across for another. It stays empty under our own shell.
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
            Event::PacketReady(link) => self.ready.push_back(link),
            Event::Think(thought) => self.thoughts.push_back(*thought),
            Event::RoundOver(round) => self.replay = round.map(|round| round.file.clone()),
            Event::Inquire(_) | Event::SetDecided(_) | Event::ServerBan { .. } => {}
        }
    }
}
