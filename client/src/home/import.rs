//! Takes the settings of another game into `config.toml`.

use std::io;
use std::path::Path;

use linefeud_client_logic::private::{BadTtc, Import};

use super::{Home, Settings, SettingsError, read_text, trouble};

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("there is no such file")]
    Missing,
    #[error("{0}")]
    Unreadable(io::Error),
    #[error(transparent)]
    Unusable(#[from] BadTtc),
    #[error("the settings cannot be saved: {}", trouble(.0))]
    Unsaved(io::Error),
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

/// Saves the keys and the handling of TETR.IO's `.ttc` file. The rest of the settings stays as it is.
pub fn import_ttc(home: &Home, path: &Path) -> Result<Import, ImportError> {
    let text = read_text(path).map_err(ImportError::Unreadable)?.ok_or(ImportError::Missing)?;
    let before = Settings::load(home)?;
    let import = Import::of_ttc(&text, before.keys.clone(), before.handling)?;
    let after = Settings { keys: import.bindings.clone(), handling: import.handling, ..before.clone() };
    match after.save_changes(&before, home) {
        Ok(()) => Ok(import),
        Err(SettingsError::Unwritable { problem, .. }) => Err(ImportError::Unsaved(problem)),
        Err(other) => Err(other.into()),
    }
}
