use std::borrow::Cow;

use linefeud_core::{Clear, End, Ending, Game, Kind, Rules, Spin, Tick};
use linefeud_protocol::{BoardView, PlayerId, Shape};
use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;

use super::*;

/// A board with five rows of garbage and one locked piece.
fn card(name: &str) -> BoardCard<'_> {
    let mut game = Game::new(Rules::MODERN);
    game.deal(|| Some(Kind::T), &mut |_| ());
    let mut view = BoardView::of(PlayerId(1), &game);
    let rows = ["#########."; 5].into_iter().chain(["IIII......"]);
    (view.rows, view.falling) = (serde_json::from_value(rows.collect()).unwrap(), None);
    BoardCard { has_motion: true, wins: Some(2), ..BoardCard::new(Cow::Owned(view), name, Tick(0)) }
}

fn drawn(theme: ThemeName, size: (u16, u16), own: BoardCard<'_>, others: &[BoardCard<'_>]) -> Buffer {
    let (mut buffer, own) =
        (Buffer::empty(Rect::new(0, 0, size.0, size.1)), BoardCard { is_mine: true, ..own });
    Canvas::fill(&mut buffer, Theme::named(theme), |canvas| {
        draw_player_view(canvas, &own, others.iter().collect());
    });
    buffer
}

fn rows(buffer: &Buffer) -> Vec<String> {
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

/// A board on which something happened at tick 0, as it is so many ticks later.
fn after(event: &str, ticks: u32) -> BoardCard<'static> {
    let mut card = BoardCard { tick: Tick(ticks), ..card("ada") };
    let clear =
        Clear { tick: Tick(0), rows: 0, spin: Spin::None, combo: 0, chain: 0, all_clear: false, attack: 0 };
    let view = card.view.to_mut();
    match event {
        "hard drop" => {
            let at = |y| [3, 4, 5, 6].map(|x| (x, y));
            card.last_drop = Some((Shape { kind: Kind::I, cells: at(19), ghost: at(6) }, Tick(0)));
        }
        "clear" => view.last_clear = Some(Clear { rows: 0b110_0000, ..clear }),
        "spin" => view.last_clear = Some(Clear { spin: Spin::Full, ..clear }),
        "surge" => (view.last_clear, card.feats.surge) = (Some(clear), 4),
        _ => view.end = Some(End { tick: Tick(0), how: Ending::ToppedOut }),
    }
    card
}

#[test]
fn each_effect_shows_hides_no_cell_and_is_over_within_a_second() {
    let events = ["hard drop", "clear", "spin", "surge", "knock-out"];
    for (theme, event) in ThemeName::ALL.into_iter().flat_map(|theme| events.map(|event| (theme, event))) {
        for size in [(60, 15), (80, 24), (160, 48)] {
            let frames = |ticks| {
                let still = BoardCard { has_motion: false, ..after(event, ticks) };
                [after(event, ticks), still].map(|card| drawn(theme, size, card, &[]))
            };
            let mut has_shown = false;
            for [moving, still] in (0..60).step_by(4).map(frames) {
                has_shown |= moving != still;
                let mut cells = moving.content.iter().zip(&still.content);
                let is_hidden = |(moving, still): &(&Cell, &Cell)| {
                    "█▇[]_#x8o\"".contains(still.symbol()) && moving.symbol() != still.symbol()
                };
                assert_eq!(cells.find(is_hidden), None, "{theme:?} {event} {size:?}");
            }
            let [moving, still] = frames(60);
            assert!(has_shown && moving == still, "{theme:?} {event} {size:?}");
        }
    }
}

#[test]
fn a_trail_stays_in_its_well_wherever_a_server_says_that_the_piece_was() {
    let shape = Shape { kind: Kind::I, cells: [(i8::MAX, i8::MAX); 4], ghost: [(i8::MAX, i8::MIN); 4] };
    let dropped = BoardCard { last_drop: Some((shape, Tick(0))), ..card("ada") };
    let [with, without] = [dropped, card("ada")].map(|own| drawn(ThemeName::TrueColour, (80, 24), own, &[]));
    assert_eq!(with, without);
}

#[test]
fn rows_of_garbage_and_of_the_meter_can_be_counted_in_danger_too() {
    let mut own = card("ada");
    (own.view.to_mut().garbage_due, own.view.to_mut().garbage_waiting) = (7, 6);
    assert!(own.is_in_danger());
    let (buffer, theme) =
        (drawn(ThemeName::TrueColour, (80, 24), own, &[]), Theme::named(ThemeName::TrueColour));
    let wall = (0..80).find(|&x| buffer[(x, 22)].symbol() == "└").unwrap();
    let column = |x, colour| (0..22).filter(|&y| buffer[(x, y)].fg == colour).count();
    assert_eq!([Tone::Bad, Tone::Warning].map(|tone| column(wall, theme.colour(tone))), [7, 6]);
    assert_eq!(theme.garbage.map(|shade| column(wall + 1, shade)), [3, 2]);
}

#[test]
fn everyone_is_named_and_nothing_touches_the_windows_sides() {
    let names = ["bob", "cat", "dan", "eve", "fay", "gus", "hal"];
    for (size, opponents) in [((60, 15), 1), ((71, 20), 1), ((80, 24), 1), ((80, 24), 7), ((160, 48), 7)] {
        let others: Vec<_> = names[..opponents].iter().map(|name| card(name)).collect();
        let rows = rows(&drawn(ThemeName::TrueColour, size, card("ada"), &others));
        let text = rows.join("\n");
        assert!(names[..opponents].iter().all(|name| text.contains(name)) && text.contains("NEXT"), "{text}");
        assert!(rows.iter().all(|row| row.starts_with(' ') && row.ends_with(' ')), "{text}");
    }
}

#[test]
fn a_large_window_has_names_and_numbers_in_large_type() {
    let mut own = card("ada");
    own.view.to_mut().garbage_waiting = 13;
    let text = rows(&drawn(ThemeName::TrueColour, (160, 48), own, &[card("bob")])).join("\n");
    assert!(
        text.contains("incoming") && !["13", "ada", "bob"].iter().any(|small| text.contains(small)),
        "{text}"
    );
    // The middle rows of ADA and of 13.
    assert!(text.contains("█▄█ █ █ █▄█") && text.contains("  ██      ████"), "{text}");
}

#[test]
fn a_floor_has_both_its_corners_or_neither() {
    for length in 1..=12 {
        let name = "n".repeat(length);
        let others = [(); 7].map(|()| card(&name));
        let screen = rows(&drawn(ThemeName::Auto, (80, 24), card("ada"), &others)).concat();
        assert_eq!(screen.matches('└').count(), screen.matches('┘').count(), "{length} letters");
    }
}

#[test]
fn marks_stand_directly_before_their_name() {
    let mut others = ["bob", "cat", "dan", "eve", "fay", "gus", "hal"].map(card);
    (others[0].is_attacker, others[1].is_ally) = (true, true);
    let text = rows(&drawn(ThemeName::Plain, (80, 24), card("ada"), &others)).join("\n");
    assert!(text.contains("!bob") && text.contains("=cat"), "{text}");
}
