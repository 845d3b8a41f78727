use std::fs;
use std::path::Path;
use std::time::Duration;

use linefeud_core::private::Ruleset;
use linefeud_protocol::private::{Progress, Seeding, TournamentFormat, TournamentOptions};
use linefeud_protocol::{Format, Password};

use super::*;
use crate::database::outline;
use crate::door::RoomLock;
use crate::fingerprint::Fingerprint;
use crate::options::RoomOptions;

fn options(home: &Path, port: u16) -> ServerOptions {
    ServerOptions { home: Some(home.to_owned()), port, ..ServerOptions::default() }
}

fn password(text: &str) -> Password {
    text.parse().unwrap()
}

/// Opens a server's file as a start does, and adds a room to it. The file is held until it is dropped.
fn start_and_add(options: &ServerOptions, room: &str) -> (File, String) {
    let mut file = File::open(&Place::of(options).unwrap()).unwrap();
    let mut rooms = file.read().unwrap().0;
    let found = rooms.keys().map(RoomName::as_str).collect::<Vec<_>>().join(" ");
    rooms.insert(room.parse().unwrap(), Arc::new(Record::new(None, None, options.room.first_options())));
    file.write(rooms, Tournaments::default(), &[]).unwrap();
    (file, found)
}

#[test]
fn the_file_of_the_first_schema_opens_whole() {
    let (released, home) =
        (include_bytes!("../../../../tests/formats/rooms-1.sqlite"), tempfile::tempdir().unwrap());
    assert_eq!(released[60..64], [0, 0, 0, 1], "its schema's version");
    fs::create_dir(home.path().join("rooms")).unwrap();
    fs::write(home.path().join("rooms/serve-4410.sqlite"), released).unwrap();
    let archive = Arc::<Archive>::default();
    let rooms = Store::open(&options(home.path(), 4410), archive.clone()).take_found();
    let [(den, protected), (main, open)] = &rooms[..] else { panic!("{} rooms", rooms.len()) };
    assert_eq!([den.as_str(), main.as_str()], ["den", "main"]);
    assert!(
        open.lock.is_none()
            && open.kept_until.is_none()
            && open.options == RoomOptions::default().first_options()
    );

    let options = protected.options.released;
    assert_eq!((options.format, options.first_to, options.unlisted), (Format::Teams, 3, true));
    assert_eq!(protected.bans, [[1; 16], [2; 16]].map(Fingerprint::from_bytes).into());
    assert_eq!(protected.leader, Some(Fingerprint::from_bytes([3; 16])));
    assert_eq!(protected.founder, Some([192, 0, 2, 1].into()));
    assert_eq!(protected.kept_until, Some(Duration::from_secs(1_800_000_000)));
    let lock = protected.lock.as_ref().unwrap();
    assert!(!lock.opens_with(&password("sésame")) && !lock.unseal(password("sesame")) && lock.is_sealed());
    assert!(lock.unseal(password("se\u{301}same")) && lock.opens_with(&password("sésame")));
    assert_eq!(lock.scope(), Some(Fingerprint::from_bytes([4; 16])));

    let round = &archive.of_room(den)[0].round;
    assert_eq!((round.number, round.ended, round.winners[0].as_str()), (2, 1_799_990_000, "ada"));
    assert_eq!(round.hidden_until, Duration::from_millis(1_799_990_020_500));
    assert_eq!(round.file_name.get(), Some(&format!("round-{}.replay", round.stem)));
    assert!(lock.is_like(round.lock.as_ref().unwrap()));
}

/// `tests/formats/api.txt` has the matches and the places that follow from these tournaments.
#[test]
fn the_file_with_tournaments_opens_whole() {
    let (pinned, home) =
        (include_bytes!("../../../../tests/formats/rooms-2.sqlite"), tempfile::tempdir().unwrap());
    assert_eq!(pinned[60..64], [0, 0, 0, 2], "its schema's version");
    let path = home.path().join("rooms/serve-4410.sqlite");
    fs::create_dir(home.path().join("rooms")).unwrap();
    fs::write(&path, pinned).unwrap();
    let store = Store::open(&options(home.path(), 4410), Arc::default());
    let [(_, main)] = &store.take_found()[..] else { panic!("there should be one room") };
    let format = Some(TournamentFormat::DoubleKnockout);
    assert_eq!(
        main.options.tournament,
        TournamentOptions { format, final_first_to: 3, seeding: Seeding::LeadersOrder, ready_seconds: 60 }
    );
    assert_eq!(main.options.rules(), Ruleset::Surge.rules());

    let file = rusqlite::Connection::open(&path).unwrap();
    for (room, progress) in
        [("main", Progress::Running), ("cup", Progress::Finished), ("den", Progress::Abandoned)]
    {
        let stored = store.tournament(&room.parse().unwrap()).unwrap();
        let query = "SELECT record FROM tournaments WHERE room = ?";
        let text: String = file.query_row(query, [room], |row| row.get(0)).unwrap();
        assert_eq!(stored.record.to_json(), text, "all of the record is read, and is written the same");
        assert_eq!((stored.record.view().progress, stored.changed.as_secs()), (progress, 1_700_000_000));
        let opens = stored.lock.as_ref().map(|lock| lock.unseal(password("sésame")));
        assert_eq!(opens, (room == "den").then_some(true));
    }

    let new_home = tempfile::tempdir().unwrap();
    start_and_add(&options(new_home.path(), 4410), "main");
    assert_eq!(outline(&path), outline(&new_home.path().join("rooms/serve-4410.sqlite")));
}

#[test]
fn the_file_holds_neither_the_password_nor_a_fast_hash_of_it() {
    let (home, scope) = (tempfile::tempdir().unwrap(), Fingerprint::from_bytes(*b"the fast hash..."));
    let place = Place::of(&options(home.path(), 1)).unwrap();
    let lock = Arc::new(RoomLock::new(password("sesame"), scope, rand::random()));
    let record = Arc::new(Record::new(Some(lock), None, place.first_options));
    File::open(&place)
        .unwrap()
        .write([("party".parse().unwrap(), record)].into(), Tournaments::default(), &[])
        .unwrap();
    let text = String::from_utf8_lossy(&fs::read(place.path()).unwrap()).into_owned();
    assert_eq!(["party", "sesame", "the fast hash"].map(|words| text.contains(words)), [true, false, false]);

    let lock = File::open(&place).unwrap().read().unwrap().0.pop_first().unwrap().1.lock.clone().unwrap();
    assert!(lock.unseal(password("sesame")) && lock.scope() == Some(scope));
}

#[test]
fn servers_that_share_a_home_each_find_their_own_rooms_in_any_order() {
    let home = tempfile::tempdir().unwrap();
    let host = ServerOptions { is_hosted: true, ..options(home.path(), 1) };
    let servers = [(options(home.path(), 1), "a"), (options(home.path(), 2), "b"), (host, "c")];
    let first_run = servers.each_ref().map(|(options, room)| start_and_add(options, room));
    assert_eq!(first_run.each_ref().map(|(_, found)| found), ["", "", ""]);
    assert_eq!(start_and_add(&servers[0].0, "d").1, "", "another address has the same port");
    drop(first_run);
    for (options, room) in servers.iter().rev() {
        assert_eq!(start_and_add(options, room).1, *room);
    }
}

#[test]
fn a_server_takes_its_rooms_to_a_new_port_but_none_of_a_hosts() {
    let home = tempfile::tempdir().unwrap();
    start_and_add(&options(home.path(), 1), "a");
    assert_eq!(start_and_add(&ServerOptions { is_hosted: true, ..options(home.path(), 2) }, "b").1, "");
    assert_eq!(start_and_add(&options(home.path(), 3), "c").1, "a");
    assert_eq!(start_and_add(&options(home.path(), 1), "d").1, "a c");
}

#[test]
fn an_option_that_no_leader_has_changed_follows_the_servers_settings() {
    let (home, room) = (tempfile::tempdir().unwrap(), RoomOptions { seats: 30, ..RoomOptions::default() });
    start_and_add(&options(home.path(), 1), "main");
    let store = Store::open(&ServerOptions { room, ..options(home.path(), 1) }, Arc::default());
    assert_eq!(store.take_found()[0].1.options.released.seats, 30);
}

#[tokio::test]
async fn a_store_that_is_closed_leaves_its_file_to_the_next_although_it_is_not_dropped() {
    let home = tempfile::tempdir().unwrap();
    let closed = Store::open(&options(home.path(), 1), Arc::default());
    closed.put(&RoomName::main(), Record::new(None, None, RoomOptions::default().first_options()));
    closed.close().await;
    closed.remove(&RoomName::main());
    closed.saved().await;
    assert_eq!(start_and_add(&options(home.path(), 1), "den").1, "main");
}

#[tokio::test]
async fn a_file_that_cannot_be_read_at_the_start_is_read_later_and_loses_no_room() {
    let home = tempfile::tempdir().unwrap();
    let (options, folder, aside) =
        (options(home.path(), 1), home.path().join("rooms"), home.path().join("aside"));
    start_and_add(&options, "party");
    fs::rename(&folder, &aside).unwrap();
    fs::write(&folder, "in the way").unwrap();
    let store = Store::open(&options, Arc::default());
    store.put(&"new".parse().unwrap(), Record::new(None, None, options.room.first_options()));
    store.saved().await;
    assert!(store.take_found().is_empty());

    fs::remove_file(&folder).unwrap();
    fs::rename(&aside, &folder).unwrap();
    store.close().await;
    assert_eq!(store.take_found().iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), ["party"]);
    assert_eq!(start_and_add(&options, "den").1, "new party");
}
