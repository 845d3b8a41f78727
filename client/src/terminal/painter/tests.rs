use std::borrow::Cow;

use linefeud_core::{Action, Game, Kind, Rules, Tick};
use linefeud_protocol::{BoardView, PlayerId};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::style::{Color, Modifier, Style};

use super::*;
use crate::draw::{Canvas, Card, Theme, ThemeName, draw_arena};

fn painter() -> Painter {
    crossterm::style::force_color_output(true);
    let mut painter = Painter::default();
    painter.reset((80, 24)).unwrap();
    painter
}

fn bytes_for(painter: &mut Painter, theme: ThemeName, game: &Game) -> usize {
    let card = |game| Card::new(Cow::Owned(BoardView::of(PlayerId(1), game)), "ada", Tick(0));
    let (mut out, opponent) = (Vec::new(), Game::new(Rules::MODERN));
    let draw = |canvas: &mut Canvas<'_>| draw_arena(canvas, &card(game), vec![&card(&opponent)]);
    painter.paint(&mut out, |buffer| Canvas::fill(buffer, Theme::named(theme), draw)).unwrap();
    out.len()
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
            bytes_for(&mut painter, theme, &game);
            for action in [Action::Left, Action::Right, Action::Right] {
                assert!(game.act(action, &mut |_| ()));
                sizes.push(bytes_for(&mut painter, theme, &game));
            }
        }
        sizes.sort();
        let (least, median, most) = (sizes[0], sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
        println!("{theme:?}: {least} to {most} bytes, median {median}");
        assert!(least > 0 && most <= 250, "{sizes:?}");
    }
}

#[test]
fn a_terminal_ends_up_showing_each_frame() {
    let (mut painter, mut rng) = (painter(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let mut wanted = Buffer::empty(Rect::new(0, 0, 80, 24));
    for _ in 0..3000 {
        // Few places, up to the last corner, so that changes often touch.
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
