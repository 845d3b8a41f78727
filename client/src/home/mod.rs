//! What a player keeps on their machine.

mod backlog;
mod bests;
mod identities;
mod import;
mod recent_servers;
mod seat_file;
mod settings;
mod settings_file;
mod text_file;
mod toml_file;
mod trouble;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use etcetera::BaseStrategy;
use linefeud_protocol::private::{remove_abandoned_drafts, remove_abandoned_drafts_of_any_release};
use linefeud_protocol::replay::Shelf;

use self::backlog::Backlog;
pub(crate) use bests::{Bests, BestsError, Record};
pub use identities::Identities;
pub use import::{ImportError, import_ttc};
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
    /// Also clears away what killed processes have left half-written there.
    pub fn find() -> io::Result<Self> {
        Self::locate().inspect(Self::remove_litter)
    }

    fn locate() -> io::Result<Self> {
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

    fn remove_litter(&self) {
        // The settings are written beside the file that a link leads to.
        let linked = fs::canonicalize(self.settings_path()).ok();
        let shared = [&*self.config, &self.data].into_iter().chain(linked.as_deref().and_then(Path::parent));
        shared.for_each(remove_abandoned_drafts);
        let names = fs::read_dir(self.identities_folder()).into_iter().flatten().flatten();
        for folder in names.map(|name| name.path()).chain([Shelf::folder(&self.data)]) {
            remove_abandoned_drafts_of_any_release(&folder);
        }
    }

    fn identities_folder(&self) -> PathBuf {
        self.data.join("identities")
    }

    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder, backlog: Arc::default() }
    }

    /// The folder for everything but the settings.
    pub fn data(&self) -> &Path {
        &self.data
    }

    pub fn server_file(&self) -> PathBuf {
        self.config.join("server.toml")
    }

    pub fn settings_path(&self) -> PathBuf {
        self.config.join("config.toml")
    }
}
