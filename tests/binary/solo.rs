use crate::rig::*;

/// The two figures in a row of the result.
pub(crate) fn row(term: &Term, label: &str) -> Vec<String> {
    let text = term.text();
    let figures = text.split_once(&format!("| {label} ")).unwrap().1.split_whitespace();
    figures.take(2).map(str::to_owned).collect()
}

fn queue(term: &Term) -> Vec<String> {
    term.text().lines().take(17).map(|line| line.chars().skip(51).take(8).collect()).collect()
}

#[test]
fn every_mode_shows_score_level_lines_and_time() {
    for (mode, own_words) in [
        ("classic", "Classic from level 1"),
        ("marathon --level 7", "0/150"),
        ("marathon --endless", "Endless"),
        ("Sprint", "0/40"),
        ("sprint --lines 1,000", "0/1000"),
        ("dig --rows 100", "Dig: 100 rows"),
        ("ultra", "2:00"),
        ("dig", "TO DIG"),
    ] {
        let term = Term::run(&format!("play {mode}"));
        [own_words, "SCORE", "LEVEL", "LINES", ":00"].into_iter().for_each(|words| _ = term.wait_for(words));
    }
}

#[test]
fn versus_shows_the_attack_in_place_of_a_score() {
    let term = Term::run("play versus --bots 3");
    assert!(!term.wait_for("bot-3").wait_for(" apm").text().contains("SCORE"));
    term.drop_until("Game over").wait_for("Attack/min").wait_for("VS score");
}

#[test]
fn a_seed_repeats_its_pieces_and_one_key_restarts() {
    let [one, same, other] = [1, 1, 2].map(|seed| Term::run(&format!("play sprint --seed {seed}")));
    let first = queue(one.wait_for_play());
    assert!(first.concat().matches("[]").count() == 20 && queue(same.wait_for("0:01")) == first);
    assert_ne!(queue(other.wait_for("0:01")), first);
    one.send(" ").wait_for_well("ada", |well| well.cells() == 8);
    assert_eq!(queue(one.send("r").wait_for("Starting in").wait_for_play()), first);
}

#[test]
fn a_solo_game_pauses_for_p_and_for_the_menu() {
    let term = Term::run("play versus");
    term.wait_for_play().send("p").wait_for("PAUSED").send("p").wait_for("Resuming").wait_for_no("Resuming");
    term.send(ESC).wait_for("Back to the game").wait_for("Paused").send("\r").wait_for("Resuming");
}

#[test]
fn a_result_stands_beside_the_best_which_outlasts_the_program() {
    let home = home();
    let first = Term::run_in(home.path(), "play classic --seed 1");
    let score = row(first.wait_for_play().drop_until("New best"), "Score");
    assert!(score[0].parse::<u32>().unwrap() > 100 && score[1] == "-", "{score:?}");
    drop(first);

    // Soft drops score half as much as hard ones.
    let second = Term::run_in(home.path(), "play classic --seed 1");
    second.wait_for_play().send("d").drop_until("Your best stands");
    assert_eq!(row(&second, "Score")[1], score[0]);
    let [keys, pieces] = ["Keys/piece", "Pieces"].map(|label| row(&second, label));
    assert!(keys[0].starts_with("1.") && keys[0] != "1.00" && keys[1] == "1.00", "{keys:?} {pieces:?}");
    assert_eq!(
        row(second.wait_for(&format!("Last 2 runs: {} to {}", row(&second, "Score")[0], score[0])), "Faults"),
        ["0", "0"]
    );
    second.send("r").wait_for("Starting in");
}

#[test]
fn losing_to_bots_ends_the_run_and_is_no_best() {
    let term = Term::run("play versus --bots 2");
    term.wait_for_play().drop_until("Game over: you came 3rd").wait_for("Only a win can be a best");
}

#[test]
fn a_damaged_database_is_reported_and_left_as_it_is() {
    let home = home();
    let (path, bytes) = (home.path().join("bests.sqlite"), "not a database ".repeat(99));
    std::fs::write(&path, &bytes).unwrap();
    Term::run_in(home.path(), "play marathon")
        .wait_for_play()
        .drop_until("Game over")
        .wait_for("is not saved");
    assert_eq!(std::fs::read_to_string(path).unwrap(), bytes);
}

#[cfg(target_os = "linux")]
#[test]
fn solo_play_opens_no_port() {
    let has_tcp_socket = |term: &Term| {
        let tcp = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let descriptors = std::fs::read_dir(format!("/proc/{}/fd", term.id())).unwrap();
        let targets = descriptors.filter_map(|entry| std::fs::read_link(entry.ok()?.path()).ok());
        let mut sockets =
            targets.filter_map(|target| Some(target.to_str()?.strip_prefix("socket:[")?.replace(']', " ")));
        sockets.any(|inode| tcp.contains(&format!(" {inode}")))
    };
    assert!(has_tcp_socket(Term::run("host --bind 127.0.0.1 --port 0").wait_for("seats")));
    assert!(!has_tcp_socket(Term::run("play versus").wait_for("NEXT")));
}

#[test]
fn a_result_counts_the_finesse_faults() {
    let term = Term::run("play sprint --seed 1");
    term.wait_for_play().send(&format!("{LEFT}{RIGHT}")).drop_until("Game over");
    assert_eq!(row(&term, "Faults"), ["1", "-"]);
}

#[test]
fn a_set_against_a_bot_ends_with_its_score() {
    let term = Term::run("play versus --first-to 2 --pps 0.5 --rules Surge");
    term.wait_for_play()
        .drop_until("You lose the set 0-2")
        .wait_for("surge, 0.5 pps, first to 2")
        .wait_for("VS score");
}

#[test]
fn in_a_set_the_bots_play_on_and_whoever_is_out_can_practise() {
    let term = Term::run("play versus --first-to 2 --bots 2 --pps 0.1");
    term.wait_for_play().drop_until("to practise").send("r").wait_for("play to practise");
}
