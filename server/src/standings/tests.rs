use std::fs;

use linefeud_protocol::{Name, PlayerId, Ranked};

use super::*;
use crate::inquiry::Finisher;
use crate::player::{Person, Side};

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
    ledger.answer(
        Inquiry { scope: Fingerprint::OPEN_ROOMS, record: Some(RoundRecord { finishers, is_even }), askers },
        at_hour(hour),
    )
}

fn ask(ledger: &mut Ledger, who: &str, hour: u64) -> Answer {
    ledger.answer(
        Inquiry { scope: Fingerprint::OPEN_ROOMS, record: None, askers: vec![(PlayerId(1), person(who))] },
        at_hour(hour),
    )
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
        ledger.connection.as_ref().unwrap().pragma_update(None, "max_page_count", pages).unwrap()
    };
    ledger.connection.as_ref().unwrap().pragma_update(None, "synchronous", "OFF").unwrap();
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
    let protected = ledger.answer(Inquiry { scope, ..Inquiry::open_tables() }, at_hour(1));
    assert_eq!(table(&protected.tables.all_time), "dee 1/1");
    let tables = play(&mut ledger, "cy3 ada1", true, 24).tables;
    assert_eq!((table(&tables.all_time).as_str(), tables.problem), ("ada 2/4, cy 1/2, bob 1/3", None));
}
