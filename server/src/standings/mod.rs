//! Results that outlast the server, in SQLite. Each round is one transaction, so a kill leaves it whole
//! or absent. All of this blocks, and runs on a thread of its own.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use linefeud_protocol::{Sentence, ServerId, Token};
use rusqlite::{Connection, TransactionBehavior};
use tracing::warn;

use crate::budget::Budget;
use crate::fingerprint::Fingerprint;
use crate::inquiry::{Answer, Inquiry, RoundRecord};
use crate::options::Limits;

const SCHEMA_VERSION: u32 = 1;

/// How long to wait for another server that shares the file.
const BUSY_TIME: Duration = Duration::from_secs(3);

/// SQLite's default cache would grow with the file, to 2 MiB. The system caches the file anyway.
const CACHE_KIB: i32 = 128;
/// A gap between rounds of this many seconds starts a new evening.
const EVENING_GAP: i64 = 6 * 60 * 60;
/// The most results that wait in memory for a disk with space.
const MAX_UNSAVED: usize = 4096;
/// Each rename is a write that visitors can cause. One that is left out is made at the player's next round.
const MAX_RENAMES_PER_SECOND: u32 = 2;
/// For this many seconds after a write has failed, visitors cause no other try.
const RETRY_AFTER: i64 = 10;

/// A round that waits to be written, with where and when it was played.
struct UnsavedRound {
    scope: Fingerprint,
    record: RoundRecord,
    ended: i64,
}

#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error("the file is damaged")]
    Damaged,
    #[error("the file is from a later version of Linefeud")]
    TooNew,
    #[error("it holds all the identities that it may, so newcomers get no record")]
    Crowded,
}

pub(crate) struct Ledger {
    path: PathBuf,
    server: ServerId,
    /// `None` if the file could not be opened, in which case it is not touched again.
    connection: Option<Connection>,
    max_identities: u32,
    unsaved: VecDeque<UnsavedRound>,
    next_try: i64,
    renames: Budget,
    /// Why results are not being saved. It stays until a round has been written again.
    problem: Option<Sentence>,
}

impl Ledger {
    /// Opening never fails: without its file a server plays on, and says that it keeps no results.
    pub(crate) fn open(home: &Path, limits: &Limits) -> Self {
        let (path, server) = (home.join("standings.sqlite"), ServerId(Token(rand::random())));
        let mut ledger = Self {
            path,
            server,
            connection: None,
            max_identities: limits.identities,
            unsaved: VecDeque::new(),
            next_try: 0,
            renames: Budget::per_second(MAX_RENAMES_PER_SECOND),
            problem: None,
        };
        match connect(home, &ledger.path, server, limits.standings_mib) {
            Ok((connection, server)) => (ledger.connection, ledger.server) = (Some(connection), server),
            Err(trouble) => ledger.report(&trouble),
        }
        ledger
    }

    pub(crate) fn server(&self) -> ServerId {
        self.server
    }

    pub(crate) fn answer(&mut self, Inquiry { scope, record, askers }: Inquiry, now: SystemTime) -> Answer {
        let time = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let (now, has_result) = (time.as_secs() as i64, record.is_some());
        if let Some(record) = record.filter(|_| self.connection.is_some()) {
            if self.unsaved.len() < MAX_UNSAVED {
                self.unsaved.push_back(UnsavedRound { scope, record, ended: now });
            } else {
                warn!("a result is lost: too many wait for the disk");
            }
        }
        if has_result || now >= self.next_try {
            self.save();
            self.next_try = now + RETRY_AFTER;
        }
        let mut answer = Answer::default();
        if let Some(connection) = &self.connection {
            let may_rename = self.unsaved.is_empty() && self.renames.covers(1, time);
            let renamed = write::rename(connection, if may_rename { &askers } else { &[] });
            let renamed = renamed.map(|count| _ = self.renames.spend(count.min(1), time));
            let read = read::answer(connection, scope, &askers, now).map(|found| answer = found);
            renamed.and(read).unwrap_or_else(|error| self.report(&error.into()));
        }
        answer.tables.problem = self.problem.clone();
        answer
    }

    /// Tries one last time to write the results that wait.
    pub(crate) fn close(&mut self) {
        self.save();
        if !self.unsaved.is_empty() {
            warn!(
                rounds = self.unsaved.len(),
                "results are lost: they could not be written before the server stopped"
            );
        }
    }

    /// Writes the results that wait, oldest first, until one fails.
    fn save(&mut self) {
        while let Some((connection, unsaved)) = self.connection.as_mut().zip(self.unsaved.front()) {
            match write::record(connection, unsaved, self.max_identities) {
                Ok(true) => self.problem = None,
                Ok(false) => self.report(&Trouble::Crowded),
                Err(error) => return self.report(&error.into()),
            }
            self.unsaved.pop_front();
        }
    }

    fn report(&mut self, trouble: &Trouble) {
        let problem =
            Some(Sentence::new(&format!("Results are not being saved to standings.sqlite: {trouble}.")));
        if std::mem::replace(&mut self.problem, problem.clone()) != problem {
            warn!(file = ?self.path, "results are not being saved, and the file is left as it is: {trouble}");
        }
    }
}

/// Returns the server's id, which is `new_id` for a new file.
fn connect(
    home: &Path,
    path: &Path,
    new_id: ServerId,
    max_mib: u32,
) -> Result<(Connection, ServerId), Trouble> {
    std::fs::create_dir_all(home)?;
    // The file tells who played whom in protected rooms, so it is the owner's alone.
    let mut file = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    file.append(true).create(true).open(path)?;

    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIME)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if transaction.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))? != "ok" {
        return Err(Trouble::Damaged);
    }
    match transaction.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => {
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.execute("INSERT INTO server (id) VALUES (?)", [new_id.0.0])?;
            transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
        }
        SCHEMA_VERSION => {}
        _ => return Err(Trouble::TooNew),
    }
    let id = transaction.query_row("SELECT id FROM server", [], |row| row.get(0))?;
    transaction.commit()?;
    connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
    let page_size: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    connection.pragma_update(None, "max_page_count", (i64::from(max_mib) << 20) / i64::from(page_size))?;
    Ok((connection, ServerId(Token(id))))
}
