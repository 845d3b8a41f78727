use std::borrow::Cow;

use linefeud_core::{Action, Game, Kind, Rules, Tick};
use linefeud_protocol::{BoardView, PlayerId};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui_core::style::{Color, Modifier, Style};

use super::*;
use crate::draw::{BoardCard, Canvas, OwnWell, Theme, ThemeName, draw_moved_piece, draw_player_view};

fn painter() -> Painter {
    crossterm::style::force_color_output(true);
    let mut painter = Painter::default();
    painter.reset((80, 24)).unwrap();
    painter
}

/// Paints a duel, and returns the bytes that it took and the player's well.
fn paint(painter: &mut Painter, theme: ThemeName, game: &Game) -> (usize, OwnWell) {
    let card = |game| BoardCard::new(Cow::Owned(BoardView::of(PlayerId(1), game)), "ada", Tick(0));
    let (mut out, mut well, opponent) = (Vec::new(), None, Game::new(Rules::MODERN));
    let draw = |canvas: &mut Canvas<'_>| {
        draw_player_view(canvas, &BoardCard { is_mine: true, ..card(game) }, vec![&card(&opponent)])
    };
    painter.paint(&mut out, |buffer| well = Canvas::fill(buffer, Theme::named(theme), draw)).unwrap();
    (out.len(), well.unwrap())
}

/// Shows a move as a key does, and checks that this leaves nothing for the whole frame to mend.
fn play(painter: &mut Painter, theme: ThemeName, game: &mut Game, action: Action) -> usize {
    let (mut out, (_, well)) = (Vec::new(), paint(painter, theme, game));
    assert!(game.act(action, &mut |_| ()));
    let view = BoardView::of(PlayerId(1), game);
    painter.touch_up(&mut out, |buffer| draw_moved_piece(buffer, Theme::named(theme), &well, &view)).unwrap();
    assert_eq!(paint(painter, theme, game).0, 0, "{theme:?} {action:?}");
    out.len()
}

#[test]
fn a_move_that_is_shown_at_once_looks_as_in_a_whole_frame() {
    for (theme, size) in ThemeName::ALL
        .into_iter()
        .flat_map(|theme| [(60, 15), (80, 24), (130, 36), (200, 50)].map(|size| (theme, size)))
    {
        let (mut painter, mut game) = (painter(), Game::new(Rules::MODERN));
        painter.reset(size).unwrap();
        game.deal(|| Some(Kind::T), &mut |_| ());
        game.act(Action::HardDrop, &mut |_| ());
        for action in
            [Action::Left, Action::TurnClockwise, Action::StepDown, Action::RightWall, Action::DropToFloor]
        {
            assert!(play(&mut painter, theme, &mut game, action) > 0);
        }
    }
}

#[test]
fn a_shift_takes_at_most_250_bytes() {
    for theme in [ThemeName::TrueColour, ThemeName::Colours256] {
        let mut sizes = Vec::new();
        for (kind, turns) in Kind::ALL.into_iter().flat_map(|kind| (0..4).map(move |turns| (kind, turns))) {
            let (mut painter, mut game) = (painter(), Game::new(Rules::MODERN));
            game.deal(|| Some(kind), &mut |_| ());
            for action in [Action::StepDown; 10].into_iter().chain(vec![Action::TurnClockwise; turns]) {
                game.act(action, &mut |_| ());
            }
            sizes.extend(
                [Action::Left, Action::Right, Action::Right]
                    .map(|action| play(&mut painter, theme, &mut game, action)),
            );
        }
        sizes.sort();
        let (least, median, most) = (sizes[0], sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
        println!("{theme:?}: {least} to {most} bytes, median {median}");
        assert!(least > 0 && most <= 250, "{sizes:?}");
    }
}

#[test]
fn a_terminal_ends_up_showing_each_frame() {
    let (mut painter, mut rng) = (painter(), rand::rngs::ChaCha8Rng::seed_from_u64(1));
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let mut wanted = Buffer::empty(Rect::new(0, 0, 80, 24));
    for _ in 0..3000 {
        // The text goes in a few places by the last corner, so that changes often touch.
        for _ in 0..rng.random_range(1..6) {
            let style = Style::reset()
                .fg(Color::Indexed(rng.random_range(20..22)))
                .bg(Color::Indexed(rng.random_range(22..24)))
                .add_modifier(
                    *[Modifier::empty(), Modifier::BOLD, Modifier::REVERSED].choose(&mut rng).unwrap(),
                );
            let text = ["ab", "██", "░ ", "李"].choose(&mut rng).unwrap();
            wanted.set_string(2 * rng.random_range(36..40), rng.random_range(20..24), text, style);
        }
        let mut out = Vec::new();
        painter.paint(&mut out, |buffer| buffer.clone_from(&wanted)).unwrap();
        terminal.process(&out);
        for place in Rect::new(72, 20, 8, 4).positions().filter(|&place| wanted[place].fg != Color::Reset) {
            let (cell, shown) = (&wanted[place], terminal.screen().cell(place.y, place.x).unwrap());
            assert_eq!(
                format!("{} {:?} {:?}", cell.symbol(), cell.fg, cell.bg).replace("Indexed", "Idx"),
                format!("{} {:?} {:?}", shown.contents(), shown.fgcolor(), shown.bgcolor())
            );
            assert_eq!(
                [shown.bold(), shown.inverse()],
                [Modifier::BOLD, Modifier::REVERSED].map(|each| cell.modifier == each)
            );
        }
    }
}
