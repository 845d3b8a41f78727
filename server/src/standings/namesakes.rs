//! Numbers the players of a scope whose names look alike, in the order in which they first played.
//!
//! This index is in memory, at 56 bytes for a record. SQLite would count a player's namesakes one by one, and
//! a stored index would go stale when Unicode's rules change.

use std::hash::{BuildHasher, RandomState};

use linefeud_protocol::Name;
use linefeud_protocol::private::{Likeness, normal_name};
use rusqlite::{Connection, Result, Row};

use crate::fingerprint::Fingerprint;

/// For up to this many new records, inserting each costs less than sorting the whole index.
const INSERTED_ONE_BY_ONE: usize = 8;

/// A hash of a scope and of one of the two keys of a name's [`Likeness`].
type Key = u64;
/// A row of the table `players`.
type RecordId = i64;

/// Both lists are sorted. The second has each record twice, once for each of its keys.
#[derive(Default)]
pub(super) struct Namesakes {
    by_id: Vec<(RecordId, [Key; 2])>,
    by_key: Vec<(Key, RecordId)>,
    hasher: RandomState,
}

impl Namesakes {
    /// Takes in the records that are new, whichever server wrote them.
    pub(super) fn add_newcomers(&mut self, connection: &Connection) -> Result<()> {
        let mut query =
            connection.prepare_cached("SELECT id, circle, name FROM players WHERE id > ? ORDER BY id")?;
        let last = self.by_id.last().map_or(RecordId::MIN, |&(id, _)| id);
        let new: Vec<_> = query
            .query_map([last], |row| self.read(row).map(|(id, keys, _)| (id, keys)))?
            .collect::<Result<_>>()?;
        let pairs = new.iter().flat_map(|&(id, keys)| keys.map(|key| (key, id)));
        if new.len() > INSERTED_ONE_BY_ONE {
            self.by_key.extend(pairs);
            self.by_key.sort();
        } else {
            pairs.for_each(|(key, id)| self.by_key.insert(self.position(key, id), (key, id)));
        }
        self.by_id.extend(new);
        Ok(())
    }

    /// Takes in the names that someone's records have now.
    pub(super) fn follow(&mut self, connection: &Connection, identity: Fingerprint) -> Result<()> {
        let mut query =
            connection.prepare_cached("SELECT id, circle, name FROM players WHERE identity = ?")?;
        query.query_map([identity.bytes()], |row| self.name(row))?.try_for_each(|name| name.map(drop))
    }

    /// The name to show for a row that starts with a record's `id`, `circle` and `name`. Whoever takes a name
    /// that is in use gets a number with it.
    pub(super) fn name(&mut self, row: &Row<'_>) -> Result<Name> {
        let (id, keys, name) = self.read(row)?;
        self.rename(id, keys);
        let [one, other] = keys.map(|key| self.position(key, id) - self.position(key, RecordId::MIN));
        let (earlier, name) = (one.max(other), normal_name(&name));
        Ok(if earlier > 0 { name.numbered(earlier + 1) } else { name })
    }

    fn read(&self, row: &Row<'_>) -> Result<(RecordId, [Key; 2], Name)> {
        let (scope, name) = (row.get::<_, [u8; 16]>(1)?, Name::salvage(row.get_ref(2)?.as_str()?));
        let likeness = Likeness::of(&name);
        let keys = [0, 1].map(|kind| self.hasher.hash_one((scope, kind, likeness.keys()[kind])));
        Ok((row.get(0)?, keys, name))
    }

    fn rename(&mut self, id: RecordId, keys: [Key; 2]) {
        let Ok(index) = self.by_id.binary_search_by_key(&id, |&(id, _)| id) else { return };
        let formers = std::mem::replace(&mut self.by_id[index].1, keys);
        for (former, key) in formers.into_iter().zip(keys).filter(|(former, key)| former != key) {
            self.by_key.remove(self.position(former, id));
            self.by_key.insert(self.position(key, id), (key, id));
        }
    }

    fn position(&self, key: Key, id: RecordId) -> usize {
        self.by_key.partition_point(|&pair| pair < (key, id))
    }
}
