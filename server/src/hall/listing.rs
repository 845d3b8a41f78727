//! The rooms that anyone may know of: those with someone in them, those that wait for someone, and those that
//! are always there.

use std::cmp::Reverse;

use linefeud_protocol::{Listing, Options, RoomName, RoomSummary};

use super::{Hall, State};

impl Hall {
    pub(super) fn listing(&self, state: &State) -> Listing {
        let main = RoomName::main();
        let mut rooms: Vec<_> = state
            .rooms
            .values()
            .filter_map(|room| room.read(|room| (!room.options().unlisted).then(|| room.summary())))
            .collect();
        let always = self
            .options
            .permanent
            .keys()
            .chain(Some(&main).filter(|main| !self.options.permanent.contains_key(main)));
        rooms.extend(
            always
                .filter(|name| !state.rooms.contains_key(name) && state.kept.get(name).is_none())
                .filter_map(|name| self.summary_when_empty(name)),
        );
        rooms.extend(
            state
                .kept
                .iter()
                .filter_map(|(name, kept)| summary(name, kept.options.released, 0, kept.lock.is_some())),
        );
        rooms.sort_by_key(|room| (room.name != main, Reverse(room.players), room.name.clone()));
        Listing {
            name: self.options.name.clone(),
            greeting: self.options.greeting.clone(),
            rooms: rooms.into_iter().collect(),
        }
    }

    fn summary_when_empty(&self, name: &RoomName) -> Option<RoomSummary> {
        let permanent = self.options.permanent.get(name);
        let options = permanent
            .map_or(Options { seats: self.options.room.seats, ..Options::default() }, |room| room.options);
        let bots = permanent.map_or(0, |room| room.bots.len() as u8);
        summary(name, options, bots, permanent.is_some_and(|room| room.password.is_some()))
    }
}

/// Describes a room that nobody is in, unless it is unlisted.
fn summary(name: &RoomName, options: Options, bots: u8, has_password: bool) -> Option<RoomSummary> {
    (!options.unlisted).then(|| RoomSummary {
        name: name.clone(),
        players: bots,
        seats: options.seats,
        spectators: 0,
        is_playing: false,
        has_password,
        names: Default::default(),
    })
}
