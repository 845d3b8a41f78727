use linefeud_core::private::Ruleset;
use linefeud_core::{Board, Cell, Game, Kind, Row, Rules, State, Tick};

use super::*;
use crate::{KeyValues, Support, Value};

fn row(key: &str) -> &'static OptionRow {
    OptionRow::of_key(key).unwrap()
}

fn values(json: &str) -> KeyValues {
    serde_json::from_str(json).unwrap()
}

fn with_rules(ruleset: Ruleset) -> OptionSet {
    let mut options = OptionSet::default();
    row("rules").choose(&mut options, &Value::word(ruleset.name())).unwrap();
    options
}

/// Every option is a step from its default, in whichever direction it can go.
fn unusual() -> OptionSet {
    let mut options = OptionSet::default();
    for row in OPTIONS.iter().filter(|row| row.is_shown_for(Support::OURS)) {
        let before = row.value(&options);
        row.step(&mut options, 1, Support::OURS);
        if row.value(&options) == before {
            row.step(&mut options, -1, Support::OURS);
        } else if row.value(&options) == row.default_value() {
            // The ruleset had moved this option, and the step has only undone that.
            row.step(&mut options, 1, Support::OURS);
        }
    }
    options
}

#[test]
fn the_released_rows_are_the_keys_and_values_of_the_released_json() {
    for options in [OptionSet::default(), unusual(), with_rules(Ruleset::Classic)] {
        let released = OPTIONS.iter().filter(|row| row.is_known_to(Support::RELEASED));
        let by_table: KeyValues = released.map(|row| (row.key, row.value(&options))).collect();
        assert_eq!(serde_json::json!(by_table), serde_json::json!(options.released));
    }
}

#[test]
fn each_row_changes_its_own_option() {
    for row in OPTIONS.iter().filter(|row| row.is_shown_for(Support::OURS)) {
        let change: KeyValues = [(row.key, row.value(&unusual()))].into_iter().collect();
        let changed = OptionSet::default().changed_by(&change).unwrap();
        assert_eq!(changed.changes_from(&OptionSet::default()), change);
    }
    assert_eq!(OptionSet::default().told(&unusual().values()), unusual());
}

#[test]
fn our_revision_has_every_row_and_choice() {
    for row in OPTIONS {
        assert!(row.is_known_to(Support::OURS), "{}", row.key);
        if let OptionRange::Choice(choices) = row.range {
            assert!(choices.iter().all(|choice| choice.since <= Support::OURS.options_revision));
        }
    }
}

#[test]
fn a_leaders_unknown_key_is_skipped_and_a_bad_value_refuses_all() {
    let change = |json| OptionSet::default().changed_by(&values(json));
    assert_eq!(change(r#"{"fog": true, "first_to": 3}"#).unwrap().released.first_to, 3);
    for (json, complaint) in [
        (r#"{"hold": false, "first_to": 21}"#, "first_to must be a whole number from 1 to 20"),
        (r#"{"seats": 258}"#, "seats must be a whole number from 2 to 99"),
        (r#"{"hold": 1}"#, "hold must be true or false"),
        (
            r#"{"format": "relay"}"#,
            "format must be one of free_for_all, teams, winner_stays_on, knockout, double_knockout, round_robin",
        ),
    ] {
        assert_eq!(change(json).map_err(|(key, why)| format!("{key} {why}")), Err(complaint.to_owned()));
    }
}

#[test]
fn a_later_servers_keys_and_values_are_skipped() {
    let roster = OptionSet::from(Options { format: Format::Teams, ..Options::default() });
    let told = roster.told(&values(r#"{"format": "relay", "fog": 2, "first_to": 3}"#));
    assert_eq!(told.released, Options { first_to: 3, ..roster.released });
}

#[test]
fn choosing_the_ruleset_resets_the_previews_and_sending_it_does_not() {
    let mut chosen = OptionSet::default();
    row("classic").choose(&mut chosen, &Value::Flag(true)).unwrap();
    let sent = OptionSet::default().changed_by(&values(r#"{"classic": true}"#)).unwrap();
    assert_eq!((chosen.released.previews, sent.released.previews), (1, 5));
}

#[test]
fn any_ruleset_can_follow_any_other_by_a_choice_a_change_or_a_stored_room() {
    for (before, ruleset) in Ruleset::ALL.map(|before| Ruleset::ALL.map(|after| (before, after))).concat() {
        let (before, mut chosen) = (with_rules(before), with_rules(before));
        row("rules").choose(&mut chosen, &Value::word(ruleset.name())).unwrap();
        assert_eq!((chosen.rules(), row("rules").show(&chosen)), (ruleset.rules(), ruleset.to_string()));
        assert_eq!(before.changed_by(&chosen.changes_from(&before)), Ok(chosen));
        assert_eq!(before.told(&chosen.changes_from(&before)), chosen);
        assert_eq!(before.told(&chosen.values()), chosen);
    }
}

#[test]
fn a_released_leader_keeps_newer_rules_unless_they_choose_classic() {
    let surge = with_rules(Ruleset::Surge);
    let no_hold = surge.with_released(Options { hold: false, ..surge.released });
    assert_eq!(no_hold.rules(), Rules { hold: false, ..Rules::SURGE });
    let classic = surge.with_released(Options { is_classic: true, ..surge.released });
    assert_eq!(surge.changed_by(&values(r#"{"classic": true}"#)), Ok(classic));
    assert_eq!(classic.changes_from(&surge), values(r#"{"classic": true, "rules": "classic"}"#));
    assert_eq!(classic.with_released(surge.released).ruleset(), Ruleset::Modern);
}

#[test]
fn each_server_shows_one_row_for_the_rules() {
    for (server, key) in [(Support::RELEASED, "classic"), (Support::OURS, "rules")] {
        let rows = OPTIONS.iter().filter(|row| row.label == "Rules" && row.is_shown_for(server));
        assert_eq!(rows.map(|row| row.key).collect::<Vec<_>>(), [key]);
    }
}

#[test]
fn stepping_passes_over_a_choice_that_the_server_lacks() {
    const CHOICES: &[OptionChoice] = &[
        OptionChoice { key: "a", label: "a", since: 0 },
        OptionChoice { key: "b", label: "b", since: 1 },
        OptionChoice { key: "c", label: "c", since: 0 },
    ];
    let format = row("format");
    let later =
        OptionRow { range: OptionRange::Choice(CHOICES), field: row::Field { ..format.field }, ..*format };
    for (server, by, shown) in
        [(Support::OURS, 1, "b"), (Support::RELEASED, 1, "c"), (Support::OURS, -1, "c")]
    {
        let mut options = OptionSet::default();
        later.step(&mut options, by, server);
        assert_eq!(later.show(&options), shown);
    }
}

#[test]
fn a_broken_range_is_named() {
    assert_eq!(Options::default().broken_range(), None);
    assert_eq!(Options { multiplier_percent: 401, ..Options::default() }.broken_range(), Some(25..=400));
}

#[test]
fn no_options_lock_pieces_faster_than_twelve_a_second() {
    // As high as a stack can be while pieces still enter.
    let row: Row = std::array::from_fn(|x| if x == 0 { Cell::Empty } else { Cell::Garbage });
    for (is_classic, gravity) in Options::GRAVITY.flat_map(|gravity| [(false, gravity), (true, gravity)]) {
        let state = State { board: Board::from_rows([row; 20]), ..State::default() };
        let mut game =
            Game::restore(Options { is_classic, gravity, ..Options::default() }.rules(), state).unwrap();
        game.deal(|| Some(Kind::T), &mut |_| ());
        game.advance_to(Tick(Tick::PER_SECOND / 12), &mut |_| ());
        assert!(game.piece().is_some() && game.piece_number() == 0, "{is_classic} {gravity}");
    }
}
