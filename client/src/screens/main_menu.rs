//! The menu that `linefeud` opens when it is given no command.

use linefeud_client_logic::private::Key;
use linefeud_core::Kind;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::text::Line;

use super::screen::{Context, Screen};
use super::widgets::{move_cursor, pressed};
use crate::draw::{Canvas, Grid, Ink, Tone, words};
use crate::input::Input;
use crate::solo::Mode;

/// A choice in the main menu that the caller must carry out.
#[derive(Clone, Debug)]
pub enum Choice {
    Host,
    Join,
    Watch,
    Solo(Mode),
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MainMenuItem {
    Host,
    Join,
    Watch,
    Solo,
    Replays,
    Settings,
    Help,
    Quit,
}

const ITEMS: [(MainMenuItem, &str, &str); 8] = [
    (MainMenuItem::Host, "Host", "start a game that friends can join"),
    (MainMenuItem::Join, "Join", "play on a friend's server"),
    (MainMenuItem::Watch, "Watch", "follow a game without playing"),
    (MainMenuItem::Solo, "Solo", "play alone, or against bots"),
    (MainMenuItem::Replays, "Replays", "see a game again, or take it over"),
    (MainMenuItem::Settings, "Settings", "name, keys, speed and colours"),
    (MainMenuItem::Help, "Help", "the keys, and how to win"),
    (MainMenuItem::Quit, "Quit", ""),
];

const LOGO: [&str; 5] = [
    "I   OOO T  T SSS ZZZ JJJ L L II ",
    "I    O  TT T S   Z   J   L L I I",
    "I    O  T TT SS  ZZ  JJ  L L I I",
    "I    O  T  T S   Z   J   L L I I",
    "III OOO T  T SSS Z   JJJ LLL II ",
];

#[derive(Default)]
pub(crate) struct MainMenu {
    cursor: usize,
}

impl Screen for MainMenu {
    type Answer = MainMenuItem;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<MainMenuItem> {
        match pressed(input)? {
            Key::Enter => return Some(ITEMS[self.cursor].0),
            Key::Char('q') => return Some(MainMenuItem::Quit),
            Key::Char('?' | '/') | Key::F(1) => return Some(MainMenuItem::Help),
            key => move_cursor(&mut self.cursor, ITEMS.len(), key),
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let area = canvas.body();
        let logo = (LOGO[0].len() as u16, LOGO.len() as u16);
        let fits = |&scale: &u16| area.width > scale * logo.0 && area.height >= 9 * scale;
        let scale = [4, 2].into_iter().find(fits).unwrap_or(1);
        // A short window has no rows to spare around the tagline.
        let (logo_rows, gap) = ((scale * logo.1).div_ceil(2), u16::from(area.height > 16));
        let top = (area.height - (logo_rows + 2 + 2 * gap + ITEMS.len() as u16)) / 2;
        let corner = Position::new((area.width - scale * logo.0) / 2, top);
        Grid { corner, columns: logo.0, rows: logo.1, scale, ground: Ink::Blank }.paint(canvas, |x, y| {
            let letter = LOGO[usize::from(logo.1 - 1 - y)].as_bytes()[usize::from(x)];
            b"IOTSZJL"
                .iter()
                .position(|&kind| kind == letter)
                .map_or(Ink::Blank, |kind| Ink::Piece(Kind::ALL[kind]))
        });
        let tagline = canvas.line("Linefeud · versus falling blocks, on a server of your own", Tone::Quiet);
        canvas.write(Rect { y: top + logo_rows + gap, ..area }, tagline.centered());

        let row = |(index, (_, name, about)): (usize, &(MainMenuItem, &str, &str))| {
            Line::from(vec![
                canvas.item(&words::column(name, 9), index == self.cursor),
                canvas.span(format!(" {about}"), Tone::Quiet),
            ])
        };
        let rows = ITEMS.iter().enumerate().map(row).collect();
        canvas.lines(Rect { x: (area.width - 48) / 2, y: top + logo_rows + 2 + 2 * gap, ..area }, rows);
        canvas.status(
            canvas.line("Arrows choose · Enter opens", Tone::Quiet),
            context.settings.name().as_str(),
        );
    }
}
