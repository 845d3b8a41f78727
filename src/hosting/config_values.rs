//! The kinds of value that only `server.toml` has. No problem quotes a secret.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use linefeud_client::private::{TomlEntry, TomlProblem};
use linefeud_protocol::{Password, Sentence};

use crate::secret;

/// A key with this ending gives the path of a secret, in place of the secret itself.
pub(super) const FILE_ENDING: &str = "_file";

pub(super) fn unknown_key(entry: &TomlEntry<'_>) -> TomlProblem {
    entry.problem("is not a setting here; check its spelling, and the table that it is under")
}

pub(super) fn table<'a>(entry: &TomlEntry<'a>) -> Result<Vec<TomlEntry<'a>>, TomlProblem> {
    entry.entries().ok_or_else(|| entry.problem("must be a table, in square brackets"))?.into_iter().collect()
}

pub(super) fn parsed<T: FromStr<Err: Display>>(entry: &TomlEntry<'_>) -> Result<T, TomlProblem> {
    entry.text()?.trim().parse().map_err(|why| entry.unusable(why))
}

pub(super) fn sentence(entry: &TomlEntry<'_>) -> Result<Sentence, TomlProblem> {
    let line = entry.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = line.chars().count() <= Sentence::MAX_CHARS;
    fits.then(|| Sentence::new(&line))
        .ok_or_else(|| entry.problem(format!("can have at most {} characters", Sentence::MAX_CHARS)))
}

/// Reads a secret, and adds the file that holds it to `secret_files`. A path starts at the folder of
/// `config`.
pub(super) fn password(
    entry: &TomlEntry<'_>,
    config: &Path,
    secret_files: &mut Vec<PathBuf>,
) -> Result<Password, TomlProblem> {
    if !entry.key.ends_with(FILE_ENDING) {
        secret_files.push(config.to_owned());
        return entry.text()?.parse().map_err(|why| entry.unusable(why));
    }
    let path = config.with_file_name("").join(entry.text()?);
    let secret = secret::from_file(&path).map_err(|why| entry.unusable(format!("{why:#}")));
    secret_files.push(path);
    secret
}
