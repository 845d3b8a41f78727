//! Rooms, their leaders, chat and standings, through the screens.

use crate::rig::*;

fn sit(address: &str, name: &str) -> Term {
    let term = Term::run(&format!("join {address} --name {name}"));
    term.wait_for(" seats");
    term
}

#[test]
fn a_mistyped_room_says_that_it_is_new_and_names_the_listed_others() {
    let (_server, address) = serve("");
    let others = ["den", "lair --unlisted"].map(|room| sit(&format!("{address} --room {room}"), "ada"));
    let lost = sit(&format!("{address} --room dne"), "bob");
    assert!(!lost.wait_for("You created the room dne").wait_for("main, den.").text().contains("lair"));

    others[0].send(CTRL_C);
    eventually(|| {
        let listed = String::from_utf8(
            command(home().path(), &format!("list {address} --json")).output().unwrap().stdout,
        )
        .unwrap();
        (listed.contains("\"main\"") && listed.contains("dne") && !listed.contains("\"den\""))
            .then_some(())
            .ok_or(listed)
    });
}

#[test]
fn a_protected_room_is_still_protected_after_the_server_restarts() {
    let (server, address) = serve("");
    let ada = sit(&format!("{address} --room den --room-password mine"), "ada");
    drop(server);
    ada.wait_for("Reconnecting");
    let _server =
        Background::start(&format!("serve --bind 127.0.0.1 --port {}", address.rsplit_once(':').unwrap().1));
    ada.wait_for_no("Reconnecting");
    Term::run(&format!("join {address} --room den")).wait_for("this room needs a password");
}

#[test]
fn the_leader_changes_options_adds_a_bot_and_plays_a_set() {
    let (_server, address) = serve("");
    let (ada, eve) = (sit(&address, "ada"), Term::run(&format!("watch {address} --name eve")));
    menu(&ada, "Options").wait_for("Enter applies").send(DOWN).send(RIGHT).send("\r");
    eve.wait_for("modern, free for all, first to 2");
    menu(&eve, "Options").wait_for("Only the leader").send("\r");
    pick(menu(&ada, "Add a bot"), "2").wait_for("bot2").send("\r");
    ada.wait_for_play()
        .drop_until("the set goes on")
        .wait_for("Starting in")
        .wait_for_play()
        .drop_until("bot2 wins");
    eve.wait_for("2/2").wait_for("bot2 wins the set");
}

#[test]
fn the_leader_sets_a_share_and_bans_by_identity() {
    let ((_server, address), home) = (serve(""), home());
    let ada = sit(&address, "ada");
    let join_as = |name: &str| Term::run_in(home.path(), &format!("join {address} --name {name}"));
    let bob = join_as("bob");
    menu(ada.wait_for("bob"), "Players").wait_for("attack share").send(DOWN).send(RIGHT);
    bob.wait_for("bob 125%");
    pick(ada.send("\r").wait_for("Make leader"), "Ban");
    bob.wait_for("banned you");
    join_as("bob").wait_for("cannot join").wait_for("banned");
    join_as("rob").wait_for("2 of 8 seats");
}

#[test]
fn typing_moves_no_piece_and_a_starting_round_keeps_the_draft() {
    let (_server, address) = serve("");
    let (ada, bob) = (sit(&address, "ada"), sit(&address, "bob"));
    ada.send("t").wait_for("Enter sends").send("so fast, Zoë\r");
    bob.wait_for("ada: so fast, Zoë");
    assert_eq!(well(&ada.wait_for("play to practise").text(), "practise").unwrap().cells(), 4);

    ada.send("\rt").wait_for("Enter sends").send("half a thou").wait_for("half a thou");
    bob.send("\r");
    ada.wait_for("Starting in").wait_for_play().send(" ").wait_for_well("ada", |well| well.cells() == 8);
    ada.send("t").wait_for("half a thou").send("ght so far\r");
    bob.wait_for("ada: half a thought so far");
    assert_eq!(bob.wait_for_well("ada", |well| well.cells() >= 8).cells(), 8);
}

#[test]
fn a_mute_is_for_one_screen() {
    let (_server, address) = serve("");
    let (ada, bob) = (sit(&address, "ada"), sit(&address, "bob"));
    ada.send("tboo\r");
    pick(menu(bob.wait_for("ada: boo"), "Players").wait_for("Enter for more").send("\r"), "Mute");
    assert!(
        !bob.wait_for(" seats").text().contains("boo") && ada.wait_for("ada: boo").text().contains("boo")
    );
}

#[test]
fn a_spectator_takes_a_seat_and_gives_it_up() {
    let (_server, address) = serve("");
    let eve = Term::run(&format!("watch {address} --name eve"));
    menu(eve.wait_for("Enter takes a seat").send("\r").wait_for("eve leader"), "Watch instead")
        .wait_for("0 of 8 seats");
}

#[test]
fn the_host_can_leave_the_room_while_the_server_goes_on() {
    let ada = Term::run("host --bind 127.0.0.1 --port 0");
    let bob = sit(&ada.invite(), "bob");
    menu(&ada, "Leave the room").wait_for("The server is still running");
    bob.wait_for("bob leader");
    ada.send("q").wait_for("your 1 guest").send("n").wait_for("still running").send("\r");
    bob.wait_for("2 of 8 seats");
}

#[test]
fn standings_survive_a_kill_and_a_rename_and_stay_with_their_owner() {
    let (servers_home, adas_home) = (home(), home());
    let start = || {
        let mut server = Background::start_with(
            "serve --bind 127.0.0.1 --port 0",
            &[("LINEFEUD_HOME", servers_home.path().to_str().unwrap())],
        );
        let address = server.address();
        (server, address)
    };
    let (server, address) = start();
    let (ada, bob) =
        (Term::run_in(adas_home.path(), &format!("join {address} --ready")), join(&address, "bob"));
    bob.wait_for_play().drop_until("ada wins").wait_for("Tonight: ada 1, bob 0");
    menu(&ada, "Settings")
        .wait_for("Enter edits")
        .send("\r")
        .wait_for("Enter keeps it")
        .send("\x15zoe\r")
        .wait_for("Enter edits");
    drop((server, ada, bob));

    let (_server, address) = start();
    let impostor = sit(&address, "ada");
    let zoe = Term::run_in(adas_home.path(), &format!("join {address}"));
    impostor.wait_for("All time: zoe 1, bob 0");
    menu(zoe.wait_for(" seats"), "Standings")
        .wait_for("1105")
        .send(RIGHT)
        .wait_for("bob                1      0");
    menu(&impostor, "Standings").wait_for("1105").send(RIGHT).wait_for("No rounds yet");
}

#[test]
fn a_damaged_database_is_reported_and_play_goes_on() {
    let home = home();
    let (path, bytes) = (home.path().join("standings.sqlite"), "not a database ".repeat(99));
    std::fs::write(&path, &bytes).unwrap();
    let ada = Term::run_in(home.path(), "host --bind 127.0.0.1 --port 0 --ready");
    ada.wait_for("Results are not being saved");
    let _bob = join(&ada.invite(), "bob");
    ada.wait_for_play().drop_until("bob wins");
    assert_eq!(std::fs::read_to_string(path).unwrap(), bytes);
}

#[test]
fn a_room_of_99_is_readable_at_80_by_24() {
    let (_server, address) = serve("--seats 99 --min-players 99");
    let _bots = Background::start(&format!("bot {address} --name b --count 98 --pps 0.1"));
    let ada = sit(&address, "ada");
    ada.wait_for("99 of 99 seats").wait_for("ada leader").wait_for("of them ready").send("\r");
    ada.wait_for_play().wait_for("99 left").wait_for("+83 in, 0 out");
    // The target is always in view, whichever it is.
    ada.send("\t").wait_until("a chosen target", |text| {
        let target = text.split_once("chosen > ")?.1.split(' ').next()?;
        let first_plate = text.lines().take(23).find_map(|line| line.split_once('>'))?.1;
        (first_plate.trim_start_matches(['!', '=']).split(' ').next()? == target).then_some(())
    });
}

#[test]
fn kicking_an_opponent_wins_no_rating_and_costs_them_no_loss() {
    let (_server, address) = serve("");
    let ada = sit(&address, "ada");
    let _bob = join(&address, "bob");
    pick(
        menu(ada.send("\r").wait_for_play(), "Players").wait_for("attack share").send(DOWN).send("\r"),
        "Kick",
    );
    ada.wait_for("Tonight: ada 1");
    assert_eq!(
        get(&address, "/api/standings", "").json()["all_time"],
        serde_json::json!([{ "name": "ada", "wins": 1, "rounds": 1, "rating": null }])
    );
}

#[test]
fn a_bot_with_a_persons_name_is_marked_in_the_lobby() {
    let (_server, address) = serve("");
    let _bot = Background::start(&format!("bot {address} --name cy"));
    Term::run(&format!("join {address}")).wait_for("cy (bot)");
}

#[test]
fn esc_asks_about_changed_options_and_a_latecomer_sits_the_set_out() {
    let (_server, address) = serve("");
    let (ada, bob) = (sit(&address, "ada"), join(&address, "bob"));
    let change = || menu(&ada, "Options").wait_for("Enter applies").send(DOWN).send(RIGHT).send(ESC);
    assert!(!pick(change(), "No, drop them").wait_for("2 of 8 seats").text().contains("first to"));
    pick(change(), "Yes, apply them").wait_for("first to 2").send("\r");
    bob.wait_for("first to 2").send("\r").wait_for_play();
    Term::run(&format!("join {address} --name cat")).wait_for("You sit this set out");
}
