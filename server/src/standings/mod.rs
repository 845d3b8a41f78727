//! Results that outlast the server, in SQLite. A kill leaves each round whole or absent. All of this blocks,
//! and runs on a thread of its own.

mod namesakes;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::collections::{BTreeSet, VecDeque};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use linefeud_protocol::{PlayerId, Sentence, ServerId, Token};
use rusqlite::Connection;
use tracing::{info, warn};

use self::namesakes::Namesakes;
use crate::budget::Budget;
use crate::database::{self, Trouble};
use crate::fingerprint::Fingerprint;
use crate::inquiry::{Answer, RoundRecord, Title};
use crate::options::Limits;
use crate::player::Person;

const SCHEMAS: [&str; 2] = [include_str!("schema.sql"), include_str!("titles.sql")];

/// A gap between rounds of this many seconds starts a new evening.
const EVENING_GAP: i64 = 6 * 60 * 60;
/// The most results that wait in memory for a disk with space.
const MAX_UNSAVED: usize = 4096;
/// Results that wait are written this many at once, as the cost of a write is the wait for the disk.
const ROUNDS_PER_WRITE: usize = 64;
/// Each rename is a write that visitors can cause. One that is left out is made at the player's next round.
const MAX_RENAMES_PER_SECOND: u32 = 2;

/// What the standings can be told.
pub(crate) enum Entry {
    Round(RoundRecord),
    Title(Title),
}

impl Entry {
    fn people(&self) -> Vec<&Person> {
        match self {
            Self::Round(record) => record.finishers.iter().map(|finisher| &finisher.person).collect(),
            Self::Title(title) => title.winner.iter().collect(),
        }
    }
}

/// A result that waits to be written, with where and when it came about.
struct Unsaved {
    scope: Fingerprint,
    entry: Entry,
    ended: i64,
}

enum File {
    Open(Connection),
    /// It could not be opened, and is tried again.
    Awaited,
    /// It is damaged or too new, and is not touched again.
    Unusable,
}

/// Says whose tables are no longer as they were.
#[derive(Default, PartialEq)]
pub(crate) struct Changes {
    scopes: BTreeSet<Fingerprint>,
    is_everywhere: bool,
}

impl Changes {
    pub(crate) fn touch(&self, scope: Fingerprint) -> bool {
        self.is_everywhere || self.scopes.contains(&scope)
    }
}

pub(crate) struct Ledger {
    path: PathBuf,
    limits: Limits,
    /// The file's id. Until that can be read it is a new one, which a new file is then given.
    server: ServerId,
    file: File,
    namesakes: Namesakes,
    unsaved: VecDeque<Unsaved>,
    /// Whether a result has come since the last try to write.
    has_untried: bool,
    renames: Budget,
    /// Why results are not being saved. It stays until the file has been opened or a round written.
    problem: Option<Sentence>,
    changes: Changes,
}

impl Ledger {
    /// Opening never fails: without its file a server plays on, and says that it keeps no results.
    pub(crate) fn open(home: &Path, limits: &Limits) -> Self {
        let mut ledger = Self {
            path: home.join("standings.sqlite"),
            limits: *limits,
            server: ServerId(Token(rand::random())),
            file: File::Awaited,
            namesakes: Namesakes::default(),
            unsaved: VecDeque::new(),
            has_untried: false,
            renames: Budget::per_second(MAX_RENAMES_PER_SECOND),
            problem: None,
            changes: Changes::default(),
        };
        ledger.save();
        ledger
    }

    pub(crate) fn server(&self) -> ServerId {
        self.server
    }

    /// Takes a result, which is written before the next answer.
    pub(crate) fn take(&mut self, scope: Fingerprint, entry: Entry, now: SystemTime) {
        if self.unsaved.len() >= MAX_UNSAVED {
            warn!("a result is lost: too many wait for the disk");
        } else if !matches!(self.file, File::Unusable) {
            self.unsaved.push_back(Unsaved { scope, entry, ended: since_1970(now).as_secs() as i64 });
            self.has_untried = true;
        }
    }

    /// The tables of a scope, and the head-to-head records of the `askers`.
    pub(crate) fn answer(
        &mut self,
        scope: Fingerprint,
        askers: &[(PlayerId, Person)],
        now: SystemTime,
    ) -> Answer {
        if self.has_untried {
            self.save();
        }
        let mut answer = self.look_up(scope, askers, since_1970(now)).unwrap_or_else(|error| {
            self.report(&error);
            Answer::default()
        });
        answer.tables.problem = self.problem.clone();
        answer
    }

    /// Whether [`Self::save`] or [`Self::take_changes`] has anything to do.
    pub(crate) fn is_behind(&self) -> bool {
        matches!(self.file, File::Awaited) || !self.unsaved.is_empty() || self.changes != Changes::default()
    }

    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// Opens the file if need be, and writes the results that wait, oldest first, until a write fails.
    pub(crate) fn save(&mut self) {
        self.has_untried = false;
        if matches!(self.file, File::Awaited) {
            self.try_opening();
        }
        while let File::Open(connection) = &mut self.file
            && !self.unsaved.is_empty()
        {
            let count = self.unsaved.len().min(ROUNDS_PER_WRITE);
            let is_whole =
                match write::record(connection, self.unsaved.range(..count), self.limits.identities) {
                    Ok(is_whole) => is_whole,
                    Err(error) => return self.report(&error),
                };
            for Unsaved { scope, entry, .. } in self.unsaved.drain(..count) {
                self.changes.scopes.insert(scope);
                // A round also stores its players' names. If this read fails, so does the next look-up.
                let mut people = entry.people().into_iter();
                people.try_for_each(|person| self.namesakes.follow(connection, person.identity)).ok();
            }
            if is_whole {
                self.report_recovery();
            } else {
                self.report(&"it holds all the identities that it may, so newcomers get no record");
            }
        }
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

    fn look_up(
        &mut self,
        scope: Fingerprint,
        askers: &[(PlayerId, Person)],
        now: Duration,
    ) -> rusqlite::Result<Answer> {
        let File::Open(connection) = &self.file else { return Ok(Answer::default()) };
        for (_, person) in askers {
            let scopes = read::scopes_under_another_name(connection, person)?;
            let is_due = !scopes.is_empty() && self.unsaved.is_empty() && self.renames.spend(1, now);
            // A rename that fails loses no result, and is made at the player's next round.
            if is_due && write::rename(connection, person).is_ok() {
                self.namesakes.follow(connection, person.identity)?;
                self.changes.scopes.extend(scopes);
            }
        }
        read::answer(connection, &mut self.namesakes, scope, askers, now.as_secs() as i64)
    }

    fn try_opening(&mut self) {
        match connect(&self.path, &mut self.server, self.limits.standings_mib) {
            Ok(connection) => {
                self.file = File::Open(connection);
                self.report_recovery();
            }
            Err(trouble) => {
                if !trouble.may_pass() {
                    (self.file, self.unsaved) = (File::Unusable, VecDeque::new());
                }
                self.report(&trouble);
            }
        }
    }

    fn report(&mut self, trouble: &impl Display) {
        let problem =
            Some(Sentence::new(&format!("Results are not being saved to standings.sqlite: {trouble}.")));
        if std::mem::replace(&mut self.problem, problem.clone()) != problem {
            self.changes.is_everywhere = true;
            warn!(file = ?self.path, "results are not being saved, and the file is left as it is: {trouble}");
        }
    }

    fn report_recovery(&mut self) {
        if self.problem.take().is_some() {
            self.changes.is_everywhere = true;
            info!(file = ?self.path, "results are being saved again");
        }
    }
}

fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// A new file is given the id `server`. An old one's id replaces that wherever it can be read, even if the
/// rest cannot, as clients keep their identities under it.
fn connect(path: &Path, server: &mut ServerId, max_mib: u32) -> Result<Connection, Trouble> {
    let mut connection = database::connect(path)?;
    let prepared = database::prepare(&mut connection, &SCHEMAS, |new| {
        new.execute("INSERT INTO server (id) VALUES (?)", [server.0.0]).map(drop)
    });
    let id = connection.query_row("SELECT id FROM server", [], |row| row.get(0));
    let id = id.map(|id| *server = ServerId(Token(id)));
    prepared?;
    id?;
    let page_size: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    connection.pragma_update(None, "max_page_count", (i64::from(max_mib) << 20) / i64::from(page_size))?;
    Ok(connection)
}
