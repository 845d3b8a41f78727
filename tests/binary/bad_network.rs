//! Delay, stalls, cuts and kills.

use crate::rig::*;

/// Drops a piece, and returns the bottom of ada's board as both then see it.
fn play_a_piece(ada: &Term, bob: &Term, cells: usize) -> Vec<String> {
    let stack = ada.send(" ").wait_for_well("ada", |well| well.cells() == cells).stack().to_vec();
    bob.wait_for_well("ada", |well| well.stack() == stack);
    stack
}

#[test]
fn a_key_is_drawn_while_nothing_gets_through_to_the_server() {
    let (_server, address) = serve("");
    let proxy = Proxy::to(&address, 200);
    let (ada, bob) = duel(&proxy.address, &address);
    let start = bob.wait_for_well("ada", |_| true).ghost();
    proxy.stall(true);
    ada.send("s").wait_for_well("ada", |well| well.ghost()[0] == 0);
    assert_eq!(well(&bob.text(), "ada").unwrap().ghost(), start);
    proxy.stall(false);
    bob.wait_for_well("ada", |well| well.ghost()[0] == 0);
}

#[test]
fn a_stalled_duel_pauses_and_goes_on_with_the_same_board() {
    let (_server, address) = serve("");
    let proxy = Proxy::to(&address, 100);
    let (ada, bob) = duel(&proxy.address, &address);
    let stack = play_a_piece(&ada, &bob, 8);
    proxy.stall(true);
    ada.wait_for("keys are ignored").wait_for("Reconnecting");
    bob.wait_for("Paused: ada is away, and forfeits in");
    proxy.stall(false);
    ada.wait_for("Resuming").wait_for_no("Resuming").wait_for_well("ada", |well| well.stack() == stack);
    play_a_piece(&ada, &bob, 12);
}

#[test]
fn a_cut_link_gives_neither_the_win() {
    let (_server, address) = serve("");
    let proxy = Proxy::to(&address, 100);
    let (ada, bob) = duel(&proxy.address, &address);
    play_a_piece(&ada, &bob, 8);
    proxy.cut();
    ada.wait_for("Resuming").wait_for_no("Resuming");
    play_a_piece(&ada, &bob, 12);
    bob.drop_until("ada wins");
    ada.wait_for("ada wins");
}

#[test]
fn a_client_that_was_killed_or_hung_up_on_gets_its_seat_back() {
    let ((_server, address), home) = (serve(""), home());
    let start = || Term::run_in(home.path(), &format!("join {address} --ready"));
    let (mut ada, bob) = (start(), join(&address, "bob"));
    let stack = play_a_piece(ada.wait_for_play(), &bob, 8);
    for death in ["KILL", "HUP"] {
        signal(ada.id(), death);
        ada.wait_for_exit();
        bob.wait_for("ada is away");
        ada = start();
        ada.wait_for("Resuming").wait_for_no("Resuming").wait_for_well("ada", |well| well.stack() == stack);
    }
    play_a_piece(&ada, &bob, 12);
}

#[test]
fn clients_wait_for_a_server_that_went_away_and_land_in_its_lobby() {
    let (server, address) = serve("");
    let (ada, _bob) = duel(&address, &address);
    signal(server.child.id(), "TERM");
    ada.wait_for("The server is stopping");
    signal(server.child.id(), "TERM");
    ada.wait_for("the server has stopped");
    server.finish();
    let _server =
        Background::start(&format!("serve --bind 127.0.0.1 --port {}", address.rsplit_once(':').unwrap().1));
    ada.wait_for("2 of 8 seats").wait_for("Press Enter when you are ready");
}

#[test]
fn a_server_that_was_stopped_comes_back_paused() {
    let (server, address) = serve("");
    let (ada, bob) = duel(&address, &address);
    signal(server.child.id(), "STOP");
    ada.wait_for("Reconnecting for 1 s");
    signal(server.child.id(), "CONT");
    ada.wait_for("Paused because the server stood still");
    bob.wait_for("Paused because the server stood still").wait_for_no("away").send("p");
    play_a_piece(ada.wait_for("Resuming in 1").wait_for_no("Resuming"), &bob, 8);
}
