//! Completions and man pages.

use std::fs;

use crate::rig::*;

#[test]
fn each_shell_gets_a_script_that_knows_the_flags() {
    for shell in ["bash", "zsh", "Fish", "powershell"] {
        let output = command(home().path(), &format!("completions {shell}")).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains("room-password"), "{shell}");
    }
}

#[test]
fn each_command_gets_a_man_page_with_its_examples() {
    let home = home();
    let folder = home.path().join("man/man1");
    assert!(command(home.path(), &format!("man {}", folder.display())).status().unwrap().success());
    assert!(fs::read_to_string(folder.join("linefeud.1")).unwrap().contains("LINEFEUD_HOME"));
    assert!(fs::read_to_string(folder.join("linefeud-join.1")).unwrap().contains("by its address"));
}
