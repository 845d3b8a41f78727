//! A seat's token on disk, so that a client which was killed and started again gets its seat back.

use std::fs::{self, File, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use linefeud_protocol::private::normal_name;
use linefeud_protocol::{Name, RoomName, Token};

use super::{Home, is_disk_full};
use crate::address::Address;

/// How many windows with one name in one room can each keep a seat.
const MAX_WINDOWS: u32 = 16;

/// The file is locked while in use, so that a second window gets a file, and a seat, of its own.
pub struct SeatFile {
    /// The path of each window's file, but for the window's number.
    stem: PathBuf,
    /// There is no file while the disk is too full to make one.
    locked: Option<(File, PathBuf)>,
    /// The token that the file holds.
    token: Option<Token>,
}

impl SeatFile {
    /// Returns `None` if the home cannot be written. Play then goes on with the token in memory.
    pub fn claim(home: &Home, address: &Address, room: &RoomName, name: &Name) -> Option<Self> {
        // The hash only makes a safe file name. A seat is kept for minutes, so the hash need not be stable.
        let mut hasher = DefaultHasher::new();
        (address.with_room(None), room, normal_name(name)).hash(&mut hasher);
        let stem = home.data.join("seats").join(format!("{:016x}-", hasher.finish()));
        let locked = match lock_any(&stem) {
            Err(error) if !is_disk_full(&error) => return None,
            locked => locked.ok(),
        };
        let token =
            locked.as_ref().and_then(|(file, _)| io::read_to_string(file.take(32)).ok()?.parse().ok());
        Some(Self { stem, locked, token })
    }

    pub(crate) fn token(&self) -> Option<Token> {
        self.token
    }

    /// Writes the token, unless the file holds it already.
    pub(crate) fn keep(&mut self, token: Token) -> io::Result<()> {
        if self.token != Some(token) {
            let (file, _) = match &mut self.locked {
                Some(locked) => locked,
                none => none.insert(lock_any(&self.stem)?),
            };
            file.rewind()?;
            file.write_all(token.to_string().as_bytes())?;
            self.token = Some(token);
        }
        Ok(())
    }

    pub(crate) fn remove(mut self) {
        self.token = None;
    }
}

impl Drop for SeatFile {
    fn drop(&mut self) {
        if let (None, Some((_, path))) = (self.token, &self.locked) {
            fs::remove_file(path).ok();
        }
    }
}

/// Locks the first file that no other window has.
fn lock_any(stem: &Path) -> io::Result<(File, PathBuf)> {
    stem.parent().map(fs::create_dir_all).transpose()?;
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let lock = |window: u32| {
        let mut path = stem.to_owned();
        path.as_mut_os_string().push(window.to_string());
        let file = options.open(&path)?;
        file.try_lock()?;
        Ok((file, path))
    };
    (1..MAX_WINDOWS).find_map(|window| lock(window).ok()).map_or_else(|| lock(MAX_WINDOWS), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_found_however_its_room_was_named_and_no_empty_file_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let (home, room) = (Home::at(folder.path().to_owned()), "den".parse().unwrap());
        let claim = |address: &str| {
            SeatFile::claim(&home, &address.parse().unwrap(), &room, &Name::salvage("ada")).unwrap()
        };
        claim("box/r/den").keep(Token([1; 16])).unwrap();
        assert_eq!([claim("box").token(), claim("other").token()], [Some(Token([1; 16])), None]);
        assert_eq!(fs::read_dir(folder.path().join("seats")).unwrap().count(), 1);
    }
}
