//! Reads and writes the rows of rooms, tournaments and downloads. All of this blocks.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::RoomName;
use linefeud_protocol::private::OptionSet;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result, Row, params};
use tracing::warn;

use super::Records;
use super::place::{HeldFile, Place};
use super::tournaments::{StoredTournament, Tournaments};
use crate::database::{self, Trouble};
use crate::door::{RoomLock, Seal};
use crate::fingerprint::Fingerprint;
use crate::hall::archive::{Archived, MAX_ROUNDS};
use crate::hall::record::Record;
use crate::tournament::TournamentRecord;

const SCHEMAS: [&str; 2] = [include_str!("schema.sql"), include_str!("tournaments.sql")];

/// The values of `salt`, `hash` and `masked_scope`.
type LockColumns = (Option<[u8; 16]>, Option<[u8; 32]>, Option<[u8; 16]>);

pub(super) struct File {
    connection: Connection,
    first_options: OptionSet,
    /// The rooms, the tournaments and the stems of the rounds that the file is known to hold.
    rooms: Records,
    tournaments: Tournaments,
    stems: HashSet<String>,
    _held: HeldFile,
}

impl File {
    pub(super) fn open(place: &Place) -> Result<Self, Trouble> {
        let held = place.hold_file()?;
        let mut connection = database::connect(&held.path)?;
        database::prepare(&mut connection, &SCHEMAS, |_| Ok(()))?;
        // The hash and the address of a room that has ended do not linger in free pages.
        connection.pragma_update(None, "secure_delete", true)?;
        let first_options = place.first_options;
        Ok(Self {
            connection,
            first_options,
            rooms: Records::new(),
            tournaments: Tournaments::default(),
            stems: HashSet::new(),
            _held: held,
        })
    }

    /// The rooms, and the rounds with the newest first. A row that makes no sense is left out.
    pub(super) fn read(&mut self) -> Result<(Records, Vec<Archived>)> {
        let rooms = "SELECT * FROM rooms";
        self.rooms = self.rows(rooms, |row| read_room(row, self.first_options))?;
        let rounds = format!("SELECT * FROM replays ORDER BY id DESC LIMIT {MAX_ROUNDS}");
        let rounds: Vec<_> = self.rows(&rounds, read_round)?;
        self.stems = rounds.iter().map(|round| round.stem.clone()).collect();
        Ok((self.rooms.clone(), rounds))
    }

    pub(super) fn read_tournaments(&mut self) -> Result<Tournaments> {
        self.tournaments = Tournaments(self.rows("SELECT * FROM tournaments", read_tournament)?);
        Ok(self.tournaments.clone())
    }

    /// Writes what differs, in one transaction. This is where a new room's password is hashed.
    pub(super) fn write(
        &mut self,
        rooms: Records,
        tournaments: Tournaments,
        rounds: &[Arc<Archived>],
    ) -> Result<()> {
        let file = self.connection.transaction()?;
        for name in self.rooms.keys().filter(|name| !rooms.contains_key(name)) {
            file.execute("DELETE FROM rooms WHERE name = ?", [name.as_str()])?;
        }
        for (name, record) in &rooms {
            if self.rooms.get(name).is_none_or(|written| !Arc::ptr_eq(written, record)) {
                write_room(&file, name, record, self.first_options)?;
            }
        }
        for name in self.tournaments.0.keys().filter(|name| !tournaments.0.contains_key(name)) {
            file.execute("DELETE FROM tournaments WHERE room = ?", [name.as_str()])?;
        }
        for (name, tournament) in &tournaments.0 {
            if self.tournaments.0.get(name).is_none_or(|written| !Arc::ptr_eq(written, tournament)) {
                write_tournament(&file, name, tournament)?;
            }
        }
        let stems: HashSet<_> = rounds.iter().map(|round| round.stem.as_str()).collect();
        for stem in self.stems.iter().filter(|stem| !stems.contains(stem.as_str())) {
            file.execute("DELETE FROM replays WHERE stem = ?", [stem])?;
        }
        let new: Vec<_> = rounds.iter().filter(|round| !self.stems.contains(&round.stem)).collect();
        new.iter().try_for_each(|round| write_round(&file, round))?;
        file.commit()?;
        (self.rooms, self.tournaments) = (rooms, tournaments);
        self.stems.retain(|stem| stems.contains(stem.as_str()));
        self.stems.extend(new.iter().map(|round| round.stem.clone()));
        Ok(())
    }

    fn rows<T, C: FromIterator<T>>(&self, query: &str, read: impl Fn(&Row<'_>) -> Option<T>) -> Result<C> {
        let read = |row: &Row<'_>| {
            let value = read(row);
            if value.is_none() {
                warn!(
                    room = text(row, "name").or(text(row, "room")),
                    "a stored room, tournament or download cannot be read"
                );
            }
            Ok(value)
        };
        self.connection.prepare(query)?.query_map([], read)?.filter_map(Result::transpose).collect()
    }
}

fn write_room(file: &Connection, name: &RoomName, record: &Record, first_options: OptionSet) -> Result<()> {
    let (salt, hash, scope) = lock_columns(record.lock.as_deref());
    let values = params![
        name.as_str(),
        salt,
        hash,
        scope,
        record.founder.map(|address| address.to_string()),
        serde_json::json!(record.options.changes_from(&first_options)).to_string(),
        record.bans.iter().flat_map(|identity| identity.bytes()).collect::<Vec<_>>(),
        record.leader.map(Fingerprint::bytes),
        record.kept_until.map(|date| date.as_secs() as i64),
    ];
    file.prepare_cached("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(values).map(drop)
}

fn read_room(row: &Row<'_>, first_options: OptionSet) -> Option<(RoomName, Arc<Record>)> {
    let bans: Vec<u8> = row.get("bans").ok()?;
    let record = Record {
        lock: read_lock(row).ok()?,
        founder: text(row, "founder").and_then(|address| address.parse().ok()),
        options: first_options.told(&serde_json::from_str(text(row, "options")?).ok()?),
        bans: bans.as_chunks().0.iter().copied().map(Fingerprint::from_bytes).collect(),
        leader: row.get::<_, Option<_>>("leader").ok()?.map(Fingerprint::from_bytes),
        has_tournament: false,
        kept_until: row
            .get::<_, Option<i64>>("kept_until")
            .ok()?
            .map(|date| Duration::from_secs(date.max(0) as u64)),
    };
    Some((text(row, "name")?.parse().ok()?, Arc::new(record)))
}

fn write_tournament(file: &Connection, name: &RoomName, tournament: &StoredTournament) -> Result<()> {
    let (salt, hash, scope) = lock_columns(tournament.lock.as_deref());
    let values = params![
        name.as_str(),
        salt,
        hash,
        scope,
        tournament.changed.as_secs() as i64,
        tournament.record.to_json()
    ];
    file.prepare_cached("REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?, ?)")?.execute(values).map(drop)
}

fn read_tournament(row: &Row<'_>) -> Option<(RoomName, Arc<StoredTournament>)> {
    let changed = Duration::from_secs(row.get::<_, i64>("changed").ok()?.try_into().ok()?);
    let record = Arc::new(TournamentRecord::from_json(text(row, "record")?)?);
    Some((
        text(row, "room")?.parse().ok()?,
        Arc::new(StoredTournament::new(read_lock(row).ok()?, changed, record)),
    ))
}

fn write_round(file: &Connection, round: &Archived) -> Result<()> {
    let (salt, hash, scope) = lock_columns(round.lock.as_deref());
    let values = params![
        round.stem,
        salt,
        hash,
        scope,
        round.file_name.get(),
        round.room.as_str(),
        round.number,
        round.ended as i64,
        serde_json::json!(round.winners).to_string(),
        round.hidden_until.as_millis() as i64,
    ];
    file.prepare_cached("REPLACE INTO replays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(values)
        .map(drop)
}

fn read_round(row: &Row<'_>) -> Option<Archived> {
    let number = |column: &str| row.get::<_, i64>(column).ok()?.try_into().ok();
    // A name must not lead out of the folder.
    let file_name = text(row, "file").filter(|name| Path::new(name).file_name() == Some(name.as_ref()))?;
    Some(Archived {
        stem: text(row, "stem")?.to_owned(),
        lock: read_lock(row).ok()?,
        file_name: file_name.to_owned().into(),
        room: text(row, "room")?.parse().ok()?,
        number: row.get("round").ok()?,
        ended: number("ended")?,
        winners: serde_json::from_str(text(row, "winners")?).ok()?,
        hidden_until: Duration::from_millis(number("hidden_until_ms")?),
    })
}

fn lock_columns(lock: Option<&RoomLock>) -> LockColumns {
    let seal = lock.map(RoomLock::seal);
    (lock.map(RoomLock::salt), seal.map(|seal| seal.hash), seal.map(|seal| seal.masked_scope))
}

/// A part of a lock is an error, and never reads as none.
fn read_lock(row: &Row<'_>) -> Result<Option<Arc<RoomLock>>> {
    if ["salt", "hash"].into_iter().all(|column| row.get_ref(column) == Ok(ValueRef::Null)) {
        return Ok(None);
    }
    let seal = Seal { hash: row.get("hash")?, masked_scope: row.get("masked_scope")? };
    Ok(Some(Arc::new(RoomLock::sealed(row.get("salt")?, seal))))
}

fn text<'a>(row: &'a Row<'_>, column: &str) -> Option<&'a str> {
    row.get_ref(column).ok()?.as_str().ok()
}
