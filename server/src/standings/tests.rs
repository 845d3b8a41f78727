use std::fs;

use linefeud_protocol::{Name, Ranked};

use super::*;
use crate::database::outline;
use crate::inquiry::Finisher;
use crate::player::Side;

/// `who` is a name and the digit of its identity, as in `ada1`.
fn person(who: &str) -> Person {
    let (name, digit) = who.split_at(who.len() - 1);
    Person::new(Token([digit.as_bytes()[0]; 16]), &Name::salvage(name))
}

fn at_hour(hour: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs((500_000 + hour) * 3600)
}

/// Records a round whose players are given best first, and answers the winner.
fn play(ledger: &mut Ledger, order: &str, is_even: bool, hour: u64) -> Answer {
    let finisher = |(place, who): (u8, &str)| Finisher {
        person: person(who),
        side: Side::Alone(PlayerId(place.into())),
        place,
        won: place == 1,
    };
    let finishers: Vec<_> = (1..).zip(order.split(' ')).map(finisher).collect();
    let askers = vec![(PlayerId(1), finishers[0].person.clone())];
    ledger.take(Fingerprint::OPEN_ROOMS, Entry::Round(RoundRecord { finishers, is_even }), at_hour(hour));
    ledger.answer(Fingerprint::OPEN_ROOMS, &askers, at_hour(hour))
}

fn ask(ledger: &mut Ledger, who: &str, hour: u64) -> Answer {
    ledger.answer(Fingerprint::OPEN_ROOMS, &[(PlayerId(1), person(who))], at_hour(hour))
}

fn connection(ledger: &Ledger) -> &Connection {
    let File::Open(connection) = &ledger.file else { panic!("the file is not open") };
    connection
}

fn table(rows: &[Ranked]) -> String {
    rows.iter().map(|row| format!("{} {}/{}", row.name, row.wins, row.rounds)).collect::<Vec<_>>().join(", ")
}

fn rivals(answer: &Answer) -> String {
    answer.rivals[0]
        .1
        .iter()
        .map(|rival| format!("{} {}-{}", rival.name, rival.wins, rival.losses))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn wins_and_meetings_add_up_and_survive_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    for order in ["ada1 bob2", "bob2 cy3 ada1", "ada1 bob2"] {
        play(&mut ledger, order, true, 0);
    }
    let mut reopened = Ledger::open(home.path(), &Limits::default());
    let answer = ask(&mut reopened, "ada1", 1);
    assert_eq!(reopened.server(), ledger.server());
    assert_eq!(table(&answer.tables.all_time), "ada 2/3, bob 1/3, cy 0/1");
    assert_eq!(
        (&answer.tables.tonight, rivals(&answer).as_str()),
        (&answer.tables.all_time, "bob 2-1, cy 0-1")
    );
}

#[test]
fn an_evening_lasts_until_nobody_has_played_for_six_hours() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    play(&mut ledger, "ada1 bob2", true, 0);
    assert_eq!(table(&play(&mut ledger, "ada1 bob2", true, 6).tables.tonight), "ada 2/2, bob 0/2");
    assert_eq!(table(&ask(&mut ledger, "ada1", 13).tables.tonight), "");
    let tables = play(&mut ledger, "cy3 ada1", true, 13).tables;
    assert_eq!(
        [table(&tables.tonight), table(&tables.all_time)],
        ["cy 1/1, ada 0/1", "ada 2/3, cy 1/1, bob 0/2"]
    );
}

#[test]
fn a_record_follows_its_identity_and_not_its_name() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    play(&mut ledger, "ada1 bob2", true, 0);
    assert_eq!(
        table(&play(&mut ledger, "bob2 ada3", true, 0).tables.all_time),
        "ada 1/1, bob 1/2, ada-2 0/1"
    );
    assert_eq!(table(&ask(&mut ledger, "zoe1", 0).tables.all_time), "zoe 1/1, bob 1/2, ada 0/1");
}

#[test]
fn names_that_look_alike_are_numbered_also_where_another_server_has_stored_them() {
    let home = tempfile::tempdir().unwrap();
    let [mut ledger, mut other] = [(); 2].map(|()| Ledger::open(home.path(), &Limits::default()));
    play(&mut ledger, "ada1 \u{430}da2 ada\u{200d}3 José4", true, 0);
    play(&mut other, "ada1 Jose\u{301}5 Ian6 lan7", true, 0);
    let mut names = |who| {
        let all_time = ask(&mut ledger, who, 0).tables.all_time;
        all_time.iter().map(|row| row.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names("ada1"), "ada \u{430}da-2 ada-3 José José-2 Ian lan-2");
    ask(&mut other, "zoe1", 0);
    assert_eq!(names("José4"), "zoe \u{430}da ada-2 José José-2 Ian lan-2");
}

#[test]
fn a_table_is_read_from_an_index_without_sorting() {
    let home = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(home.path(), &Limits::default());
    for query in [read::TONIGHT, read::ALL_TIME, read::CHAMPIONS] {
        let mut plan = connection(&ledger).prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
        let steps: Vec<String> = plan.raw_query().mapped(|row| row.get(3)).map(Result::unwrap).collect();
        let plan = steps.join("; ");
        assert!(plan.starts_with("SEARCH players USING INDEX") && !plan.contains("B-TREE"), "{plan}");
    }
}

#[test]
fn closing_stores_all_the_results_that_nobody_has_asked_about() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    for _ in 0..200 {
        let ada = Finisher { person: person("ada1"), side: Side::Alone(PlayerId(1)), place: 1, won: true };
        ledger.take(
            Fingerprint::OPEN_ROOMS,
            Entry::Round(RoundRecord { finishers: vec![ada], is_even: false }),
            at_hour(0),
        );
    }
    ledger.close();
    let mut reopened = Ledger::open(home.path(), &Limits::default());
    assert_eq!(table(&ask(&mut reopened, "ada1", 0).tables.all_time), "ada 200/200");
}

#[test]
fn a_file_that_is_out_of_reach_at_the_start_is_opened_later_and_keeps_its_id() {
    let folder = tempfile::tempdir().unwrap();
    let [home, elsewhere] = ["home", "elsewhere"].map(|name| folder.path().join(name));
    let id = Ledger::open(&elsewhere, &Limits::default()).server();
    fs::write(&home, "in the way").unwrap();
    let mut ledger = Ledger::open(&home, &Limits::default());
    assert!(play(&mut ledger, "ada1 bob2", true, 0).tables.problem.is_some());
    ledger.take_changes();
    assert!(ledger.is_behind());

    fs::remove_file(&home).and_then(|()| fs::rename(elsewhere, &home)).unwrap();
    ledger.save();
    assert!(ledger.take_changes().touch(Fingerprint::OPEN_ROOMS) && !ledger.is_behind());
    let tables = ask(&mut ledger, "ada1", 0).tables;
    assert_eq!(
        (table(&tables.all_time).as_str(), tables.problem, ledger.server()),
        ("ada 1/1, bob 0/1", None, id)
    );
}

#[test]
fn a_later_file_keeps_its_id_and_is_not_tried_again() {
    let home = tempfile::tempdir().unwrap();
    let first = Ledger::open(home.path(), &Limits::default());
    connection(&first).pragma_update(None, "user_version", SCHEMAS.len() as u32 + 1).unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    play(&mut ledger, "ada1 bob2", true, 0);
    ledger.take_changes();
    assert_eq!((ledger.server(), ledger.is_behind()), (first.server(), false));
}

#[test]
fn only_small_even_rounds_of_different_people_are_rated() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    let ratings =
        |answer: Answer| answer.tables.all_time.iter().filter_map(|row| row.rating).collect::<Vec<_>>();
    assert_eq!(ratings(play(&mut ledger, "ada1 bob2", false, 0)), [0; 0]);
    assert_eq!(ratings(play(&mut ledger, "ada1 ada1", true, 0)), [0; 0]);
    assert_eq!(ratings(play(&mut ledger, "ada1 bob2 c3 d4 e5 f6 g7 h8 i9", true, 0)), [0; 0]);
    assert_eq!(ratings(play(&mut ledger, "ada1 bob2", true, 0)), [1105, 895]);
}

#[test]
fn a_full_disk_is_reported_and_its_results_are_saved_once_there_is_space() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    let limit_pages = |ledger: &Ledger, pages: u32| {
        connection(ledger).pragma_update(None, "max_page_count", pages).unwrap()
    };
    connection(&ledger).pragma_update(None, "synchronous", "OFF").unwrap();
    limit_pages(&ledger, 1);
    let mut rounds = (0..10_000).map(|stored| (stored, play(&mut ledger, "ada1 bob2", true, 0).tables));
    let (stored, tables) = rounds.find(|(_, tables)| tables.problem.is_some()).unwrap();
    assert!(tables.problem.unwrap().as_str().contains("disk is full"));
    assert_eq!(table(&tables.all_time), format!("ada {stored}/{stored}, bob 0/{stored}"));

    limit_pages(&ledger, 1000);
    let tables = play(&mut ledger, "ada1 bob2", true, 0).tables;
    assert_eq!((tables.problem, tables.all_time[0].wins), (None, stored + 2));
}

#[test]
fn a_damaged_or_later_file_is_reported_and_left_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    play(&mut Ledger::open(home.path(), &Limits::default()), "ada1 bob2", true, 0);
    let path = home.path().join("standings.sqlite");
    let sound = fs::read(&path).unwrap();
    // The header, the last page, and the schema's version.
    for damage in [0..16, sound.len() - 4096..sound.len(), 63..64] {
        let mut bytes = sound.clone();
        bytes[damage].fill(7);
        fs::write(&path, &bytes).unwrap();
        assert!(
            play(&mut Ledger::open(home.path(), &Limits::default()), "ada1 bob2", true, 0)
                .tables
                .problem
                .is_some()
        );
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn at_the_limit_of_identities_those_who_have_a_record_keep_adding_to_it() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits { identities: 2, ..Limits::default() });
    play(&mut ledger, "ada1 bob2", true, 0);
    let tables = play(&mut ledger, "ada1 cy3", true, 0).tables;
    assert_eq!(table(&tables.all_time), "ada 2/2, bob 0/1");
    assert!(tables.problem.unwrap().as_str().contains("newcomers get no record"));
}

/// Says who has won a tournament, and returns the champions.
fn crown(ledger: &mut Ledger, tournament: u8, winner: Option<&str>) -> String {
    let title = Title { tournament: Token([tournament; 16]), winner: winner.map(person) };
    ledger.take(Fingerprint::OPEN_ROOMS, Entry::Title(title), at_hour(0));
    let champions = ledger.answer(Fingerprint::OPEN_ROOMS, &[], at_hour(0)).champions;
    champions
        .iter()
        .map(|each| format!("{} {}", each.name, each.tournaments_won))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_title_counts_once_however_often_it_is_told_and_a_correction_moves_it() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    let told =
        [(1, Some("ada1")), (1, Some("ada1")), (2, Some("ada1")), (2, Some("bob2")), (1, None), (1, None)];
    assert_eq!(
        told.map(|(tournament, winner)| crown(&mut ledger, tournament, winner)),
        ["ada 1", "ada 1", "ada 2", "ada 1, bob 1", "bob 1", "bob 1"]
    );
}

#[test]
fn an_asker_is_told_their_rating_once_they_have_one() {
    let home = tempfile::tempdir().unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    assert_eq!(play(&mut ledger, "ada1 bob2", false, 0).ratings, []);
    assert_eq!(play(&mut ledger, "ada1 bob2", true, 0).ratings, [(PlayerId(1), 1105)]);
}

#[test]
fn the_released_database_opens_whole() {
    let (released, home) =
        (include_bytes!("../../../tests/formats/standings-1.sqlite"), tempfile::tempdir().unwrap());
    assert_eq!(released[60..64], [0, 0, 0, 1], "its schema's version");
    fs::write(home.path().join("standings.sqlite"), released).unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    assert_eq!(ledger.server(), ServerId(Token([12; 16])));
    let answer = ask(&mut ledger, "ada1", 1);
    assert_eq!(table(&answer.tables.tonight), "ada 2/3, bob 1/3, cy 0/1");
    assert_eq!((rivals(&answer).as_str(), answer.tables.all_time[0].rating), ("bob 2-1, cy 0-1", Some(991)));

    let scope =
        Fingerprint::of_scope(ledger.server(), &"den".parse().unwrap(), Some(&"sesame".parse().unwrap()));
    let protected = ledger.answer(scope, &[], at_hour(1));
    assert_eq!(table(&protected.tables.all_time), "dee 1/1");
    let tables = play(&mut ledger, "cy3 ada1", true, 24).tables;
    assert_eq!((table(&tables.all_time).as_str(), tables.problem), ("ada 2/4, cy 1/2, bob 1/3", None));
    assert_eq!(crown(&mut ledger, 1, Some("bob2")), "bob 1");
    assert_eq!(table(&ledger.answer(scope, &[], at_hour(24)).tables.all_time), "dee 1/1");
}

#[test]
fn the_database_with_titles_opens_whole() {
    let (pinned, [home, new_home]) = (
        include_bytes!("../../../tests/formats/standings-2.sqlite"),
        [(); 2].map(|()| tempfile::tempdir().unwrap()),
    );
    assert_eq!(pinned[60..64], [0, 0, 0, 2], "its schema's version");
    fs::write(home.path().join("standings.sqlite"), pinned).unwrap();
    let mut ledger = Ledger::open(home.path(), &Limits::default());
    assert_eq!(table(&ask(&mut ledger, "ada1", 0).tables.all_time), "ada 2/3, bob 1/3, cy 0/1");
    assert_eq!(crown(&mut ledger, 1, Some("ada1")), "ada 2, bob 1", "a stored title counts once");
    assert_eq!(crown(&mut ledger, 3, Some("bob2")), "bob 2, ada 1", "and a correction moves it");
    let scope =
        Fingerprint::of_scope(ledger.server(), &"den".parse().unwrap(), Some(&"sesame".parse().unwrap()));
    let champions = ledger.answer(scope, &[], at_hour(0)).champions;
    assert_eq!((champions.len(), champions[0].name.as_str(), champions[0].tournaments_won), (1, "dee", 1));

    Ledger::open(new_home.path(), &Limits::default());
    let [old, new] = [&home, &new_home].map(|home| outline(&home.path().join("standings.sqlite")));
    assert_eq!(old, new);
}
