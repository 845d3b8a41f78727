//! The operator's bans, which are kept in `bans.json`. Servers that share a home share the file, so each
//! writes only its own changes into it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use linefeud_protocol::Name;
use linefeud_protocol::private::{Durability, IfExists, write_atomically};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::caller::network;
use crate::file_lock::try_lock;
use crate::fingerprint::Fingerprint;

const MAX_BANS: usize = 1000;
const MAX_FILE_BYTES: u64 = 1024 * 1024;
/// Another server's write is waited for this often, and this long each time.
const LOCK_TRIES: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

#[derive(Debug, thiserror::Error)]
#[error("cannot read the bans in {path}: {problem}; mend the file, or move it away to lift them all")]
pub struct BadBans {
    path: PathBuf,
    problem: io::Error,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    Identity(Fingerprint),
    Address(IpAddr),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ban {
    #[serde(flatten)]
    pub(crate) target: Target,
    /// The name that the banned person had at the time.
    pub(crate) name: Option<Name>,
}

impl Target {
    pub(crate) fn address(ip: IpAddr) -> Self {
        Self::Address(network(ip))
    }
}

#[derive(Default)]
pub(crate) struct Bans {
    path: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    list: Vec<Ban>,
    /// The changes that the file does not have yet, the oldest first. Each target has at most one.
    unsaved: Vec<Change>,
}

/// A target with its ban, or with `None` if that has been lifted.
type Change = (Target, Option<Ban>);

impl Bans {
    pub(crate) fn load(home: &Path) -> Result<Self, BadBans> {
        let path = home.join("bans.json");
        match read(&path) {
            Ok(list) => Ok(Self { path: Some(path), state: State { list, unsaved: Vec::new() }.into() }),
            Err(problem) => Err(BadBans { path, problem }),
        }
    }

    pub(crate) fn holds(&self, target: Target) -> bool {
        self.state.lock().list.iter().any(|ban| ban.target == target)
    }

    pub(crate) fn all(&self) -> Vec<Ban> {
        self.state.lock().list.clone()
    }

    /// Returns false if the list has no space for the ban.
    pub(crate) fn add(&self, ban: Ban) -> bool {
        let mut state = self.state.lock();
        let has_space = state.list.iter().filter(|other| other.target != ban.target).count() < MAX_BANS;
        if has_space {
            state.change((ban.target, Some(ban)));
        }
        has_space
    }

    /// Returns the bans that were lifted.
    pub(crate) fn lift(&self, is_meant: impl Fn(&Ban) -> bool) -> Vec<Ban> {
        let mut state = self.state.lock();
        let lifted: Vec<_> = state.list.iter().filter(|ban| is_meant(ban)).cloned().collect();
        lifted.iter().for_each(|ban| state.change((ban.target, None)));
        lifted
    }

    pub(crate) fn has_unsaved(&self) -> bool {
        !self.state.lock().unsaved.is_empty()
    }

    /// Writes our changes into the file, and takes in all else that it holds. This blocks, and is for one
    /// thread only. The file is replaced whole or not at all, and only its owner can read it.
    pub(crate) fn sync(&self) -> io::Result<()> {
        let changes = self.state.lock().unsaved.clone();
        let stored = self.path.as_deref().map(|path| merge(path, &changes)).transpose()?;
        let State { list, unsaved } = &mut *self.state.lock();
        unsaved.retain(|change| !changes.contains(change));
        if let Some(stored) = stored {
            *list = stored;
            unsaved.iter().for_each(|change| apply(change, list));
        }
        Ok(())
    }
}

impl State {
    fn change(&mut self, change: Change) {
        apply(&change, &mut self.list);
        self.unsaved.retain(|(target, _)| *target != change.0);
        self.unsaved.push(change);
    }
}

fn apply((target, ban): &Change, list: &mut Vec<Ban>) {
    list.retain(|other| other.target != *target);
    list.extend(ban.clone());
}

fn read(path: &Path) -> io::Result<Vec<Ban>> {
    match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        file => Ok(serde_json::from_str(&io::read_to_string(file?.take(MAX_FILE_BYTES))?)?),
    }
}

/// Returns what the file holds with these changes.
fn merge(path: &Path, changes: &[Change]) -> io::Result<Vec<Ban>> {
    if changes.is_empty() {
        return read(path);
    }
    let _turn = lock(&path.with_extension("lock"))?;
    let mut list = read(path)?;
    changes.iter().for_each(|change| apply(change, &mut list));
    write_atomically(path, &serde_json::to_vec_pretty(&list)?, IfExists::Replace, Durability::Synced)?;
    Ok(list)
}

fn lock(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    for _ in 0..LOCK_TRIES {
        match try_lock(path)? {
            Some(file) => return Ok(file),
            None => std::thread::sleep(LOCK_PAUSE),
        }
    }
    Err(ErrorKind::ResourceBusy.into())
}

#[cfg(test)]
mod tests {
    use linefeud_protocol::Token;

    use super::*;

    #[test]
    fn the_released_file_opens_whole_and_is_saved_as_it_was() {
        let (released, home) =
            (include_str!("../../../tests/formats/bans.json"), tempfile::tempdir().unwrap());
        fs::write(home.path().join("bans.json"), released).unwrap();
        let bans = Bans::load(home.path()).unwrap();
        assert!(bans.holds(Target::Identity(Fingerprint::of_identity(Token([0xee; 16])))));
        assert!(bans.holds(Target::address([192, 0, 2, 1].into())));
        // Banning them again in their order makes the file be written.
        assert!(bans.all().into_iter().all(|ban| bans.add(ban)));
        fs::remove_file(home.path().join("bans.json")).unwrap();
        bans.sync().unwrap();
        assert_eq!(fs::read_to_string(home.path().join("bans.json")).unwrap(), released.trim_end());
    }
}
