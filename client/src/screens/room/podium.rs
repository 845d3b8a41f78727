//! How a tournament ended.

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, steps};
use linefeud_client_logic::private::{Hints, TournamentExt};
use linefeud_core::Tick;
use linefeud_protocol::private::Tournament;
use ratatui_core::text::Line;

use crate::draw::{CONFETTI_STEP_TICKS, CONFETTI_TICKS, Canvas, Tone, words};
use crate::screens::verdict::Verdict;

const COLUMNS: u16 = 40;
const MOST_PLACES: usize = 8;

pub(super) struct Podium {
    opened: Duration,
    ticks: u32,
}

impl Podium {
    pub(super) fn new(now: Duration) -> Self {
        Self { opened: now, ticks: 0 }
    }

    pub(super) fn update(&mut self, now: Duration) {
        self.ticks = Tick::at(now - self.opened).0;
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        (self.ticks < CONFETTI_TICKS).then(|| self.opened + Tick(self.ticks + CONFETTI_STEP_TICKS).time())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, last: &Tournament, has_motion: bool) {
        let headline = last
            .champion()
            .map_or("First place is shared".to_owned(), |champion| format!("{} wins", last.name(champion)));
        let verdict = Verdict {
            title: tournament::title(last),
            headline,
            tone: Tone::Warning,
            ticks: has_motion.then_some(self.ticks),
        };
        let own = client.competitor().map(|competitor| last.name(competitor));
        verdict.draw(canvas, 6, |canvas, rows| {
            let line = |(place, name): (u8, &str)| {
                let tone = if own == Some(name) {
                    Tone::Accent
                } else if place <= 3 {
                    Tone::Strong
                } else {
                    Tone::Plain
                };
                canvas
                    .line(words::column(&format!("{:5}{name}", words::ordinal(place)), COLUMNS.into()), tone)
            };
            let ending = steps::own(client, Hints(None))
                .into_iter()
                .flat_map(|(text, tone)| [Line::default(), canvas.line(text, tone)]);
            tournament::podium(last)
                .into_iter()
                .take(MOST_PLACES.min(rows - 2))
                .map(line)
                .chain(ending)
                .collect()
        });
        canvas.status(canvas.line(last.headline(), Tone::Good), "Enter goes on");
    }
}

/// The lobby's lines that say who has won the last tournament, and who came next.
pub(super) fn brief(canvas: &Canvas<'_>, last: &Tournament, columns: u16) -> Vec<Line<'static>> {
    let runners_up = tournament::podium(last)
        .into_iter()
        .filter(|&(place, _)| place <= 3)
        .skip(last.champion().iter().count());
    let runners_up = runners_up
        .take(3)
        .map(|(place, name)| format!("{} {}", words::ordinal(place), words::shortened(name, 12)));
    let runners_up = runners_up.reduce(|all, next| format!("{all} · {next}"));
    let mut lines = canvas.wrapped(&last.headline(), Tone::Good, columns);
    lines.extend(runners_up.into_iter().flat_map(|text| canvas.wrapped(&text, Tone::Plain, columns)));
    lines
}
