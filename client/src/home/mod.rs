//! What a player keeps on their machine.

mod backlog;
mod bests;
mod identities;
mod recent_servers;
mod seat_file;
mod settings;
mod settings_file;
mod text_file;
mod toml_file;
mod trouble;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;

use self::backlog::Backlog;
pub(crate) use bests::{Bests, BestsError, Run};
pub use identities::Identities;
pub use seat_file::SeatFile;
pub use settings::Settings;
pub use settings_file::SettingsError;
pub use text_file::read_text;
pub use toml_file::{TomlDialect, TomlEntry, TomlFile, TomlProblem};
pub(crate) use trouble::{is_disk_full, trouble};

/// The platform's folders for Linefeud, or the one that `LINEFEUD_HOME` names. They are made only when
/// something is saved.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
    backlog: Arc<Backlog>,
}

impl Home {
    pub fn find() -> io::Result<Self> {
        if let Some(folder) = std::env::var_os("LINEFEUD_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder.into()));
        }
        let folders = etcetera::choose_base_strategy()
            .map_err(|_| io::Error::other("this user has no home folder; set LINEFEUD_HOME to one"))?;
        Ok(Self {
            config: folders.config_dir().join("linefeud"),
            data: folders.data_dir().join("linefeud"),
            backlog: Arc::default(),
        })
    }

    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder, backlog: Arc::default() }
    }

    /// The folder for everything but the settings.
    pub fn data(&self) -> &std::path::Path {
        &self.data
    }

    pub fn server_file(&self) -> PathBuf {
        self.config.join("server.toml")
    }

    pub fn settings_path(&self) -> PathBuf {
        self.config.join("config.toml")
    }
}
