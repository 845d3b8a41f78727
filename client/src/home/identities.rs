//! Who a player is on each server: a token for each name and server, one to a file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use data_encoding::HEXLOWER;
use linefeud_protocol::private::{Durability, IfExists, normal_name, write_atomically};
use linefeud_protocol::{Name, ServerId, Token};
use parking_lot::Mutex;

use super::Home;
use super::backlog::Backlog;

const MAX_SERVERS: usize = 4096;

/// The identities of one name. One that cannot be written lasts until the program ends.
#[derive(Clone)]
pub struct Identities {
    folder: PathBuf,
    /// Clones share these tokens, so that a player who is renamed meanwhile stays the same person.
    in_use: Arc<Mutex<BTreeMap<ServerId, Token>>>,
    backlog: Arc<Backlog>,
}

pub(crate) struct Remembered {
    /// Whether the token replaces a file that held none, as a power cut can leave it.
    pub(crate) was_damaged: bool,
}

impl Identities {
    pub fn of(home: &Home, name: &Name) -> Self {
        let folder = folder_of(&home.identities_folder(), name);
        Self { folder, in_use: Arc::default(), backlog: home.backlog.clone() }
    }

    pub(crate) fn load(&self) -> BTreeMap<ServerId, Token> {
        let read = |path: PathBuf| {
            let server = path.file_name()?.to_str()?.parse().ok()?;
            let token =
                read_token(&path).ok().flatten().or_else(|| self.backlog.text_of(&path)?.parse().ok())?;
            Some((ServerId(server), token))
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().take(MAX_SERVERS);
        files
            .map(|entry| entry.path())
            .chain(self.backlog.paths_in(&self.folder))
            .filter_map(read)
            .chain(self.in_use.lock().clone())
            .collect()
    }

    /// Takes the token that a server has accepted or issued, for [`Self::save`] to write.
    pub(crate) fn remember(&self, server: ServerId, token: Token) -> Remembered {
        let is_new = self.in_use.lock().insert(server, token).is_none();
        let Some(if_exists) = is_new.then(|| self.vacancy(server)).flatten() else {
            return Remembered { was_damaged: false };
        };
        let is_news = self.is_saved(server);
        self.backlog.add(self.path(server), token.to_string(), if_exists);
        Remembered { was_damaged: is_news && if_exists == IfExists::Replace }
    }

    /// Writes the remembered tokens, and whatever else of the home waits to be written.
    pub(crate) fn save(&self) -> io::Result<()> {
        self.backlog.write()
    }

    pub(crate) fn is_saved(&self, server: ServerId) -> bool {
        self.backlog.text_of(&self.path(server)).is_none()
    }

    /// Carries the identities over to a new name, except on servers where that name is someone already.
    pub(crate) fn move_to(&self, renamed: &Self) {
        for (server, token) in self.load() {
            let (path, text) = (renamed.path(server), token.to_string());
            let write =
                |if_exists| write_atomically(&path, text.as_bytes(), if_exists, Durability::Synced).is_ok();
            if renamed.vacancy(server).is_some_and(write) {
                fs::remove_file(self.path(server)).ok();
            }
        }
    }

    /// How a token may be written for a server, or `None` if this name has one there. A file that cannot be
    /// read may hold one, so it is never replaced.
    fn vacancy(&self, server: ServerId) -> Option<IfExists> {
        match read_token(&self.path(server)) {
            Ok(Some(_)) => None,
            Ok(None) => Some(IfExists::Replace),
            Err(_) => Some(IfExists::Fail),
        }
    }

    fn path(&self, server: ServerId) -> PathBuf {
        self.folder.join(server.0.to_string())
    }
}

/// Gives `None` for a file that holds no token.
fn read_token(path: &Path) -> io::Result<Option<Token>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(32).read_to_end(&mut bytes)?;
    // The start of a token would parse as another token.
    Ok(String::from_utf8_lossy(&bytes).parse().ok().filter(|_| bytes.len() == 32))
}

/// A new folder has the name's normal form. One that was made for another form of it goes on being used, and
/// first of all for that very form.
fn folder_of(parent: &Path, name: &Name) -> PathBuf {
    // The folder has the name in hexadecimal, since a name may hold anything that a path must not.
    let path = |name: &Name| parent.join(HEXLOWER.encode(name.as_str().as_bytes()));
    let stored_name = |entry: fs::DirEntry| {
        String::from_utf8(HEXLOWER.decode(entry.file_name().as_encoded_bytes()).ok()?)
            .ok()?
            .parse::<Name>()
            .ok()
    };
    let normal = normal_name(name);
    let stored = fs::read_dir(parent).into_iter().flatten().flatten().filter_map(stored_name);
    let forms: BTreeSet<_> = stored.filter(|other| normal_name(other) == normal).collect();
    let is_in_use = |folder: &PathBuf| fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
    [name, &normal].into_iter().chain(&forms).map(path).find(is_in_use).unwrap_or_else(|| path(&normal))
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
            fs::create_dir_all(&who.folder).unwrap();
            fs::write(who.path(server(on)), token(is).to_string()).unwrap();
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
        playing.save().unwrap();
        of("ada").move_to(&of("zoe"));
        assert_eq!(playing.load(), [(server, token)].into());
        playing.remember(server, token);
        playing.save().unwrap();
        assert_eq!([of("ada").load().len(), of("zoe").load().len()], [0, 1]);
    }

    #[test]
    fn a_damaged_file_is_replaced_and_a_sound_one_is_not() {
        let (server, old, new) = (ServerId(Token([1; 16])), Token([2; 16]), Token([3; 16]));
        let sound = old.to_string().into_bytes();
        for (bytes, kept) in
            [(&b""[..], new), (&[0; 32], new), (&[255; 32], new), (&sound[..9], new), (&sound, old)]
        {
            let folder = tempfile::tempdir().unwrap();
            let ada = || Identities::of(&Home::at(folder.path().to_owned()), &Name::salvage("ada"));
            fs::create_dir_all(ada().folder).unwrap();
            fs::write(ada().path(server), bytes).unwrap();
            assert_eq!(ada().remember(server, new).was_damaged, kept == new);
            assert_eq!(ada().load(), [(server, kept)].into());
        }
    }

    #[test]
    fn an_unsaved_identity_serves_the_next_visit_and_is_written_at_the_end() {
        let folder = tempfile::tempdir().unwrap();
        let (obstacle, name) = (folder.path().join("identities"), Name::salvage("ada"));
        let (home, server, token) =
            (Home::at(folder.path().to_owned()), ServerId(Token([1; 16])), Token([2; 16]));
        fs::write(&obstacle, "").unwrap();
        Identities::of(&home, &name).remember(server, token);
        assert!(Identities::of(&home, &name).save().is_err());
        assert_eq!(Identities::of(&home, &name).load(), [(server, token)].into());
        fs::remove_file(obstacle).unwrap();
        drop(home);
        assert_eq!(
            Identities::of(&Home::at(folder.path().to_owned()), &name).load(),
            [(server, token)].into()
        );
    }

    #[test]
    fn a_name_finds_the_identity_that_was_kept_under_another_form_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let of = |name| Identities::of(&Home::at(folder.path().to_owned()), &Name::salvage(name));
        let keep = |hexadecimal: &str, token: &str| {
            let folder = folder.path().join("identities").join(hexadecimal);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("0c".repeat(16)), token.repeat(16)).unwrap();
        };
        let (loose, composed) = ("Jose\u{301}", "Jos\u{e9}");
        let tokens =
            || [loose, composed, "Jose"].map(|name| of(name).load().values().next().map(|token| token.0[0]));
        keep("4a6f7365cc81", "01");
        of(loose).move_to(&of(composed));
        assert_eq!(tokens(), [Some(1), Some(1), None]);
        keep("4a6f73c3a9", "02");
        assert_eq!(tokens(), [Some(1), Some(2), None]);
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
