//! Who is here and who is ready, beside a board to practise on.

use std::borrow::Cow;

use linefeud_protocol::{BoardView, Presence, SeatView};
use ratatui::layout::{Alignment, Rect};
use ratatui::text::Line;

use super::practice::Practice;
use super::{Hosting, result};
use crate::client::Client;
use crate::draw::{Canvas, Card, Format, Tone, words};
use crate::home::Settings;
use crate::keys::Control;

const PANEL_WIDTH: u16 = 41;
const COLUMNS: u16 = PANEL_WIDTH - 4;

pub(super) struct Lobby<'a> {
    pub(super) client: &'a Client,
    pub(super) room: &'a str,
    pub(super) hosting: Option<&'a Hosting>,
    pub(super) practice: &'a Practice,
    pub(super) settings: &'a Settings,
}

impl Lobby<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let mut area = canvas.body();
        if let Some((me, format)) = self.client.me().zip(Format::largest(canvas, area, PANEL_WIDTH + 1)) {
            let gap = (area.width - format.width() - PANEL_WIDTH).min(6);
            let left = (area.width - format.width() - PANEL_WIDTH - gap) / 2;
            let game = &self.practice.game;
            let label = if self.practice.has_started() { "practice" } else { "play to practise" };
            let card = Card::new(Cow::Owned(BoardView::of(me, game)), label, game.tick());
            let card = Card { has_motion: self.settings.motion, ..card };
            format.draw(canvas, Rect { x: left, width: format.width(), ..area }, &card);
            area = Rect { x: left + format.width() + gap, width: PANEL_WIDTH, ..area };
        }

        let roster = self.client.roster();
        let mut sections = vec![
            roster.seats.iter().map(|seat| self.seat_line(canvas, seat)).collect(),
            self.next_step(canvas),
        ];
        if let Some(hosting) = self.hosting {
            let mut lines = canvas.wrapped(&hosting.audience, Tone::Plain, COLUMNS);
            lines.extend(canvas.wrapped(&hosting.command, Tone::Accent, COLUMNS));
            sections.insert(0, lines);
        }
        if let Some(outcome) = self.client.outcome() {
            sections.push(vec![
                canvas.line(format!("Round {}: {}", outcome.round, result::headline(outcome)), Tone::Good),
            ]);
        }
        sections.retain(|section| !section.is_empty());
        let title = format!(
            "{} · {} of {} seats",
            words::shortened(self.room, 16),
            roster.seats.len(),
            roster.max_players
        );
        canvas.panel(area, Alignment::Center, &title, sections.join(&Line::from(" ".repeat(COLUMNS.into()))));
    }

    fn seat_line(&self, canvas: &Canvas<'_>, seat: &SeatView) -> Line<'static> {
        let (state, tone) = match seat.presence {
            Presence::Away => ("away", Tone::Bad),
            Presence::Lagging => ("lagging", Tone::Warning),
            Presence::Here if seat.ready => ("ready", Tone::Good),
            Presence::Here => ("not ready", Tone::Quiet),
        };
        let is_me = self.client.me() == Some(seat.player);
        Line::from(vec![
            canvas
                .span(words::column(seat.name.as_str(), 20), if is_me { Tone::Accent } else { Tone::Strong }),
            canvas.span(format!(" ★ {:<4}", seat.wins), Tone::Quiet),
            canvas.span(format!("{state:>10}"), tone),
        ])
    }

    fn next_step(&self, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
        let roster = self.client.roster();
        let present = roster.seats.iter().filter(|seat| seat.presence != Presence::Away).count() as u32;
        let missing = u32::from(roster.min_players).saturating_sub(present);
        let my_seat = self.client.me().and_then(|me| self.client.seat(me));
        let mut lines = Vec::new();
        if my_seat.is_some_and(|seat| !seat.ready) {
            lines.push(canvas.line(
                format!("Press {} when you are ready.", self.settings.keys.hint(Control::Ready)),
                Tone::Warning,
            ));
        }
        if missing > 0 {
            lines.push(
                canvas.line(format!("Waiting for {}.", words::counted(missing, "more player")), Tone::Plain),
            );
        } else {
            lines.push(canvas.line("The round starts when all are ready.", Tone::Plain));
        }
        lines
    }
}
