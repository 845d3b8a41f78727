use crate::rig::*;

fn host(flags: &str) -> (Term, String) {
    let host = Term::run(&format!("host --bind 127.0.0.1 --port 0 {flags}"));
    let address = host.invite();
    (host, address)
}

#[test]
fn two_players_and_a_spectator_see_the_same_moves_and_the_same_winner_round_after_round() {
    let (ada, address) = host("");
    let eve = Term::run(&format!("watch {address} --name eve"));
    ada.wait_for("1 watching").wait_for("Waiting for 1 more player");
    let bob = join(&address, "bob");
    ada.wait_for("bob").send("\r").wait_for_play();

    ada.send("s ").send(UP);
    let turned = ada.wait_for_well("ada", |well| well.cells() == 8 && well.ghost()[0] > 3);
    let seen = ada.send(RIGHT).wait_for_well("ada", |well| well.ghost()[0] == turned.ghost()[0] + 1);
    assert!(seen.stack()[4..].iter().any(|row| row.starts_with("[]")), "{seen:#?}");
    for viewer in [&bob, &eve] {
        viewer.wait_for_well("ada", |well| well.stack() == seen.stack());
    }

    ada.drop_until("bob wins");
    for viewer in [&ada, &bob, &eve] {
        viewer.wait_for("Round 1 - bob wins").wait_for("1st  bob").wait_for("2nd  ada");
    }
    ada.send("\r");
    bob.send("\r").wait_for_play().wait_for("bob * 1").drop_until("ada wins");
    eve.wait_for("Round 2: ada wins");
}

#[test]
fn a_duel_shows_all_that_a_player_needs_in_colour_at_80_by_24() {
    let (_server, address) = serve("");
    let home = home();
    let mut command = Term::command(home.path(), BINARY, &format!("join {address} --ready"));
    command.env_remove("NO_COLOR");
    let (ada, _bob) = (Term::spawn(command), join(&address, "bob"));
    let text = ada.wait_for_play().text();
    for part in ["HOLD", "NEXT", " pps", " apm", "★ 0", "└"] {
        assert_eq!(text.matches(part).count(), 2, "{part} on\n{text}");
    }
    assert!(text.contains("░░") && text.contains(" ms") && text.contains("? help"), "{text}");
    let screen = ada.screen();
    let cells = (0..24)
        .flat_map(|row| (0..80).map(move |column| (row, column)))
        .filter_map(|(row, column)| screen.cell(row, column));
    let colours: std::collections::HashSet<_> =
        cells.filter(|cell| cell.contents() == "█").map(|cell| format!("{:?}", cell.fgcolor())).collect();
    assert_eq!(colours.len(), 6, "the piece in play and five previews, from one bag");

    let before = ada.bytes().len();
    ada.send("?").wait_for("Hard drop");
    assert!(!ada.bytes()[before..].contains("\x1b[2J"), "only changed cells are drawn");
}

#[test]
fn a_bots_garbage_rises_on_a_persons_board() {
    let (_server, address) = serve("");
    let _bot = Background::start(&format!("bot {address} --name bot --pps 5"));
    let ada = join(&address, "ada");
    ada.wait_for("incoming").wait_for("@");
    // Again and again, in case the bot has only just attacked.
    ada.drop_until("######");
    ada.wait_for_well("ada", |well| well.0[21].matches("##").count() == 9);
}

#[test]
fn more_opponents_shrink_and_all_stay_in_view() {
    let (_server, address) = serve("--min-players 8");
    let _bots = Background::start(&format!("bot {address} --name b --count 7 --pps 0.5"));
    let ada = join(&address, "ada");
    ada.wait_for_play().wait_for_well("ada", |_| true);
    (1..=7).for_each(|number| _ = ada.wait_for(&format!("b-{number}")));
    ada.resize(200, 60);
    ada.wait_for("[__]");
    (1..=7).for_each(|number| _ = ada.wait_for(&format!("b-{number}")));
}

#[test]
fn quitting_host_asks_first_and_guests_are_told_why_the_game_ended() {
    let (mut ada, address) = host("");
    let mut bob = join(&address, "bob");
    ada.wait_for("bob").send(ESC).wait_for("Back to the game").send("q").wait_for("Quitting ends the server");
    ada.send("\r").wait_for_no("Quitting ends").send(ESC).wait_for("Back to the game").send("qy");
    assert_eq!(ada.wait_for_exit(), 0);
    bob.wait_for("the host, ada, closed the server").send("\r");
    assert_eq!(bob.wait_for_exit(), 1);
    bob.wait_until_restored();
    bob.wait_for("linefeud: the game has ended: the host, ada, closed the server");
}

#[test]
fn quitting_a_live_round_asks_first_and_ctrl_c_does_not() {
    let (_server, address) = serve("");
    let (mut ada, bob) = duel(&address, &address);
    ada.send(ESC)
        .wait_for("Back to the game")
        .send("q")
        .wait_for("Quitting now forfeits")
        .send("n")
        .wait_for_no("forfeits");
    assert!(!bob.text().contains("wins"));
    ada.send(CTRL_C);
    bob.wait_for("bob wins");
    assert_eq!(ada.wait_for_exit(), 0);
}

#[test]
fn a_pause_needs_both_and_hides_the_boards_from_players_only() {
    let (_server, address) = serve("");
    let eve = Term::run(&format!("watch {address} --name eve"));
    let (ada, bob) = duel(&address, &address);
    ada.send("p");
    bob.wait_for("ada asks for a pause - P agrees").send("p").wait_for("PAUSED");
    ada.wait_for_well("ada", |well| well.cells() == 0);
    eve.wait_for("Paused").wait_for_well("ada", |well| well.cells() == 4);
    bob.send("p");
    ada.wait_for("Resuming in 3")
        .wait_for_no("Resuming")
        .send(" ")
        .wait_for_well("ada", |well| well.cells() == 8);
}

#[test]
fn a_second_window_with_the_same_name_gets_a_seat_and_a_name_of_its_own() {
    let ((_server, address), home) = (serve(""), home());
    let first = Term::run_in(home.path(), &format!("join {address}"));
    first.wait_for("1 of 8 seats");
    let _second = Term::run_in(home.path(), &format!("join {address}"));
    first.wait_for("2 of 8 seats").wait_for("ada-2");
}

#[test]
fn a_waiting_player_can_practise() {
    let (ada, _) = host("");
    ada.wait_for("play to practise").send(" ").wait_for_well("practice", |well| well.cells() == 8);
}

#[test]
fn the_menu_joins_by_a_typed_address_and_survives_a_wrong_one() {
    let (_server, address) = serve("");
    let ada = Term::run("");
    ada.keep_name()
        .wait_for("Host")
        .send(DOWN)
        .send("\r")
        .wait_for("address")
        .send("127.0.0.1:1\r")
        .wait_for("nobody is listening");
    ada.send(&format!("\x15\x1b[200~linefeud join {address}\n\x1b[201~\r"));
    ada.wait_for("1 of 8 seats").send(ESC).wait_for("Back to the game").send("q").wait_for("start a game");
}

#[test]
fn a_resumed_round_takes_the_keyboard_back_and_a_player_can_concede_it() {
    let (_server, address) = serve("");
    let (ada, bob) = (join(&address, "ada"), join(&address, "bob"));
    ada.wait_for_play().send("p");
    bob.wait_for("ada asks for a pause").send("p");
    ada.wait_for("P resumes").send("t").wait_for("Enter sends");
    bob.wait_for("P resumes").send("p");
    assert!(!ada.wait_for("Resuming in").text().contains("Enter sends"));
    ada.wait_until("the round to run", |text| (!text.contains("Resuming in")).then_some(()));
    menu(&ada, "Concede this round").wait_for("bob wins - you forfeited").wait_for("2nd  ada");
}

#[test]
fn a_host_with_guests_presses_ctrl_c_twice() {
    let (mut ada, address) = host("");
    let bob = join(&address, "bob");
    ada.wait_for("bob").send(CTRL_C).wait_for("Quitting ends the server").send("x").wait_for_no("Quitting");
    assert!(bob.text().contains("2 of 8 seats"));
    ada.send(CTRL_C).wait_for("Quitting ends the server").send(CTRL_C);
    assert_eq!(ada.wait_for_exit(), 0);
    bob.wait_for("closed the server");

    let (mut alone, _) = host("");
    alone.send(CTRL_C);
    assert_eq!(alone.wait_for_exit(), 0);
}

#[test]
fn a_spectators_lobby_says_how_to_join_and_a_hosts_lists_nine() {
    let (ada, address) = host("--seats 9");
    let eve = Term::run(&format!("watch {address} --name eve"));
    assert_eq!(eve.invite(), address);
    eve.wait_for(&format!("http://{address}"));
    let _bots = Background::start(&format!("bot {address} --name b --count 8"));
    (1..=8).for_each(|number| _ = ada.wait_for("9 of 9 seats").wait_for(&format!("b-{number}")));
}

#[test]
fn a_result_of_eight_draws_each_stack_or_counts_the_rest() {
    let (_server, address) = serve("--min-players 8");
    let names = ["bob", "cat", "dan", "eve", "fay", "gus", "hal"];
    let (ada, others) = (join(&address, "ada"), names.map(|name| join(&address, name)));
    others.iter().for_each(|other| _ = other.wait_for_play());
    others.iter().for_each(|other| _ = other.send(CTRL_C));
    let text = ada.wait_until("the table", |text| text.contains("Height of").then(|| text.to_owned()));
    let (table, chart) = text.split_once("Height of").unwrap();
    for part in [table, chart] {
        let missing = names.iter().filter(|&name| !part.contains(&format!("{name} "))).count();
        assert!(missing == 0 || part.contains(&format!("and {missing} more")), "{text}");
    }
}
