//! Results that outlast the server, in SQLite. Each round is one transaction, so a kill leaves it whole
//! or absent. All of this blocks, and runs on a thread of its own.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use linefeud_protocol::{Name, PlayerId, Rivals, Sentence, ServerId, Tables, Token};
use rusqlite::{Connection, TransactionBehavior};
use tracing::warn;

use crate::round::Side;

const SCHEMA_VERSION: u32 = 1;

/// How long to wait for another server that shares the file.
const BUSY_TIME: Duration = Duration::from_secs(3);

/// A gap between rounds of this many seconds starts a new evening.
const EVENING_GAP: i64 = 6 * 60 * 60;

#[derive(Clone)]
pub(crate) struct Person {
    pub(crate) identity: Token,
    pub(crate) name: Name,
}

pub(crate) struct Finisher {
    pub(crate) person: Person,
    pub(crate) side: Side,
    pub(crate) place: u8,
    pub(crate) won: bool,
}

pub(crate) struct RoundRecord {
    /// The people who played; bots have no record.
    pub(crate) finishers: Vec<Finisher>,
    /// Whether there was no bot and no handicap.
    pub(crate) is_even: bool,
}

/// A round to record, if any, and those who want their head-to-head records.
pub(crate) struct Inquiry {
    pub(crate) record: Option<RoundRecord>,
    pub(crate) askers: Vec<(PlayerId, Person)>,
}

#[derive(Default)]
pub(crate) struct Answer {
    pub(crate) tables: Tables,
    pub(crate) rivals: Vec<(PlayerId, Rivals)>,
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
}

pub(crate) struct Ledger {
    path: PathBuf,
    server: ServerId,
    /// `None` if the file could not be opened, in which case it is not touched again.
    connection: Option<Connection>,
    /// Stays until a round has been written again.
    problem: Option<Sentence>,
}

impl Ledger {
    /// Never fails: without its file a server plays on, and says that it keeps no results.
    pub(crate) fn open(home: &Path) -> Self {
        let (path, server) = (home.join("standings.sqlite"), ServerId(Token(rand::random())));
        let mut ledger = Self { path, server, connection: None, problem: None };
        match connect(home, &ledger.path, server) {
            Ok((connection, server)) => (ledger.connection, ledger.server) = (Some(connection), server),
            Err(trouble) => ledger.report(&trouble),
        }
        ledger
    }

    pub(crate) fn server(&self) -> ServerId {
        self.server
    }

    pub(crate) fn answer(&mut self, inquiry: &Inquiry, now: SystemTime) -> Answer {
        let now = now.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |time| time.as_secs() as i64);
        let mut answer = Answer::default();
        if let Some(connection) = &mut self.connection {
            let written = write::file(connection, inquiry, now);
            let read = read::answer(connection, &inquiry.askers, now).map(|found| answer = found);
            match written.and(read) {
                Ok(()) if inquiry.record.is_some() => self.problem = None,
                Ok(()) => {}
                Err(error) => self.report(&error.into()),
            }
        }
        answer.tables.problem = self.problem.clone();
        answer
    }

    fn report(&mut self, trouble: &Trouble) {
        warn!(file = %self.path.display(), "results are not being saved, and the file is left as it is: {trouble}");
        self.problem =
            Some(Sentence::new(&format!("Results are not being saved to standings.sqlite: {trouble}.")));
    }
}

/// Returns the server's id, which is `new_id` for a new file.
fn connect(home: &Path, path: &Path, new_id: ServerId) -> Result<(Connection, ServerId), Trouble> {
    std::fs::create_dir_all(home)?;
    // It holds the players' identities, so it is the owner's alone.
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
    Ok((connection, ServerId(Token(id))))
}
