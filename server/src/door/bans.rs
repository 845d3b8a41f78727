//! The operator's bans, which are kept in `bans.json`.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use linefeud_protocol::Name;
use linefeud_protocol::private::{Durability, IfExists, write_atomically};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::caller::network;
use crate::fingerprint::Fingerprint;

const MAX_BANS: usize = 1000;
const MAX_FILE_BYTES: u64 = 1024 * 1024;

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

#[derive(Clone, Serialize, Deserialize)]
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
    list: Mutex<Vec<Ban>>,
    /// This lock is held while the file is written, so that an older list never replaces a newer one.
    saving: Mutex<()>,
}

impl Bans {
    pub(crate) fn load(home: &Path) -> Result<Self, BadBans> {
        let path = home.join("bans.json");
        let list = match File::open(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Vec::new())
            }
            file => file
                .and_then(|file| Ok(serde_json::from_str(&io::read_to_string(file.take(MAX_FILE_BYTES))?)?)),
        };
        match list {
            Ok(list) => Ok(Self { path: Some(path), list: Mutex::new(list), saving: Mutex::default() }),
            Err(problem) => Err(BadBans { path, problem }),
        }
    }

    pub(crate) fn holds(&self, target: Target) -> bool {
        self.list.lock().iter().any(|ban| ban.target == target)
    }

    pub(crate) fn all(&self) -> Vec<Ban> {
        self.list.lock().clone()
    }

    /// Returns false if the list has no space for the ban.
    pub(crate) fn add(&self, ban: Ban) -> bool {
        let mut list = self.list.lock();
        list.retain(|other| other.target != ban.target);
        let has_space = list.len() < MAX_BANS;
        list.extend(has_space.then_some(ban));
        has_space
    }

    /// Returns the bans that were lifted.
    pub(crate) fn lift(&self, is_meant: impl Fn(&Ban) -> bool) -> Vec<Ban> {
        self.list.lock().extract_if(.., |ban| is_meant(ban)).collect()
    }

    /// Blocks while it writes. The file is replaced whole or not at all, and only its owner can read it.
    pub(crate) fn save(&self) -> io::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let _turn = self.saving.lock();
        write_atomically(
            path,
            &serde_json::to_vec_pretty(&self.all())?,
            IfExists::Replace,
            Durability::Synced,
        )
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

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
        bans.save().unwrap();
        assert_eq!(fs::read_to_string(home.path().join("bans.json")).unwrap(), released.trim_end());
    }
}
