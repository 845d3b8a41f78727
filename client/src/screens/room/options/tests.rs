use linefeud_client_logic::Client;
use linefeud_client_logic::private::Keystroke;
use linefeud_protocol::private::OPTIONS;
use linefeud_protocol::{Format, Join, Name, Options, Role, Support};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::*;
use crate::draw::{Theme, ThemeName};

/// The options that a leader sees on a server that has the rows with these keys.
fn on_a_server_with(keys: &[&str], values: Options) -> RoomOptions {
    let rows = keys.iter().map(|key| OptionRow::of_key(key).unwrap()).collect();
    RoomOptions {
        values: values.into(),
        rows,
        server: Support::OURS,
        can_change: true,
        why_fixed: "",
        warning: None,
    }
}

fn on_a_new_server(values: Options) -> RoomOptions {
    on_a_server_with(
        &OPTIONS.iter().filter(|row| row.is_shown_for(Support::OURS)).map(|row| row.key).collect::<Vec<_>>(),
        values,
    )
}

/// The labels of the rows that a panel shows in a window of 80x24.
fn labels(panel: &OptionsPanel, options: &RoomOptions) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    Canvas::fill(&mut buffer, Theme::named(ThemeName::Plain), |canvas| panel.draw(canvas, options.clone()));
    let rows = buffer.content.chunks(80).map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    let labels = rows.filter_map(|row| Some(row.split_once('|')?.1[3..20].trim().to_owned()));
    labels.skip_while(String::is_empty).take_while(|label| !label.is_empty()).collect()
}

/// Presses the keys and then Enter, and returns the options that the panel asks for.
fn applied(panel: &mut OptionsPanel, options: &RoomOptions, keys: &[Key]) -> Option<Options> {
    let press = |&key| panel.handle(&Input::Key(Keystroke::press(key)), options.clone());
    match keys.iter().chain([&Key::Enter]).find_map(press) {
        Some(MenuItem::ChangeOptions(wanted)) => Some(wanted.released),
        _ => None,
    }
}

#[test]
fn a_released_server_shows_the_released_options_and_no_others() {
    let options = RoomOptions::of(&Client::new(Join::new(Name::salvage("ada"), Role::Player)));
    assert_eq!(options.rows.len(), 18);
    assert_eq!(
        labels(&OptionsPanel::default(), &options).join(", "),
        "Format, First to, Seats, Handicaps, Rules, Plain SRS, Previews, Hold, Gravity, Garbage delay, \
         Garbage cap, Multiplier, Messiness, Bench idlers, Listed, Spectators, Spectator delay, Spectator chat"
    );
}

#[test]
fn an_option_that_the_server_lacks_is_not_shown_summarised_or_reached() {
    let values = Options { first_to: 3, ..Options::default() };
    let (options, mut panel) = (on_a_server_with(&["format", "hold"], values), OptionsPanel::default());
    assert_eq!(labels(&panel, &options), ["Format", "Hold"]);
    assert_eq!(options.summary(), "modern, free for all");
    assert_eq!(
        applied(&mut panel, &options, &[Key::Down, Key::Right]),
        Some(Options { hold: false, ..values })
    );
}

#[test]
fn the_cursor_stays_on_a_list_that_gets_shorter() {
    let (values, mut panel) = (Options::default(), OptionsPanel::default());
    assert_eq!(applied(&mut panel, &on_a_new_server(values), &[Key::Up]), None);
    let options = on_a_server_with(&["format", "hold"], values);
    assert_eq!(labels(&panel, &options), ["Format", "Hold"]);
    assert_eq!(applied(&mut panel, &options, &[Key::Left]), Some(Options { hold: false, ..values }));
}

#[test]
fn a_list_that_is_longer_than_the_window_scrolls_to_the_cursor() {
    let keys = [vec!["format"], vec!["seats"; 20], vec!["hold"]].concat();
    let (options, mut panel) = (on_a_server_with(&keys, Options::default()), OptionsPanel::default());
    applied(&mut panel, &options, &[Key::Up]);
    assert_eq!(labels(&panel, &options), [vec!["Seats"; 17], vec!["Hold"]].concat());
}

#[test]
fn a_guest_changes_nothing() {
    let options = RoomOptions { can_change: false, ..on_a_new_server(Options::default()) };
    assert_eq!(applied(&mut OptionsPanel::default(), &options, &[Key::Right]), None);
}

#[test]
fn the_summary_names_what_is_unusual_for_the_rules() {
    let classic =
        Options { is_classic: true, previews: 1, format: Format::Teams, seats: 20, ..Options::default() };
    assert_eq!(on_a_new_server(classic).summary(), "classic, teams");
    let odd = Options { previews: 5, first_to: 3, unlisted: true, ..classic };
    assert_eq!(on_a_new_server(odd).summary(), "classic, teams, first to 3, previews 5, listed no");
}
