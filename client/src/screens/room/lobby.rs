//! Who is here and who is ready, beside a board to practise on or the standings.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ChartMatch, steps};
use linefeud_client_logic::private::{ClientExt, Control, Hints, RoomOptions, TournamentExt, lobby, scores};
use linefeud_protocol::Format;
use linefeud_protocol::private::Tournament;
use ratatui::layout::{Alignment, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::chat::Chat;
use super::hosting::HostPanel;
use super::players::seat_line;
use super::standings::{self, Table};
use crate::draw::{BoardCard, BoardSize, Canvas, Tone, words};
use crate::home::Settings;

const PANEL_WIDTH: u16 = 41;
const COLUMNS: u16 = PANEL_WIDTH - 4;
const CHAT_ROWS: (usize, usize) = (3, 12);

pub(super) struct Lobby<'a> {
    pub(super) client: &'a Client,
    pub(super) room: &'a str,
    pub(super) hosting: Option<&'a HostPanel>,
    pub(super) practice: Option<BoardCard<'a>>,
    pub(super) chat: &'a Chat,
    pub(super) settings: &'a Settings,
}

impl Lobby<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = self.draw_left(canvas);
        let (title, mut sections) = match self.client.tournament().filter(|_| self.client.is_in_tournament())
        {
            Some(running) => (tournament::title(running), self.during_a_tournament(canvas, area)),
            None => {
                let roster = self.client.roster();
                (
                    format!("{} of {} seats", roster.seats.len(), roster.options.seats),
                    self.between_rounds(canvas, area),
                )
            }
        };
        sections.retain(|section| !section.is_empty());
        let spaced = sections.join(&Line::default());
        let lines = if spaced.len() + 2 <= area.height.into() { spaced } else { sections.concat() };

        let title = format!(
            "{} · {title}",
            words::shortened(self.room, 16.min(usize::from(COLUMNS) - 5 - title.len()))
        );
        let widened = |mut line: Line<'static>| {
            line.push_span(" ".repeat(usize::from(COLUMNS).saturating_sub(line.width())));
            line
        };
        canvas.panel(area, Alignment::Center, &title, lines.into_iter().map(widened).collect());
    }

    /// The player's next match comes first, then the matches that are on, and the chat gets the rest.
    fn during_a_tournament(&self, canvas: &Canvas<'_>, area: Rect) -> Vec<Vec<Line<'static>>> {
        let (next_step, live) = (self.next_step(canvas), tournament::live_matches(self.client));
        let rows = usize::from(area.height).saturating_sub(4 + next_step.len());
        let shown = live.len().min(rows.saturating_sub(CHAT_ROWS.0 + 2));
        let line = |each: &ChartMatch| {
            let state = words::shortened(&each.state.0, 14);
            let players = words::column(&each.players, usize::from(COLUMNS) - 1 - state.width());
            Line::from(vec![canvas.span(players + " ", Tone::Plain), canvas.span(state, each.state.1)])
        };
        let mut matches: Vec<_> = live[..shown].iter().map(line).collect();
        matches.extend(
            (shown < live.len())
                .then(|| canvas.line(format!("and {} more", live.len() - shown), Tone::Quiet)),
        );
        let way = if steps::bracket_hint(self.client, Hints(Some(&self.settings.keys))).is_empty() {
            "The menu"
        } else {
            "B"
        };
        matches.push(canvas.line(format!("{way} opens the bracket, to watch."), Tone::Quiet));
        let chat = self.chat.tail(canvas, self.client, rows.saturating_sub(matches.len()).min(CHAT_ROWS.1));
        vec![next_step, matches, chat]
    }

    fn between_rounds(&self, canvas: &Canvas<'_>, area: Rect) -> Vec<Vec<Line<'static>>> {
        let roster = self.client.roster();
        let mut record = standings::brief(canvas, self.client, COLUMNS);
        if let Some(last) = self.client.tournament() {
            record = podium(canvas, last);
        } else if let Some(outcome) = self.client.outcome() {
            record.insert(
                0,
                canvas.line(format!("Round {}: {}", outcome.round, scores::headline(outcome)), Tone::Good),
            );
        }
        let invite = self.hosting.map_or_else(Vec::new, |hosting| hosting.lines(canvas, COLUMNS));
        let options = canvas.wrapped(&RoomOptions::of(self.client).summary(), Tone::Quiet, COLUMNS);
        let next_step = self.next_step(canvas);

        // The seats get the rows that the fixed sections leave, and the chat gets what the seats leave.
        let rows = usize::from(area.height - 2)
            .saturating_sub(invite.len() + options.len() + next_step.len() + record.len());
        let crowd_gaps = if roster.seats.len() > 8 { 4 } else { 0 };
        let seats = self.seats(
            canvas,
            rows.saturating_sub(self.chat.tail(canvas, self.client, CHAT_ROWS.0).len() + crowd_gaps).max(3),
        );
        let chat_rows = rows.saturating_sub(seats.len() + 4).clamp(CHAT_ROWS.0, CHAT_ROWS.1);
        vec![
            invite,
            [options, seats].concat(),
            next_step,
            record,
            self.chat.tail(canvas, self.client, chat_rows),
        ]
    }

    /// Draws the practice board or the standings, and returns the area that is left for the panel.
    fn draw_left(&self, canvas: &mut Canvas<'_>) -> Rect {
        let area = canvas.body();
        let board = self.practice.as_ref().zip(BoardSize::largest(canvas, area, PANEL_WIDTH + 1));
        let width = board.map_or(standings::COLUMNS + 4, |(_, size)| size.width());
        let Some(spare) = area.width.checked_sub(width + PANEL_WIDTH) else { return area };
        let gap = spare.min(6);
        let left = Rect { x: (spare - gap) / 2, width, ..area };
        if let Some((card, size)) = board {
            size.draw(canvas, left, card);
        } else {
            Table::Tonight.draw(canvas, left, self.client);
        }
        Rect { x: left.right() + gap, width: PANEL_WIDTH, ..area }
    }

    /// Lists the seats. If not all fit, it shows the player's own, the leader's and those that the room
    /// waits for, and counts the rest.
    fn seats(&self, canvas: &Canvas<'_>, rows: usize) -> Vec<Line<'static>> {
        let roster = self.client.roster();
        let mut seats: Vec<_> = roster.seats.iter().collect();
        let mut rest = None;
        if seats.len() > rows {
            let is_queue = roster.options.format == Format::WinnerStaysOn;
            seats.sort_by_key(|seat| {
                (
                    self.client.me() != Some(seat.player),
                    !is_queue && roster.leader != Some(seat.player),
                    !is_queue && seat.ready,
                )
            });
            let hidden = seats.split_off(rows - 1);
            let ready = hidden.iter().filter(|seat| seat.ready).count();
            rest =
                Some(canvas.line(format!("and {} more, {ready} of them ready", hidden.len()), Tone::Quiet));
        }
        seats.into_iter().map(|seat| seat_line(canvas, self.client, seat)).chain(rest).collect()
    }

    fn next_step(&self, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
        let (client, keys) = (self.client, &self.settings.keys);
        let watching = (!client.wants_seat()).then(|| {
            (format!("You are watching. {} takes a seat.", keys.hint(Control::Ready)), Tone::Accent)
        });
        let own = lobby::own_steps(client, Hints(Some(keys)));
        let steps = own
            .into_iter()
            .chain(watching)
            .chain(lobby::room_steps(client, " Esc opens the menu, to add a bot."));
        steps.flat_map(|(text, tone)| canvas.wrapped(&text, tone, COLUMNS)).collect()
    }
}

/// Who has won the last tournament, and who came next.
fn podium(canvas: &Canvas<'_>, last: &Tournament) -> Vec<Line<'static>> {
    let runners_up = tournament::podium(last)
        .into_iter()
        .filter(|&(place, _)| place <= 3)
        .skip(last.champion().iter().count())
        .take(3);
    let runners_up: Vec<_> = runners_up
        .map(|(place, name)| format!("{} {}", words::ordinal(place), words::shortened(name, 12)))
        .collect();
    let mut lines = canvas.wrapped(&last.headline(), Tone::Good, COLUMNS);
    lines.extend((!runners_up.is_empty()).then(|| canvas.line(runners_up.join(" · "), Tone::Plain)));
    lines
}
