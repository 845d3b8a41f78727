//! The rooms that wait, empty, for someone to come back. They have no task and no timer: those whose time is
//! up are ended whenever the hall looks at its rooms.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::RoomName;

use super::record::Record;
use super::store::Store;
use crate::door::Ticket;

pub(super) struct KeptRooms {
    /// Each room counts against the limits by its ticket, as it did while in use. Only `main` has none.
    rooms: BTreeMap<RoomName, (Record, Option<Ticket>)>,
    store: Arc<Store>,
}

impl KeptRooms {
    pub(super) fn new(store: Arc<Store>) -> Self {
        Self { rooms: BTreeMap::new(), store }
    }

    pub(super) fn get(&self, name: &RoomName) -> Option<&Record> {
        self.rooms.get(name).map(|(record, _)| record)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&RoomName, &Record)> {
        self.rooms.iter().map(|(name, (record, _))| (name, record))
    }

    pub(super) fn keep(&mut self, name: RoomName, record: Record, ticket: Option<Ticket>, date: Duration) {
        let record = record.waiting_from(date);
        self.store.put(&name, record.clone());
        self.rooms.insert(name, (record, ticket));
    }

    /// Takes a room out to be used again. It stays in the store.
    pub(super) fn take(&mut self, name: &RoomName) -> Option<(Record, Option<Ticket>)> {
        self.rooms.remove(name)
    }

    pub(super) fn end_where(&mut self, is_over: impl Fn(&RoomName, &Record) -> bool) {
        let ended = self.rooms.extract_if(.., |name, (record, _)| is_over(name, record));
        ended.for_each(|(name, _)| self.store.remove(&name));
    }
}
