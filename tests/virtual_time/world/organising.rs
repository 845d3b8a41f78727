//! The part of the server's shell that tournaments need: an organiser above the room, its disk, and a restart.

use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::private::Tournament;
use linefeud_protocol::{ClientMessage, Message, ServerMessage};
use linefeud_server::private::{Organiser, restore_room};
use linefeud_server::{LinkId, Room, RoomOptions};
use rand::RngExt;

use super::disk::Disk;
use super::promises::Promises;
use super::{ServerEnd, World, charter, secs};

/// The organiser waits this long for its disk.
const PATIENCE: Duration = secs(5);

pub(super) struct Organising {
    organiser: Organiser,
    disk: Disk,
    setup: RoomOptions,
    /// The view of what the disk holds.
    stored: Option<Tournament>,
    /// Whether the organiser may have shown something that the disk does not hold.
    is_excused: bool,
    /// Whether it ever may have, as the disk may then never get some rounds.
    has_had_trouble: bool,
}

impl Organising {
    pub(super) fn hear(&mut self, link: LinkId, packet: &[u8]) {
        self.organiser.hear(link, &ClientMessage::read_all(packet).unwrap());
    }

    /// Checks that no bracket and no round's result is sent before it is stored.
    pub(super) fn check_stored(&self, messages: &[ServerMessage], promises: &Promises) {
        for message in messages {
            match message {
                ServerMessage::Tournament(shown @ Some(_)) if !self.is_excused => {
                    assert_eq!(*shown, self.stored, "a bracket is shown that is not the stored one");
                }
                ServerMessage::Outcome(outcome) if self.stored.is_some() && !self.has_had_trouble => {
                    let is_stored =
                        promises.stem_of(outcome.id).is_none_or(|stem| self.disk.has_ever_held(stem));
                    assert!(is_stored, "a round's result is shown before it is stored");
                }
                _ => {}
            }
        }
    }

    fn review_disk(&mut self) {
        self.is_excused = self.disk.is_in_trouble(PATIENCE)
            || self.is_excused && self.organiser.record().map(|record| record.view()) != self.stored;
        self.has_had_trouble |= self.is_excused;
    }
}

impl World {
    /// A world whose room can hold tournaments.
    pub(crate) fn with_organiser(seed: u64, setup: RoomOptions) -> Self {
        let mut world = Self::new(seed, setup.clone());
        world.organising = Some(Organising {
            organiser: Organiser::new(&mut world.room, world.rng.random(), None),
            disk: Disk::default(),
            setup,
            stored: None,
            is_excused: false,
            has_had_trouble: false,
        });
        world
    }

    pub(crate) fn disk(&mut self) -> &mut Disk {
        &mut self.organising.as_mut().unwrap().disk
    }

    /// The server's bracket, as far as it has been shown.
    pub(crate) fn bracket(&self) -> Option<Tournament> {
        Some(self.organising.as_ref()?.organiser.record()?.view())
    }

    /// Lets a peer referee, as one who runs the server can.
    pub(crate) fn trust(&mut self, peer: usize) {
        if let ServerEnd::Joined(link) = self.connections[self.peers[peer].connection.unwrap()].server_end {
            self.organising.as_mut().unwrap().organiser.trust(link);
        }
        self.after_server_call();
    }

    /// Kills the server, and starts it again at once. Checks that this loses nothing that has been shown.
    pub(crate) fn restart_server(&mut self) {
        let shown = self.bracket();
        (0..self.peers.len()).for_each(|peer| self.cut(peer));
        self.connections.iter_mut().for_each(|connection| connection.server_end = ServerEnd::Closed);
        let organising = self.organising.as_mut().unwrap();
        let mut room = Room::new(organising.setup.clone(), charter(self.now, self.rng.random()));
        restore_room(&mut room, &self.room);
        organising.disk.lose_power();
        organising.organiser =
            Organiser::new(&mut room, self.rng.random(), organising.disk.read().map(Arc::new));
        let was_excused = std::mem::take(&mut organising.is_excused);
        (self.room, self.room_opened) = (room, self.now);
        self.promises.forget_the_room();
        assert!(was_excused || self.bracket() == shown, "a restart has lost a result that was shown");
        // The room's timer task may run before the first client is in.
        self.after_server_call();
    }

    pub(super) fn follow_organiser(&mut self) {
        if self.organising.is_some() {
            // A ruling may take the boards away, and a second court's replay would replace this one.
            self.take_replay();
        }
        let Some(organising) = &mut self.organising else { return };
        organising.organiser.follow(&mut self.room);
        while let Some(record) = organising.organiser.poll_store() {
            organising.disk.begin_write(record, self.now);
            organising.review_disk();
        }
    }

    pub(super) fn disk_deadline(&self) -> Option<Duration> {
        self.organising.as_ref()?.disk.deadline()
    }

    pub(super) fn run_disk(&mut self) {
        let room_time = self.room_time();
        while let Some(organising) = &mut self.organising
            && let Some((record, is_stored)) = organising.disk.finish_write(self.now)
        {
            if is_stored {
                organising.stored = organising.disk.read().map(|record| record.view());
            }
            self.room.advance(room_time);
            organising.organiser.stored(&record, is_stored, &mut self.room);
            organising.review_disk();
            self.after_server_call();
        }
    }
}
