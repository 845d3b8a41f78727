//! A player's files, when they are not as the game left them.

use std::fs;
use std::os::unix::fs::symlink;

use crate::rig::*;

#[test]
fn an_emptied_identity_is_reported_and_replaced_once() {
    let (home, (_server, address)) = (home(), serve(""));
    let visit = || {
        let mut term = Term::run_in(home.path(), &format!("join {address}"));
        let text = term.wait_for("1 of 8 seats").text();
        term.send(CTRL_C);
        term.wait_for_exit();
        text
    };
    visit();
    let file = fs::read_dir(home.path().join("identities/616461")).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, "").unwrap();
    assert!(visit().contains("file was damaged"));
    let token = fs::read_to_string(&file).unwrap();
    assert!(!visit().contains("damaged"));
    assert_eq!((token.len(), fs::read_to_string(&file).unwrap()), (32, token));
}

#[test]
fn settings_go_through_links_to_a_file_that_is_not_there_yet() {
    let home = home();
    let [first, second, target] =
        ["config.toml", "linked.toml", "dotfiles/linefeud.toml"].map(|name| home.path().join(name));
    symlink("linked.toml", &first).unwrap();
    symlink(&target, &second).unwrap();
    Term::run_in(home.path(), "")
        .keep_name()
        .wait_for("Host")
        .send("jjjjj\rjjj\r")
        .wait_for("Bell           on");
    assert_eq!(fs::read_to_string(target).unwrap(), "name = \"ada\"\n\n[screen]\nbell = true\n");
    assert!(first.is_symlink() && second.is_symlink());
}
