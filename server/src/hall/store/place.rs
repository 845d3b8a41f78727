//! Decides which file holds a server's rooms. Servers that share a home have one each, named for its port, as
//! that is where its invites lead. A running server holds a lock beside its file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use linefeud_protocol::private::OptionSet;

use crate::file_lock::try_lock;
use crate::options::ServerOptions;

/// The most servers on one home that may have the same port, each on an address of its own.
const MAX_ON_A_PORT: u32 = 16;

/// Where a server's file belongs, and the options that its rooms are stored as changes of.
pub(super) struct Place {
    folder: PathBuf,
    kind: &'static str,
    port: u16,
    pub(super) first_options: OptionSet,
}

/// No other server uses the file at `path` until this is dropped.
pub(super) struct HeldFile {
    pub(super) path: PathBuf,
    _lock: File,
}

impl Place {
    pub(super) fn of(options: &ServerOptions) -> Option<Self> {
        Some(Self {
            folder: options.home.as_ref()?.join("rooms"),
            kind: if options.is_hosted { "host" } else { "serve" },
            port: options.port,
            first_options: options.room.first_options(),
        })
    }

    pub(super) fn path(&self) -> PathBuf {
        self.nth_path(1)
    }

    /// A server on a port that has no file yet has moved there, if another of its kind has stopped. It takes
    /// over that one's file.
    pub(super) fn hold_file(&self) -> io::Result<HeldFile> {
        fs::create_dir_all(&self.folder)?;
        let free = (1..=MAX_ON_A_PORT).find_map(|number| HeldFile::take(self.nth_path(number)).transpose());
        let held = free.ok_or(ErrorKind::ResourceBusy)??;
        if !held.path.exists()
            && let Some(stopped) = self.last_stopped()?
        {
            // A kill can leave a journal, without which the file is not whole.
            let journal = |path: &Path| path.with_extension("sqlite-journal");
            if journal(&stopped.path).exists() {
                fs::rename(journal(&stopped.path), journal(&held.path))?;
            }
            fs::rename(&stopped.path, &held.path)?;
            fs::remove_file(stopped.path.with_extension("lock")).ok();
        }
        Ok(held)
    }

    fn nth_path(&self, number: u32) -> PathBuf {
        let suffix = if number > 1 { format!("-{number}") } else { String::new() };
        self.folder.join(format!("{}-{}{suffix}.sqlite", self.kind, self.port))
    }

    /// The newest file of this kind whose server is not running.
    fn last_stopped(&self) -> io::Result<Option<HeldFile>> {
        let of_this_kind = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix(self.kind)?.strip_suffix(".sqlite")?;
            Some((entry.metadata().ok()?.modified().ok()?, entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(of_this_kind).collect();
        files.sort();
        Ok(files
            .into_iter()
            .rev()
            .find_map(|(_, path)| HeldFile::take(path).ok()?.filter(|held| held.path.exists())))
    }
}

impl HeldFile {
    /// `None` if a running server has the file.
    fn take(path: PathBuf) -> io::Result<Option<Self>> {
        Ok(try_lock(&path.with_extension("lock"))?.map(|lock| Self { path, _lock: lock }))
    }
}
