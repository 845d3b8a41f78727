use std::fs;

use crate::rig::*;

fn config(home: &std::path::Path) -> String {
    String::from_utf8(command(home, "config").output().unwrap().stdout).unwrap()
}

#[test]
fn config_prints_the_same_with_and_without_its_file() {
    let home = home();
    let path = home.path().join("config.toml");
    let defaults = config(home.path());
    assert!(
        defaults.starts_with(&format!("# {}\nname = \"ada\"\n", path.display()))
            && defaults.contains("das_ms = 167")
    );
    assert!(!path.exists());
    fs::write(&path, &defaults).unwrap();
    assert_eq!(config(home.path()), defaults);
}

#[test]
fn the_settings_screen_saves_at_once_and_a_rebound_key_plays() {
    let home = home();
    let path = home.path().join("config.toml");
    fs::write(&path, "# my notes\nname = \"zed\" # me\n").unwrap();
    let term = Term::run_in(home.path(), "");
    term.wait_for("Host").send("jjjjj\r").wait_for("Drop guard").send("\r").wait_for("Enter keeps it");
    term.send("\x7f\x7fo李\u{301}\x7fe\r").wait_for("zoe").send("jjjj\r95\r").wait_for("95 ms");
    term.send(&"j".repeat(10))
        .wait_for("A adds")
        .send("ac")
        .wait_for("Left C        clash")
        .wait_for("C is also the key for: Hold");
    term.send("\r").wait_for("press a key").send("m").wait_for_no("press a key").wait_for_no("clash");
    let expected = "# my notes\nname = \"zoe\" # me\n\n[handling]\ndas_ms = 95\n\n[keys]\nleft = [\"m\"]\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    let game = Term::run_in(home.path(), crate::keys::SPRINT);
    game.wait_for_play().send("mm").wait_for_well("zoe", |well| well.ghost()[0] == 1);

    term.send("kl").wait_for("default").send("l").wait_for("WASD");
    assert!(config(home.path()).contains("left = [\"a\"]"));
    term.send("d").wait_for_no("WASD");
    assert!(config(home.path()).contains("left = [\"left\"]"));
    term.send(&"k".repeat(14)).wait_for("> Garbage");
}

#[test]
fn a_mistake_in_the_file_is_named_and_the_file_is_left_alone() {
    let home = home();
    let (path, text) = (home.path().join("config.toml"), "[handling]\ndas_ms = -5\n");
    fs::write(&path, text).unwrap();
    for arguments in ["config", "play sprint"] {
        let output = command(home.path(), arguments).output().unwrap();
        let expected =
            format!("linefeud: {}, line 2: `das_ms` must be a number from 0 to 1000\n", path.display());
        assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(1), expected));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_home_that_cannot_be_written_still_lets_people_play() {
    // The home is under a file, since permissions do not stop root.
    let file = tempfile::NamedTempFile::new().unwrap();
    let (home, (_server, address)) = (file.path().join("home"), serve(""));
    Term::run_in(&home, &format!("join {address}")).wait_for("1 of 8 seats");
    Term::run_in(&home, "")
        .keep_name()
        .wait_for("Your name is not saved")
        .send("\r")
        .wait_for("Host")
        .send("jjjjj\rjjj\r")
        .wait_for("not saved")
        .wait_for("Bell           on");
    Term::run_in(&home, "play ultra")
        .wait_for_play()
        .drop_until("Game over")
        .wait_for("This run is not saved");
}

#[test]
fn the_bell_rings_only_when_it_is_turned_on() {
    for is_on in [false, true] {
        let home = home();
        fs::write(home.path().join("config.toml"), format!("[screen]\nbell = {is_on}")).unwrap();
        let term = Term::run_in(home.path(), "play sprint");
        assert_eq!(term.wait_for("Starting in 1").bytes().contains('\x07'), is_on);
    }
}

#[test]
fn a_setting_that_is_changed_in_a_room_is_saved_or_says_why_not() {
    let (home, (_server, address)) = (home(), serve(""));
    let path = home.path().join("config.toml");
    let term = Term::run_in(home.path(), &format!("join {address}"));
    menu(term.wait_for("1 of 8 seats"), "Settings").wait_for("Drop guard");
    term.send("jjj\r").wait_for("Bell           on");
    assert_eq!(fs::read_to_string(&path).unwrap(), "[screen]\nbell = true\n");
    fs::write(&path, "not TOML").unwrap();
    term.send("\r").wait_for("This is not saved").wait_for("Bell           off");
    assert_eq!(fs::read_to_string(&path).unwrap(), "not TOML");
}

#[test]
fn a_timing_is_typed_in_frames_and_tried_on_the_board_beside_it() {
    let home = home();
    let term = Term::run_in(home.path(), "");
    term.keep_name()
        .wait_for("Host")
        .send("jjjjj\r")
        .wait_for("Drop guard")
        .send("jjjj\r5.5f\r")
        .wait_for("91.7 ms");
    term.send("\r61f\r").wait_for("DAS takes up to 1000 ms or 60 f").send(ESC).wait_for_no("takes up to");
    term.send("j\r0\r").send("jjjjl").wait_for("DAS            5.5 f");
    let expected = "name = \"ada\"\n\n[handling]\ndas_ms = 91.667\narr_ms = 0\nunit = \"frames\"\n";
    assert_eq!(fs::read_to_string(home.path().join("config.toml")).unwrap(), expected);
    // Nothing but the board's own clock can move the piece on to the wall.
    term.send("t\x1b[13;1:3u").send(LEFT).wait_for_well("Esc ends", |well| well.ghost()[0] == 0);
    term.send("\x1b[27u").wait_for("T tries it");
}

const TTC: &str = r#"{"controls":{"style":"custom","custom":{"moveLeft":["KEYJ",""],"rotateCCW":["CONTROLLEFT"],
    "hold":[null,"KEYC","BUTTON_4"]}},"handling":{"das":5.5,"arr":"0","sdf":41,"irs":"tap"},"volume":{"sfx":"0.2"}}"#;

#[test]
fn an_import_says_what_it_took_and_keeps_the_rest_of_the_file() {
    let windows = format!("\u{feff}{}", TTC.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [TTC.into(), windows.clone().into_bytes(), utf16] {
        let home = home();
        let [path, ttc] = ["config.toml", "my config (1).TTC"].map(|name| home.path().join(name));
        fs::write(&path, "# mine\nname = \"zoe\"\n[handling]\ndas_frames = 9 # slow\n").unwrap();
        fs::write(&ttc, bytes).unwrap();
        let said =
            String::from_utf8(command(home.path(), "config --import").arg(&ttc).output().unwrap().stdout)
                .unwrap();
        let (taken, left) = said.split_once("Not taken").unwrap();
        assert!(taken.contains("DAS: 5.5 f (91.7 ms)") && taken.contains("Rotate left: Ctrl"), "{said}");
        assert!(left.contains(r#"Hold: "BUTTON_4" cannot be bound to it"#), "{said}");
        let expected = "# mine\nname = \"zoe\"\n[handling]\ndas_frames = 5.5 # slow\narr_ms = 0\nsoft_drop_ms = 0\nirs = \"tap\"\n\n\
            [keys]\nleft = [\"j\"]\nturn_anticlockwise = [\"ctrl\"]\n";
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    }
}

#[test]
fn any_other_file_is_not_imported() {
    let home = home();
    let file = home.path().join("other.ttc");
    let complaint = || {
        let output = command(home.path(), "config --import").arg(&file).output().unwrap();
        assert_eq!((output.status.code(), home.path().join("config.toml").exists()), (Some(1), false));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(complaint().ends_with("other.ttc: there is no such file\n"));
    let font = b"ttcf\0\x01\xff\xfe".to_vec();
    for (bytes, why) in [
        (Vec::new(), "not JSON"),
        (b"{}".into(), "no handling"),
        (font, "UTF-8"),
        (vec![b' '; 300_000], "256 KiB"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert!(complaint().contains(why), "{}", complaint());
    }
}
