//! Engines that speak TBP.

mod mock;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::rig::*;

/// A bot with an engine, and a folder for what they both write.
struct Seated {
    bot: std::process::Child,
    folder: TempDir,
}

impl Seated {
    fn start(arguments: &str, engine: &str) -> Self {
        let folder = home();
        let file = |name| fs::File::create(folder.path().join(name)).unwrap();
        let mut command = command(folder.path(), &format!("bot {arguments} --name guest --json"));
        command.args(["--engine", engine]).env(mock::LOG, folder.path().join("log"));
        Self { bot: command.stdout(file("out")).stderr(file("errors")).spawn().unwrap(), folder }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// Returns whether it ended well.
    fn wait(&mut self) -> bool {
        eventually(|| self.bot.try_wait().unwrap().ok_or_else(|| self.read("errors"))).success()
    }

    fn rounds(&self) -> Vec<Value> {
        self.read("out").lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    fn wait_for_log(&self, words: &str) {
        eventually(|| Some(self.read("log")).filter(|log| log.contains(words)).ok_or(format!("no {words}")));
    }

    /// Returns how many processes there have been.
    fn wait_until_engines_are_gone(&self) -> usize {
        let log = self.read("log");
        let processes: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("process ")).collect();
        processes
            .iter()
            .for_each(|id| eventually(|| if is_running(id) { Err(format!("{id} runs")) } else { Ok(()) }));
        processes.len()
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        self.bot.kill().ok();
        self.bot.wait().ok();
    }
}

/// A zombie has ended; in a container nobody may be there to collect it.
fn is_running(process: &str) -> bool {
    match fs::read_to_string(format!("/proc/{process}/stat")) {
        Ok(status) => !status.contains(") Z "),
        Err(_) => {
            Command::new("sh").args(["-c", &format!("kill -0 {process}")]).output().unwrap().status.success()
        }
    }
}

fn stat(round: &Value, name: &str) -> usize {
    let guest = round["players"].as_array().unwrap().iter().find(|each| each["name"] == "guest").unwrap();
    guest[name].as_u64().unwrap() as usize
}

#[test]
fn an_engine_plays_whole_rounds_and_is_restarted_only_by_garbage() {
    let (_server, address) = serve("");
    let _rival = Background::start(&format!("bot {address} --level 4 --pps 25"));
    let mut guest = Seated::start(&format!("{address} --pps 15 --rounds 2"), &mock::command("sound"));
    assert!(guest.wait());
    let (log, rounds) = (guest.read("log"), guest.rounds());
    let count = |word| log.lines().filter(|&line| line == word).count();
    let total = |name| rounds.iter().map(|round| stat(round, name)).sum::<usize>();
    assert_eq!((guest.read("errors").as_str(), rounds.len()), ("", 2));
    assert!(total("lines") > 4 && count("play") >= total("pieces") && count("held") > 0, "{rounds:?}\n{log}");
    assert!(count("start") > 2 && count("start") < count("play") / 3, "{log}");
    assert!(count("stop") >= count("start") - 1 && log.ends_with("quit\n"), "{log}");
    assert_eq!(guest.wait_until_engines_are_gone(), 1);
}

#[test]
fn an_engine_plays_legal_moves_under_the_newer_rulesets() {
    for ruleset in ["surge", "guideline"] {
        let house = House::new(&format!("[rooms.main]\nrules = '{ruleset}'"));
        let _rival = Background::start(&format!("bot {} --level 2 --pps 10", house.address));
        let mut guest =
            Seated::start(&format!("{} --pps 30 --rounds 1", house.address), &mock::command("sound"));
        assert!(guest.wait());
        let rounds = guest.rounds();
        assert!(guest.read("errors").is_empty() && stat(&rounds[0], "lines") > 4, "{}", guest.read("errors"));
    }
}

#[test]
fn an_engine_keeps_to_its_pace() {
    let (_server, address) = serve("--min-players 1");
    let guest = Seated::start(&format!("{address} --pps 10"), &mock::command("sound"));
    guest.wait_for_log("start");
    let began = std::time::Instant::now();
    eventually(|| {
        (guest.read("log").matches("play").count() >= 30).then_some(()).ok_or(guest.read("errors"))
    });
    assert!(began.elapsed().as_secs_f64() > 2.3);
    assert_eq!(guest.read("log").matches("start").count(), 1);
}

/// The engine misbehaves in its first life only.
fn costs_one_round(flaw: &str, complaint: &str) {
    let (_server, address) = serve("");
    let _rival = Background::start(&format!("bot {address} --name rival --level 1 --pps 2"));
    let mut guest = Seated::start(&format!("{address} --pps 30 --rounds 2"), &mock::command(flaw));
    assert!(guest.wait());
    let (errors, rounds) = (guest.read("errors"), guest.rounds());
    assert_eq!([&rounds[0]["winners"][0], &rounds[1]["winners"][0]], ["rival", "guest"], "{errors}");
    assert!(
        errors.starts_with("guest gives up this round: its engine ") && errors.contains(complaint),
        "{errors}"
    );
    assert!(!errors.trim_end().contains(char::is_control), "{errors:?}");
    // Left to gravity, the rival would have placed hundreds.
    assert!(rounds[0]["players"][0]["pieces"].as_u64() < Some(16), "{rounds:?}");
    assert_eq!(guest.wait_until_engines_are_gone(), 2);
}

#[test]
fn an_engine_that_hangs_costs_one_round() {
    costs_one_round("hangs", "did not answer within 3 s");
}

#[test]
fn an_engine_that_dies_costs_one_round() {
    costs_one_round("dies", "ended (exit status: 3) after saying \"?[2Jout of memory\"");
}

#[test]
fn an_engine_that_suggests_the_impossible_costs_one_round() {
    costs_one_round("cheats", "suggested only moves that cannot be played");
}

#[test]
fn an_engine_without_a_move_costs_one_round() {
    costs_one_round("resigns", "has no move to suggest");
}

#[test]
fn an_engine_that_never_ends_its_line_costs_one_round() {
    costs_one_round("rambles", "wrote a line of more than 256 KiB");
}

#[test]
fn a_hung_engine_behind_a_script_ends_with_the_bot_however_that_ends() {
    for name in ["INT", "KILL"] {
        let (_server, address) = serve("--min-players 1");
        let script = format!("{}; true", mock::command("hangs"));
        let mut guest =
            Seated::start(&format!("{address} --pps 30"), &shlex::try_join(["sh", "-c", &script]).unwrap());
        guest.wait_for_log("hangs");
        signal(guest.bot.id(), name);
        guest.wait();
        assert_eq!(guest.wait_until_engines_are_gone(), 1);
    }
}

#[test]
fn an_engine_that_cannot_start_is_one_sentence_before_joining() {
    let (_server, address) = serve("--password never-asked-for");
    let refuses = r#"echo '{"type":"error","reason":"unsupported_rules"}'"#;
    for (flags, engine, complaint) in [
        ("", "/no/such/engine", "the engine /no/such/engine cannot be run"),
        ("", "false", "the engine false ended (exit status: 1); check"),
        ("", "echo {oops", "sent a message that is not TBP"),
        ("", refuses, "reported the error \"unsupported_rules\""),
        ("", "'open", "close the command's quotes"),
        ("", " ", "give the command"),
        ("--count 17", "true", "at most 16"),
    ] {
        let mut guest = Seated::start(&format!("{address} {flags}"), engine);
        assert!(!guest.wait());
        let errors = guest.read("errors");
        assert!(errors.lines().count() == 1 && errors.contains(complaint), "{errors}");
    }
}
