//! Who a player is on each server: a token for each name and server, one to a file.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use linefeud_protocol::private::{Durability, IfExists, write_atomically};
use linefeud_protocol::{Name, ServerId, Token};
use parking_lot::Mutex;

use super::Home;

const MAX_SERVERS: usize = 4096;

/// The identities of one name. Where the home cannot be written, a player is someone new each time.
#[derive(Clone)]
pub struct Identities {
    folder: PathBuf,
    /// Clones share these tokens, so that a player who is renamed meanwhile stays the same person.
    in_use: Arc<Mutex<BTreeMap<ServerId, Token>>>,
}

impl Identities {
    pub fn of(home: &Home, name: &Name) -> Self {
        // The folder has the name in hexadecimal, since a name may hold anything that a path must not.
        let safe: String = name.as_str().bytes().map(|byte| format!("{byte:02x}")).collect();
        Self { folder: home.data.join("identities").join(safe), in_use: Arc::default() }
    }

    pub(crate) fn load(&self) -> BTreeMap<ServerId, Token> {
        let read = |entry: fs::DirEntry| {
            let server = entry.file_name().to_str()?.parse().ok()?;
            let token = io::read_to_string(fs::File::open(entry.path()).ok()?.take(32)).ok()?.parse().ok()?;
            Some((ServerId(server), token))
        };
        fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .take(MAX_SERVERS)
            .filter_map(read)
            .chain(self.in_use.lock().clone())
            .collect()
    }

    pub(crate) fn remember(&self, server: ServerId, token: Token) {
        if self.in_use.lock().insert(server, token).is_none() {
            self.save(server, token).ok();
        }
    }

    /// Writes a token to its file. It fails if this name has an identity on that server already.
    fn save(&self, server: ServerId, token: Token) -> io::Result<()> {
        write_atomically(
            &self.path(server),
            token.to_string().as_bytes(),
            IfExists::Fail,
            Durability::Unsynced,
        )
    }

    /// Carries the identities over to a new name, except on servers where that name is someone already.
    pub(crate) fn move_to(&self, renamed: &Self) {
        for (server, token) in self.load() {
            if renamed.save(server, token).is_ok() {
                fs::remove_file(self.path(server)).ok();
            }
        }
    }

    fn path(&self, server: ServerId) -> PathBuf {
        self.folder.join(server.0.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_carries_identities_along_but_takes_nobodys_place() {
        let folder = tempfile::tempdir().unwrap();
        let [ada, bob] = ["../ada", "bob"]
            .map(|name| Identities::of(&Home::at(folder.path().to_owned()), &Name::salvage(name)));
        let (server, token) = (|byte| ServerId(Token([byte; 16])), |byte| Token([byte; 16]));
        for (who, on, is) in [(&ada, 1, 10), (&ada, 2, 20), (&bob, 2, 30)] {
            who.save(server(on), token(is)).unwrap();
        }
        ada.move_to(&bob);
        assert_eq!(bob.load(), [(server(1), token(10)), (server(2), token(30))].into());
        assert_eq!(ada.load(), [(server(2), token(20))].into());
    }

    #[test]
    fn a_player_who_is_renamed_in_a_room_is_the_same_person_in_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let of = |name| Identities::of(&Home::at(folder.path().to_owned()), &Name::salvage(name));
        let (server, token, playing) = (ServerId(Token([1; 16])), Token([2; 16]), of("ada"));
        playing.clone().remember(server, token);
        of("ada").move_to(&of("zoe"));
        assert_eq!(playing.load(), [(server, token)].into());
        playing.remember(server, token);
        assert_eq!([of("ada").load().len(), of("zoe").load().len()], [0, 1]);
    }

    #[test]
    fn the_released_layout_is_read() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("identities/616461")).unwrap();
        fs::write(folder.path().join("identities/616461").join("0c".repeat(16)), "0b".repeat(16)).unwrap();
        let loaded = Identities::of(&Home::at(folder.path().to_owned()), &Name::salvage("ada")).load();
        assert_eq!(loaded, [(ServerId(Token([12; 16])), Token([11; 16]))].into());
    }
}
