//! What a room offers once a player's board has stopped: figures, the replay, and practice.

use crate::replays::pinned;
use crate::rig::*;

/// The words of the line that holds `mark`, without the panel's frame.
fn words_of(term: &Term, mark: &str) -> Vec<String> {
    term.wait_until(mark, |text| {
        let line = text.lines().find(|line| line.contains(mark))?;
        Some(line.split_whitespace().filter(|&word| word != "|").map(str::to_owned).collect())
    })
}

#[test]
fn a_released_replays_result_has_the_new_figures_also_in_the_smallest_window() {
    let term = Term::run(&format!("replay {}", pinned("dig").display()));
    term.wait_for("> 1x").send("\r");
    assert_eq!(words_of(&term, " VS").join(" "), "pps apm app VS sent cancel recvd combo KOs");
    // Ada made 22 lines of attack with 63 pieces.
    let wide = words_of(&term, "1st");
    assert_eq!(wide[4], "0.35");
    term.resize(56, 24);
    term.wait_for_no("KOs");
    assert_eq!(words_of(&term, "1st")[..7], wide[..7]);
}

#[test]
fn the_last_replay_opens_in_the_room_until_a_countdown_takes_the_screen_back() {
    let (_server, address) = serve("");
    let (ada, bob) = (Term::run(&format!("join {address} --name ada")), join(&address, "bob"));
    ada.wait_for("2 of 8 seats").send("o").wait_for("There is no replay: this room has none").send("\r");
    bob.wait_for_play().drop_until("ada wins");
    ada.wait_for("O opens it").wait_for("Height of each stack");
    let figures = words_of(&ada, "2nd  bob");
    ada.send("o").wait_for("in view").wait_for("Height of each stack");
    assert_eq!(words_of(&ada, "2nd  bob")[..11], figures[..11]);
    ada.send(ESC).wait_for_no("Height of each stack").send(ESC).wait_for("2 of 8 seats");

    ada.send("\r").wait_for_no("when you are ready");
    menu(&ada, "Watch its replay").wait_for("in view").send("0t").wait_for("You take over");
    bob.wait_for("2 of 8 seats").send("\r");
    ada.wait_for("Starting in").wait_for_play().send(" ").wait_for_well("ada", |well| well.cells() == 8);
    bob.wait_for_well("ada", |well| well.cells() == 8);
}

#[test]
fn someone_who_is_out_practises_until_the_result() {
    let (_server, address) = serve("--min-players 3");
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| join(&address, name));
    menu(ada.wait_for_play(), "Concede this round").wait_for("R to practise").wait_for("2 LEFT");
    // The arrows move the piece again, and no longer the focus.
    ada.send("r").wait_for("Esc to watch").send(&LEFT.repeat(5)).send(" ");
    ada.wait_for_well("practice", |well| well.stack().iter().any(|row| row.starts_with("[]")));
    ada.wait_for("bob").send(ESC).wait_for("2 LEFT");
    menu(&ada, "Practise").wait_for("play to practise");
    bob.drop_until("cy wins");
    ada.wait_for("Height of each stack");
    assert_eq!(words_of(&cy, "3rd  ada")[2], "0.00", "her pace counts no piece of her practice");
}

#[test]
fn a_sets_result_has_its_averages_and_stays_in_the_menu() {
    let (_server, address) = serve("");
    let ada = Term::run(&format!("join {address} --name ada"));
    menu(ada.wait_for("1 of 8 seats"), "Options").wait_for("Enter applies").send(DOWN).send(RIGHT).send("\r");
    ada.wait_for("first to 2");
    let _bob = Background::start(&format!("bot {address} --name bob --level 4 --pps 20"));
    ada.wait_for("2 of 8 seats").send("\r").wait_for("incoming").drop_until("averages of the set");
    assert_eq!(words_of(&ada, " VS").join(" "), "wins pps apm app VS");
    let averages = words_of(&ada, "** bob");
    assert!(averages[2] == "2" && averages[3..].iter().all(|figure| figure.parse::<f64>().unwrap() > 0.0));
    menu(ada.wait_for(" seats"), "Last set").resize(56, 24);
    ada.wait_until("the narrow table", |text| {
        text.lines().any(|line| line.len() <= 56 && line.contains(" VS")).then_some(())
    });
    assert_eq!(words_of(&ada, "** bob"), averages);
}
