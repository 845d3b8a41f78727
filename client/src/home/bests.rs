//! The best and the last runs of each solo game, in SQLite, whose locks and journal make it safe for two games at
//! once and for a kill in the middle of a write.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use linefeud_core::Tick;
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};

use super::{Home, is_disk_full, trouble};
use crate::solo::{Run, SoloGame};

/// Each of these takes the database from one `user_version` to the next.
const MIGRATIONS: [&str; 2] = [
    "CREATE TABLE bests (
    mode TEXT PRIMARY KEY,
    score INTEGER NOT NULL,
    level INTEGER NOT NULL,
    lines INTEGER NOT NULL,
    pieces INTEGER NOT NULL,
    ticks INTEGER NOT NULL
) STRICT",
    "ALTER TABLE bests ADD COLUMN keys INTEGER;
ALTER TABLE bests ADD COLUMN faults INTEGER;
ALTER TABLE bests ADD COLUMN split_1 INTEGER;
ALTER TABLE bests ADD COLUMN split_2 INTEGER;
ALTER TABLE bests ADD COLUMN split_3 INTEGER;
CREATE TABLE recent_runs (id INTEGER PRIMARY KEY, mode TEXT NOT NULL, figure INTEGER NOT NULL) STRICT",
];
const MAX_RECENT_RUNS: u32 = 36;

/// How long to wait for another game's write.
const BUSY_TIME: Duration = Duration::from_secs(3);

/// What a run is measured against.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// The best before this run.
    pub(crate) best: Option<Run>,
    /// The figures of the last runs that counted, with the newest last.
    pub(crate) recent: Vec<i64>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BestsError {
    #[error("the disk is full")]
    DiskFull,
    /// The file may well be sound, but cannot be used now.
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Damaged(rusqlite::Error),
    #[error("it is from a later version of Linefeud")]
    TooNew,
}

impl From<io::Error> for BestsError {
    fn from(error: io::Error) -> Self {
        if is_disk_full(&error) { Self::DiskFull } else { Self::Unavailable(trouble(&error)) }
    }
}

impl From<rusqlite::Error> for BestsError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            // A missing table or a value of the wrong type has no code of its own.
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
                Self::Damaged(error)
            }
            Some(_) => Self::Unavailable(error.to_string()),
        }
    }
}

pub(crate) struct Bests {
    pub(crate) path: PathBuf,
}

impl Bests {
    pub(crate) fn of(home: &Home) -> Self {
        Self { path: home.data.join("bests.sqlite") }
    }

    /// Stores `run`, which is `None` for one that does not count, and replaces the best if it beats that.
    pub(crate) fn record(&self, game: SoloGame, run: Option<&Run>) -> Result<Record, BestsError> {
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        // SQLite would not say why it cannot make a file.
        if !self.path.exists() {
            File::options().create(true).append(true).open(&self.path)?;
        }
        let mut connection = Connection::open(&self.path)?;
        connection.busy_timeout(BUSY_TIME)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
        for (migration, version) in
            MIGRATIONS.get(version as usize..).ok_or(BestsError::TooNew)?.iter().zip(version + 1..)
        {
            transaction.execute_batch(migration)?;
            transaction.pragma_update(None, "user_version", version)?;
        }

        let mode = game.key();
        let best = read_best(&transaction, &mode)?;
        if let Some(run) = run {
            add_recent(&transaction, &mode, run.figure(game))?;
            if best.is_none_or(|best| run.beats(&best, game)) {
                write_best(&transaction, &mode, run)?;
            }
        }
        let query = "SELECT figure FROM recent_runs WHERE mode = ? ORDER BY id";
        let recent =
            transaction.prepare(query)?.query_map([&mode], |row| row.get(0))?.collect::<Result<_, _>>()?;
        transaction.commit()?;
        Ok(Record { best, recent })
    }
}

fn read_best(database: &Connection, mode: &str) -> rusqlite::Result<Option<Run>> {
    let query = "SELECT score, level, lines, pieces, ticks, keys, faults, split_1, split_2, split_3 FROM bests WHERE mode = ?";
    let best = database.query_row(query, [mode], |row| {
        let (score, level, lines, pieces, ticks, keys, faults, first, second, third) = row.try_into()?;
        Ok(Run {
            score,
            level,
            lines,
            pieces,
            time: Tick(ticks),
            keys,
            faults,
            splits: [first, second, third],
        })
    });
    best.optional()
}

fn write_best(database: &Connection, mode: &str, run: &Run) -> rusqlite::Result<()> {
    let Run { score, level, lines, pieces, time, keys, faults, splits: [first, second, third] } = *run;
    let values = params![mode, score, level, lines, pieces, time.0, keys, faults, first, second, third];
    database
        .execute("INSERT OR REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        .map(drop)
}

fn add_recent(database: &Connection, mode: &str, figure: i64) -> rusqlite::Result<()> {
    database.execute("INSERT INTO recent_runs (mode, figure) VALUES (?, ?)", params![mode, figure])?;
    let older = "DELETE FROM recent_runs WHERE id IN (SELECT id FROM recent_runs WHERE mode = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
    database.execute(older, params![mode, MAX_RECENT_RUNS]).map(drop)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use linefeud_core::bot::Level;
    use linefeud_core::private::Ruleset;

    use super::*;
    use crate::solo::{Mode, Opposition};

    /// Records a run of classic, and gives the score of the best before it.
    fn record(bests: &Bests, level: u8, score: i64) -> Result<Option<i64>, BestsError> {
        let run = Run { score, ..Run::default() };
        Ok(bests.record(SoloGame::Classic { level }, Some(&run))?.best.map(|best| best.score))
    }

    fn fresh() -> (tempfile::TempDir, Bests) {
        let folder = tempfile::tempdir().unwrap();
        let bests = Bests::of(&Home::at(folder.path().join("not yet made")));
        (folder, bests)
    }

    #[test]
    fn each_mode_keeps_its_own_best() {
        let (_folder, bests) = fresh();
        let before = [(1, 5), (1, 3), (2, 1), (1, 8), (1, 0)]
            .map(|(mode, score)| record(&bests, mode, score).unwrap());
        assert_eq!(before, [None, Some(5), None, Some(5), Some(8)]);
    }

    #[test]
    fn only_the_last_runs_that_count_are_kept() {
        let (_folder, bests) = fresh();
        (0..40).for_each(|score| _ = record(&bests, 1, score).unwrap());
        record(&bests, 2, 99).unwrap();
        assert_eq!(bests.record(SoloGame::Classic { level: 1 }, None).unwrap().recent, Vec::from_iter(4..40));
    }

    #[test]
    fn games_that_end_together_lose_no_best() {
        let (_folder, bests) = fresh();
        std::thread::scope(|scope| {
            for game in 0..4 {
                let bests = &bests;
                scope.spawn(move || (0..5).for_each(|run| _ = record(bests, 1, 4 * run + game).unwrap()));
            }
        });
        assert_eq!(record(&bests, 1, 0).unwrap(), Some(19));
    }

    #[test]
    fn a_write_that_was_cut_off_is_rolled_back() {
        let ((_folder, bests), (_other_folder, killed)) = (fresh(), fresh());
        record(&bests, 1, 5).unwrap();
        // The copies are as a kill would leave the files: changed pages on disk, and their journal beside
        // them.
        let writer = Connection::open(&bests.path).unwrap();
        writer.execute_batch("BEGIN; UPDATE bests SET score = 999").unwrap();
        writer.cache_flush().unwrap();
        fs::create_dir(killed.path.parent().unwrap()).unwrap();
        for extension in ["sqlite", "sqlite-journal"] {
            fs::copy(bests.path.with_extension(extension), killed.path.with_extension(extension)).unwrap();
        }
        assert_eq!(record(&killed, 1, 0).unwrap(), Some(5));
    }

    #[test]
    fn a_damaged_or_later_database_is_reported_and_left_as_it_is() {
        let (_folder, bests) = fresh();
        record(&bests, 1, 5).unwrap();
        let sound = fs::read(&bests.path).unwrap();
        let overwritten = |range: std::ops::Range<usize>| {
            let mut bytes = sound.clone();
            bytes[range].fill(7);
            bytes
        };
        // The damage is to the header, a page, the end, and the schema's version.
        for bytes in
            [overwritten(0..16), overwritten(4096..8192), sound[..5000].to_vec(), overwritten(63..64)]
        {
            fs::write(&bests.path, &bytes).unwrap();
            assert!(matches!(record(&bests, 1, 9), Err(BestsError::Damaged(_) | BestsError::TooNew)));
            assert!(fs::read(&bests.path).unwrap() == bytes);
        }
    }

    #[test]
    fn the_released_database_opens_whole() {
        let (released, folder) =
            (include_bytes!("../../../tests/formats/bests-1.sqlite"), tempfile::tempdir().unwrap());
        assert_eq!(released[60..64], [0, 0, 0, 1], "its schema's version");
        let bests = Bests::of(&Home::at(folder.path().to_owned()));
        fs::write(folder.path().join("bests.sqlite"), released).unwrap();
        let versus = Mode::Versus { bots: 2, level: Level::default() };
        let [marathon, endless] = [false, true].map(|endless| Mode::Marathon { level: 5, endless });
        for (score, mode) in (1000..).zip([
            Mode::Classic { level: 1 },
            marathon,
            endless,
            Mode::Sprint,
            Mode::Ultra,
            Mode::Dig,
            versus,
        ]) {
            let old = Run { score, level: 5, lines: 40, pieces: 101, time: Tick(3600), ..Run::default() };
            let new = Run {
                score: 9999,
                time: Tick(9),
                keys: Some(300),
                faults: Some(2),
                splits: [Some(1), Some(2), None],
                ..old
            };
            let before = |run| bests.record(mode.into(), Some(run)).unwrap().best.unwrap();
            assert_eq!([&old, &new, &old].map(before), [old, old, new]);
        }
    }

    #[test]
    fn the_database_with_splits_and_recent_runs_opens_whole() {
        let (pinned, folder) =
            (include_bytes!("../../../tests/formats/bests-2.sqlite"), tempfile::tempdir().unwrap());
        assert_eq!(pinned[60..64], [0, 0, 0, 2], "its schema's version");
        let bests = Bests::of(&Home::at(folder.path().to_owned()));
        fs::write(&bests.path, pinned).unwrap();
        let set = Opposition {
            ruleset: Ruleset::Surge,
            pace: Some(1.5),
            first_to: 3,
            ..Opposition::of(2, Level::default())
        };
        let sprints = [20, 100, 1000].map(|lines| SoloGame::Sprint { lines });
        let digs = [18, 100].map(|rows| SoloGame::Dig { rows });
        for (number, game) in (0..).zip(sprints.into_iter().chain(digs).chain([SoloGame::Versus(set)])) {
            let best = Run {
                score: 2000 + number,
                level: 5,
                lines: 40,
                pieces: 101,
                time: Tick(3600),
                keys: Some(300),
                faults: Some(2),
                splits: [900, 1800, 2700].map(Some),
            };
            let record = bests.record(game, None).unwrap();
            assert_eq!((record.best, record.recent), (Some(best), vec![4000 + number, 3600]));
        }
        let migrated = bests.record(SoloGame::Ultra, None).unwrap().best.unwrap();
        assert_eq!((migrated.score, migrated.keys, migrated.splits), (1004, None, [None; 3]));
    }
}
