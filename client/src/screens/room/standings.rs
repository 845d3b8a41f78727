//! The server's tables.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Key, TournamentExt};
use linefeud_protocol::Ranked;
use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;

use super::menu::MenuItem;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::{cycled, pressed, sideways};

/// The width of a table, inside its panel.
pub(super) const COLUMNS: u16 = 34;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Table {
    #[default]
    Tonight,
    AllTime,
    HeadToHead,
    Tournaments,
}

impl Table {
    const ALL: [Self; 4] = [Self::Tonight, Self::AllTime, Self::HeadToHead, Self::Tournaments];

    pub(super) fn handle(&mut self, input: &Input) -> Option<MenuItem> {
        let key = pressed(input)?;
        *self = cycled(&Self::ALL, Some(*self), sideways(key) + i8::from(key == Key::Tab));
        matches!(key, Key::Esc | Key::Enter).then_some(MenuItem::Back)
    }

    /// Draws this table, and as many of the next as the window has room for.
    pub(super) fn draw_screen(self, canvas: &mut Canvas<'_>, client: &Client) {
        let area = canvas.body();
        let width = COLUMNS + 5;
        let count = (area.width / width).min(Self::ALL.len() as u16);
        for index in 0..count {
            let x = (area.width - count * width) / 2 + index * width;
            cycled(&Self::ALL, Some(self), index as i8).draw(canvas, Rect { x, width, ..area }, client);
        }
        canvas.status(
            canvas.line("Left, Right: tonight, all time, head to head, tournaments", Tone::Quiet),
            "Esc goes back",
        );
    }

    pub(super) fn draw(self, canvas: &mut Canvas<'_>, area: Rect, client: &Client) {
        let row = |name: &str, [first, second, third]: [&str; 3]| {
            format!("{}{first:>5}{second:>7}{third:>7}", words::column(name, 15))
        };
        let ranked = |ranked: &Ranked| {
            let rating = ranked.rating.map_or("-".to_owned(), |rating| rating.to_string());
            row(ranked.name.as_str(), [&ranked.wins.to_string(), &ranked.rounds.to_string(), &rating])
        };
        let tables = client.tables();
        let (title, heads, rows): (_, _, Vec<_>) = match self {
            Self::Tonight => {
                ("Tonight", ["wins", "rounds", "rating"], tables.tonight.iter().map(ranked).collect())
            }
            Self::AllTime => {
                ("All time", ["wins", "rounds", "rating"], tables.all_time.iter().map(ranked).collect())
            }
            Self::HeadToHead => {
                let rivals = client.rivals().iter().map(|rival| {
                    row(rival.name.as_str(), [&rival.wins.to_string(), &rival.losses.to_string(), ""])
                });
                ("Your head to head", ["won", "lost", ""], rivals.collect())
            }
            Self::Tournaments => {
                let champions = client
                    .champions()
                    .iter()
                    .map(|each| row(each.name.as_str(), [&each.tournaments_won.to_string(), "", ""]));
                ("Tournaments", ["won", "", ""], champions.collect())
            }
        };
        let mut lines: Vec<Line<'_>> = tables
            .problem
            .iter()
            .flat_map(|problem| canvas.wrapped(problem.as_str(), Tone::Bad, COLUMNS))
            .collect();
        lines.push(canvas.line(row("", heads), Tone::Quiet));
        let none = if self == Self::Tournaments { "Nobody has won one yet." } else { "No rounds yet." };
        lines.extend(rows.is_empty().then(|| canvas.line(none, Tone::Quiet)));
        lines.extend(rows.into_iter().map(|row| canvas.line(row, Tone::Plain)));
        canvas.panel(area, Alignment::Center, title, lines);
    }
}

/// The lines for the lobby that say who leads, or why there are no standings.
pub(super) fn brief(canvas: &Canvas<'_>, client: &Client, columns: u16) -> Vec<Line<'static>> {
    let tables = client.tables();
    if let Some(problem) = &tables.problem {
        return canvas.wrapped(problem.as_str(), Tone::Bad, columns);
    }
    let line = |(title, rows): (&str, &[Ranked])| {
        let best: Vec<_> = rows
            .iter()
            .take(3)
            .map(|row| format!("{} {}", words::shortened(row.name.as_str(), 8), row.wins))
            .collect();
        rows.iter().any(|each| each.wins > 0).then(|| {
            canvas
                .line(words::shortened(&format!("{title}: {}", best.join(", ")), columns.into()), Tone::Quiet)
        })
    };
    [("Tonight", &tables.tonight[..]), ("All time", &tables.all_time[..])]
        .into_iter()
        .filter_map(line)
        .collect()
}
