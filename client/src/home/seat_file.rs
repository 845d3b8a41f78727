//! A seat's token on disk, so that a client which was killed and started again gets its seat back.

use std::fs::{self, File, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use linefeud_protocol::{Name, RoomName, Token};

use super::Home;
use crate::address::Address;

/// How many windows with one name in one room can each keep a seat.
const MAX_WINDOWS: u32 = 16;

/// The file is locked while in use, so that a second window gets a file, and a seat, of its own.
pub struct SeatFile {
    file: File,
    path: PathBuf,
    token: Option<Token>,
}

impl SeatFile {
    /// Returns `None` if the home cannot be written. Play then goes on with the token in memory.
    pub fn claim(home: &Home, address: &Address, room: &RoomName, name: &Name) -> Option<Self> {
        // The hash only makes a safe file name. A seat is kept for minutes, so the hash need not be stable.
        let mut hasher = DefaultHasher::new();
        (address.with_room(None), room, name).hash(&mut hasher);
        let folder = home.data.join("seats");
        fs::create_dir_all(&folder).ok()?;
        (1..=MAX_WINDOWS)
            .find_map(|window| Self::lock(folder.join(format!("{:016x}-{window}", hasher.finish()))).ok())
    }

    fn lock(path: PathBuf) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true).truncate(false);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.open(&path)?;
        file.try_lock()?;
        let token = io::read_to_string((&file).take(32)).ok().and_then(|text| text.parse().ok());
        Ok(Self { file, path, token })
    }

    pub(crate) fn token(&self) -> Option<Token> {
        self.token
    }

    pub(crate) fn keep(&mut self, token: Token) {
        if self.token.replace(token) != Some(token) {
            // A full disk costs only the way back after a kill.
            self.file.rewind().and_then(|()| self.file.write_all(token.to_string().as_bytes())).ok();
        }
    }

    pub(crate) fn remove(mut self) {
        self.token = None;
    }
}

impl Drop for SeatFile {
    fn drop(&mut self) {
        if self.token.is_none() {
            fs::remove_file(&self.path).ok();
        }
    }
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
        claim("box/r/den").keep(Token([1; 16]));
        assert_eq!([claim("box").token(), claim("other").token()], [Some(Token([1; 16])), None]);
        assert_eq!(fs::read_dir(folder.path().join("seats")).unwrap().count(), 1);
    }
}
