//! All that is waiting to leave a room: each link's next packet, and the events for the shell.

mod channel;
mod download;
mod pacer;
mod sight;

use std::collections::VecDeque;
use std::ops::RangeBounds;
use std::time::Duration;

use linefeud_protocol::{Goodbye, Message, OwnBoard, PlayerId, ServerMessage, Welcome};

use self::channel::Channel;
pub(super) use self::sight::{Feed, Priority, Sight};
use super::event::Event;
use super::link_id::LinkId;
use super::link_map::LinkMap;

#[derive(Debug)]
pub struct Transmit {
    pub packet: Vec<u8>,
    /// Whether to close the connection after this packet.
    pub is_last: bool,
}

/// A link has a channel or a goodbye, never both. Whatever is sent to any other link is dropped.
#[derive(Default)]
pub(super) struct Outbox {
    channels: LinkMap<Channel>,
    /// The last words for links that have been dismissed and not yet told.
    goodbyes: LinkMap<Goodbye>,
    events: VecDeque<Event>,
}

impl Outbox {
    pub(super) fn open(&mut self, link: LinkId, now: Duration) {
        self.channels.insert(link, Channel::new(now));
    }

    /// Replaces all that waits for the link with a goodbye.
    pub(super) fn dismiss(&mut self, link: LinkId, goodbye: Goodbye) {
        self.channels.remove(link);
        self.goodbyes.insert(link, goodbye);
        self.emit(Event::PacketReady { link, is_player: false });
    }

    /// Drops all that waits for a link whose connection is gone.
    pub(super) fn forget(&mut self, link: LinkId) {
        self.channels.remove(link);
        self.goodbyes.remove(link);
    }

    pub(super) fn channel(&mut self, link: LinkId) -> Option<&mut Channel> {
        self.channels.get_mut(link)
    }

    /// Queues a message that must arrive.
    pub(super) fn send(&mut self, link: LinkId, message: &ServerMessage) {
        self.send_encoded(link, &message.to_packet());
    }

    pub(super) fn send_welcome(&mut self, link: LinkId, welcome: Welcome) {
        let message = ServerMessage::Welcome(welcome).to_packet();
        self.channel(link).into_iter().for_each(|channel| channel.mail_welcome(&message));
    }

    pub(super) fn send_encoded(&mut self, link: LinkId, message: &[u8]) {
        self.channel(link).into_iter().for_each(|channel| channel.mail(message));
    }

    /// Queues an encoded message for every link that `is_addressee`.
    pub(super) fn broadcast(&mut self, message: &[u8], mut is_addressee: impl FnMut(LinkId) -> bool) {
        let channels = self.channels.range_mut(..).filter(|&(link, _)| is_addressee(link));
        channels.for_each(|(_, channel)| channel.mail(message));
    }

    pub(super) fn has_overflowed(&self, link: LinkId) -> bool {
        self.channels.get(link).is_some_and(|channel| channel.has_overflowed())
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub(super) fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Tells the shell of those `links` whose frame is due, and returns when the next of the others is.
    /// `sight_of` takes a link and the boards that it wants in colour.
    pub(super) fn schedule<'a>(
        &mut self,
        links: impl RangeBounds<LinkId>,
        mut sight_of: impl FnMut(LinkId, &[PlayerId]) -> Option<Sight<'a>>,
    ) -> Option<Duration> {
        let mut alarm = None;
        for (link, channel) in self.channels.range_mut(links) {
            let Some(sight) = sight_of(link, channel.focus()) else { continue };
            channel.follow(&sight);
            let Some(due) = channel.due(&sight).filter(|_| !channel.is_flagged) else { continue };
            channel.is_flagged = due <= sight.now;
            match (channel.is_flagged, sight.priority) {
                (true, Priority::Player) => {
                    self.events.push_front(Event::PacketReady { link, is_player: true })
                }
                (true, _) => self.events.push_back(Event::PacketReady { link, is_player: false }),
                (false, Priority::Crowd) => {}
                (false, _) => alarm = Some(due.min(alarm.unwrap_or(due))),
            }
        }
        alarm
    }

    pub(super) fn take_goodbye(&mut self, link: LinkId) -> Option<Transmit> {
        let goodbye = self.goodbyes.remove(link)?;
        Some(Transmit { packet: ServerMessage::Goodbye(goodbye).to_packet(), is_last: true })
    }

    /// Whether the shell has been told of a frame for this link, and has not fetched it yet.
    pub(super) fn is_flagged(&self, link: LinkId) -> bool {
        self.channels.get(link).is_some_and(|channel| channel.is_flagged)
    }

    pub(super) fn take_frame<'a>(
        &mut self,
        link: LinkId,
        snapshot: Option<OwnBoard>,
        sight_of: impl FnOnce(&[PlayerId]) -> Sight<'a>,
    ) -> Option<Vec<u8>> {
        let channel = self.channel(link)?;
        let sight = sight_of(channel.focus());
        channel.is_flagged = false;
        Some(channel.frame(&sight, snapshot))
    }
}
