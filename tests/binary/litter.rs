//! What a killed process leaves half-written.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::rig::*;

#[test]
fn a_start_removes_abandoned_drafts_from_every_folder_and_nothing_else() {
    let home = home();
    let leave = |path: &str| {
        let path = home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let file = File::create(&path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        (path, file)
    };
    let litter = ["", "replays/", "identities/616461/", "dotfiles/"]
        .map(|folder| leave(&format!("{folder}.tmp-linefeud-dead00")));
    let released_litter = ["replays/.tmpAb12Cd", "identities/616461/.tmpAb12Cd"].map(leave);
    let kept = ["replays/.tmp-linefeud-alive0", "dotfiles/.tmpOthers", "dotfiles/config.toml"].map(leave);
    kept[0].1.lock().unwrap();
    std::os::unix::fs::symlink(&kept[2].0, home.path().join("config.toml")).unwrap();

    let _server = Version::New.serve_in(home.path());
    litter.iter().chain(&released_litter).for_each(|(path, _)| assert!(!path.exists(), "{path:?}"));
    kept.iter().for_each(|(path, _)| assert!(path.exists(), "{path:?}"));
}
