//! Opens the server's SQLite files. All of this blocks.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

/// How long to wait for another program that has the file locked.
const BUSY_TIME: Duration = Duration::from_secs(3);
/// SQLite's default cache would grow with the file, to 2 MiB. The system caches the file anyway.
const CACHE_KIB: i32 = 128;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("the file is damaged")]
    Damaged,
    #[error("the file is from a later version of Linefeud")]
    TooNew,
}

impl Trouble {
    /// Whether another try may succeed. Only a file that we cannot understand is given up on.
    pub(crate) fn may_pass(&self) -> bool {
        match self {
            Self::Database(error) => !matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)
            ),
            Self::File(_) => true,
            Self::Damaged | Self::TooNew => false,
        }
    }
}

/// Makes the file if it is missing. It tells of protected rooms, so it is its owner's alone.
pub(crate) fn connect(path: &Path) -> Result<Connection, Trouble> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut file = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    if let Err(error) = file.write(true).create_new(true).open(path)
        && error.kind() != ErrorKind::AlreadyExists
    {
        return Err(error.into());
    }
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIME)?;
    connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
    Ok(connection)
}

/// Checks that the file is sound, and brings it up to date. Each of the `schemas` leads to the next version, and
/// `fill` gives a new file its first rows. A file that is up to date is only read, so it opens on a full disk too.
pub(crate) fn prepare(
    connection: &mut Connection,
    schemas: &[&str],
    fill: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<()>,
) -> Result<(), Trouble> {
    let version_of =
        |file: &Connection| file.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    let newest = schemas.len() as u32;
    if connection.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))? != "ok" {
        return Err(Trouble::Damaged);
    }
    if version_of(connection)? < newest {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another server may have come first.
        let found = version_of(&transaction)?;
        schemas.iter().skip(found as usize).try_for_each(|schema| transaction.execute_batch(schema))?;
        if found == 0 {
            fill(&transaction)?;
        }
        transaction.pragma_update(None, "user_version", found.max(newest))?;
        transaction.commit()?;
    }
    if version_of(connection)? == newest { Ok(()) } else { Err(Trouble::TooNew) }
}

/// Each table's columns and each index, for comparing a new file with one that has been migrated.
#[cfg(test)]
pub(crate) fn outline(path: &Path) -> Vec<String> {
    let query = "SELECT concat_ws(' ', item.name, field.name, field.type, field.\"notnull\", field.dflt_value, field.pk)
        FROM sqlite_schema AS item LEFT JOIN pragma_table_info(item.name) AS field ORDER BY item.name, field.cid";
    let connection = Connection::open(path).unwrap();
    let mut statement = connection.prepare(query).unwrap();
    statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}
