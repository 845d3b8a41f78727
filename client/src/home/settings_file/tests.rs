use std::fs;
use std::time::Duration;

use super::*;

const SAMPLE: &str = "# mine\nname = \"zoë\"\n\n[handling]\n# fast\ndas_ms = 90 # tuned\n\n[keys]\nhold = [\"shift\", \"c\"]\n";

fn home_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().to_owned());
    fs::write(home.settings_path(), bytes).unwrap();
    (folder, home)
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Settings, SettingsError> {
    Settings::load(&home_with(bytes).1)
}

#[test]
fn files_from_windows_and_in_capitals_read_like_clean_ones() {
    let clean = load(SAMPLE).unwrap();
    assert_eq!((clean.name().as_str(), clean.handling.time(Timing::Das).as_millis()), ("zoë", 90));
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&windows).unwrap(), clean);
    assert_eq!(load(utf16).unwrap(), clean);
    assert_eq!(load(SAMPLE.to_uppercase().replace("ZOË", "zoë")).unwrap(), clean);
}

#[test]
fn a_problem_is_named_with_its_line() {
    for (text, expected) in [
        ("\n\nname = ada", "line 3: this is not valid TOML"),
        ("[handling]\ndas = 90", "line 2: `das` is not a setting"),
        ("das_ms = 90", "line 1: `das_ms` belongs under [handling]"),
        ("[handling]\n\narr_ms = 501", "line 3: `arr_ms` must be a number from 0 to 500"),
        ("[handling]\ndas_frames = nan", "line 2: `das_frames` must be a number from 0 to 60"),
        ("[handling]\ndas_ms = 90\ndas_frames = 5.5", "line 3: `das_frames` is there twice"),
        ("[handling]\nirs = \"on\"", "line 2: `irs` must be one of off, hold, tap"),
        ("[handling]\narr_ms = 1\nARR_MS = 2", "line 3: `ARR_MS` is there twice"),
        ("[screen]\ntheme = \"neon\"", "line 2: `theme` must be one of auto, "),
        ("[keys]\nhold = [\"banana\"]", "line 2: `hold` has the unknown key \"banana\""),
        ("name = \"a\\u001bb\"", "line 1: `name` is not usable: a name cannot hold control characters"),
        ("\"\\u001b[2J\" = 1", "line 1: `\\u{1b}[2J` is not a setting"),
    ] {
        let message = load(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(load(b"name = \"zo\xeb\"").unwrap_err().to_string().contains("not saved as UTF-8"));
}

#[test]
fn saving_changes_only_the_value() {
    let (_folder, home) = home_with(SAMPLE.replace("das_ms", "DAS_ms"));
    let before = Settings::load(&home).unwrap();
    let mut after = before.clone();
    after.handling.set_time(Timing::Das, Duration::from_millis(100));
    after.bell = true;
    after.save_changes(&before, &home).unwrap();
    let expected = SAMPLE.replace("das_ms = 90", "DAS_ms = 100") + "\n[screen]\nbell = true\n";
    assert_eq!(fs::read_to_string(home.settings_path()).unwrap(), expected);
}

#[test]
fn a_file_that_broke_since_it_was_read_is_not_overwritten() {
    let (_folder, home) = home_with("name = ");
    assert!(
        Settings { bell: true, ..Settings::default() }.save_changes(&Settings::default(), &home).is_err()
    );
    assert_eq!(fs::read_to_string(home.settings_path()).unwrap(), "name = ");
}

#[test]
fn printed_settings_read_back_the_same() {
    let settings = load(SAMPLE).unwrap();
    assert_eq!(load(settings.to_toml()).unwrap(), settings);
}

const PINNED: [&str; 3] = [
    include_str!("../../../../tests/formats/config.toml"),
    include_str!("../../../../tests/formats/config-2.toml"),
    include_str!("../../../../tests/formats/config-2-frames.toml"),
];

#[test]
fn the_released_files_open_whole() {
    for released in PINNED {
        for text in [released.to_owned(), released.replace('_', "-")] {
            let in_force = load(text).unwrap().to_toml();
            released.lines().for_each(|line| assert!(in_force.lines().any(|other| other == line), "{line}"));
        }
    }
}

#[test]
fn every_setting_is_in_a_pinned_file() {
    for (_, key) in Setting::known().map(Setting::place) {
        let mut lines = PINNED.into_iter().flat_map(str::lines);
        assert!(
            lines.any(|line| line.starts_with(&format!("{key} = "))),
            "`{key}` needs a line in tests/formats/"
        );
    }
}

#[test]
fn a_timing_takes_fractions_and_keeps_its_unit_in_the_file() {
    let (_folder, home) =
        home_with("[handling]\ndas_frames = 5.5 # mine\narr_ms = 16.7\ncancel = true\nIHS = \"Tap\"\n");
    let before = Settings::load(&home).unwrap();
    assert_eq!(
        [Timing::Das, Timing::Arr].map(|timing| before.handling.time(timing).as_micros()),
        [91_667, 16_700]
    );
    assert_eq!(load(before.to_toml()).unwrap().handling, before.handling);
    let mut after = before.clone();
    after.handling.set_time(Timing::Das, Duration::from_millis(110));
    after.handling.set_time(Timing::Dcd, TimeUnit::Frames.time(1000));
    after.save_changes(&before, &home).unwrap();
    let expected =
        "[handling]\ndas_frames = 6.6 # mine\narr_ms = 16.7\ncancel = true\nIHS = \"Tap\"\ndcd_ms = 16.667\n";
    assert_eq!(fs::read_to_string(home.settings_path()).unwrap(), expected);
}
