use serde_json::Value;

use crate::rig::*;

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[test]
fn bots_print_one_line_of_json_for_each_round() {
    let (_server, address) = serve("");
    let weak = Background::start(&format!("bot {address} --name weak --level 1 --pps 8 --rounds 2 --json"));
    let strong =
        Background::start(&format!("bot {address} --name strong --level 4 --pps 30 --rounds 2 --json"));
    let rounds = lines(&strong.finish());
    assert_eq!((rounds.len(), &lines(&weak.finish())), (2, &rounds));
    for round in rounds {
        let [winner, loser] = &round["players"].as_array().unwrap()[..] else { panic!("{round}") };
        assert_eq!((&round["room"], &round["winners"]), (&"main".into(), &vec!["strong"].into()));
        assert_eq!(
            [&winner["name"], &winner["place"], &loser["place"]],
            [&"strong".into(), &Value::from(1), &2.into()]
        );
        assert!(
            winner["attack"].as_u64() >= loser["received"].as_u64() && loser["received"].as_u64() > Some(10)
        );
        assert!(winner["pieces"].as_u64() > winner["lines"].as_u64() && winner["lines"].as_u64() > Some(4));
    }
}

#[test]
fn several_bots_are_numbered_and_fill_numbered_rooms_which_each_report_once() {
    let (_server, address) = serve("--password sesame --min-players 3");
    let bots = |flags: &str| {
        Background::start(&format!("bot {address} --password sesame --room den --rounds 1 {flags}"))
    };
    let _strong = bots("--name s --count 2 --per-room 1 --level 4 --pps 20");
    let describe = |round: &Value| {
        let mut names: Vec<_> =
            round["players"].as_array().unwrap().iter().map(|each| each["name"].as_str().unwrap()).collect();
        names.sort_unstable();
        format!("{} {}", round["room"].as_str().unwrap(), names.join(" "))
    };
    let mut tables: Vec<_> =
        lines(&bots("--name b --count 4 --per-room 2 --level 1 --pps 4 --json").finish())
            .iter()
            .map(describe)
            .collect();
    tables.sort();
    assert_eq!(tables, ["den-1 b-1 b-2 s-1", "den-2 b-3 b-4 s-2"]);
}

#[test]
fn a_bot_that_is_stopped_gives_up_its_seat() {
    let (_server, address) = serve("");
    let bot = Background::start(&format!("bot {address} --name bot"));
    let eve = Term::run(&format!("watch {address}"));
    eve.wait_for("1 of 8 seats");
    signal(bot.child.id(), "INT");
    eve.wait_for("0 of 8 seats");
    assert_eq!(bot.finish(), "");
}
