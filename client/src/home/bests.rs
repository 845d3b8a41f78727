//! The best run of each solo mode, in SQLite, whose locks and journal make it safe for two games at
//! once and for a kill in the middle of a write.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use linefeud_core::Tick;
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};

use super::{Home, is_disk_full, trouble};

const SCHEMA_VERSION: u32 = 1;
const SCHEMA: &str = "CREATE TABLE bests (
    mode TEXT PRIMARY KEY,
    score INTEGER NOT NULL,
    level INTEGER NOT NULL,
    lines INTEGER NOT NULL,
    pieces INTEGER NOT NULL,
    ticks INTEGER NOT NULL
) STRICT";

/// How long to wait for another game's write.
const BUSY_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) score: i64,
    pub(crate) level: u32,
    pub(crate) lines: u32,
    pub(crate) pieces: u32,
    pub(crate) time: Tick,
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

    /// Returns the best before this run. If `beats` says true of that best, `run` replaces it.
    pub(crate) fn record(
        &self,
        mode: &str,
        run: Run,
        beats: impl FnOnce(Option<&Run>) -> bool,
    ) -> Result<Option<Run>, BestsError> {
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        // SQLite would not say why it cannot make a file.
        if !self.path.exists() {
            File::options().create(true).append(true).open(&self.path)?;
        }
        let mut connection = Connection::open(&self.path)?;
        connection.busy_timeout(BUSY_TIME)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        match transaction.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => {
                transaction.execute(SCHEMA, [])?;
                transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
            }
            SCHEMA_VERSION => {}
            _ => return Err(BestsError::TooNew),
        }

        let query = "SELECT score, level, lines, pieces, ticks FROM bests WHERE mode = ?";
        let best = transaction.query_row(query, [mode], |row| {
            let (score, level, lines, pieces, ticks) = row.try_into()?;
            Ok(Run { score, level, lines, pieces, time: Tick(ticks) })
        });
        let best = best.optional()?;
        if beats(best.as_ref()) {
            let values = params![mode, run.score, run.level, run.lines, run.pieces, run.time.0];
            transaction.execute("INSERT OR REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?)", values)?;
        }
        transaction.commit()?;
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use linefeud_core::bot::Level;

    use super::*;
    use crate::mode::Mode;

    fn record(bests: &Bests, mode: &str, score: i64) -> Result<Option<i64>, BestsError> {
        let run = Run { score, level: 1, lines: 2, pieces: 3, time: Tick(4) };
        Ok(bests.record(mode, run, |best| best.is_none_or(|best| score > best.score))?.map(|best| best.score))
    }

    fn fresh() -> (tempfile::TempDir, Bests) {
        let folder = tempfile::tempdir().unwrap();
        let bests = Bests::of(&Home::at(folder.path().join("not yet made")));
        (folder, bests)
    }

    #[test]
    fn each_mode_keeps_its_own_best() {
        let (_folder, bests) = fresh();
        let before = [("a", 5), ("a", 3), ("b", 1), ("a", 8), ("a", 0)]
            .map(|(mode, score)| record(&bests, mode, score).unwrap());
        assert_eq!(before, [None, Some(5), None, Some(5), Some(8)]);
    }

    #[test]
    fn games_that_end_together_lose_no_best() {
        let (_folder, bests) = fresh();
        std::thread::scope(|scope| {
            for game in 0..4 {
                let bests = &bests;
                scope.spawn(move || (0..5).for_each(|run| _ = record(bests, "a", 4 * run + game).unwrap()));
            }
        });
        assert_eq!(record(&bests, "a", 0).unwrap(), Some(19));
    }

    #[test]
    fn a_write_that_was_cut_off_is_rolled_back() {
        let ((_folder, bests), (_other_folder, killed)) = (fresh(), fresh());
        record(&bests, "a", 5).unwrap();
        // The copies are as a kill would leave the files: changed pages on disk, and their journal beside
        // them.
        let writer = Connection::open(&bests.path).unwrap();
        writer.execute_batch("BEGIN; UPDATE bests SET score = 999").unwrap();
        writer.cache_flush().unwrap();
        fs::create_dir(killed.path.parent().unwrap()).unwrap();
        for extension in ["sqlite", "sqlite-journal"] {
            fs::copy(bests.path.with_extension(extension), killed.path.with_extension(extension)).unwrap();
        }
        assert_eq!(record(&killed, "a", 0).unwrap(), Some(5));
    }

    #[test]
    fn a_damaged_or_later_database_is_reported_and_left_as_it_is() {
        let (_folder, bests) = fresh();
        record(&bests, "a", 5).unwrap();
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
            assert!(matches!(record(&bests, "a", 9), Err(BestsError::Damaged(_) | BestsError::TooNew)));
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
            let run = Run { score, level: 5, lines: 40, pieces: 101, time: Tick(3600) };
            assert_eq!(bests.record(&mode.key(), Run { score: 9999, ..run }, |_| true).unwrap(), Some(run));
            assert_eq!(record(&bests, &mode.key(), 0).unwrap(), Some(9999));
        }
    }
}
