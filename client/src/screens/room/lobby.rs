//! Who is here and who is ready, beside a board to practise on or the standings.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ChartMatch, steps};
use linefeud_client_logic::private::{ClientExt, Control, Hints, RoomOptions, TournamentExt, lobby, scores};
use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;
use unicode_width::UnicodeWidthStr;

use super::chat::Chat;
use super::joined_as::JoinedAs;
use super::standings::{self, Table};
use super::{podium, seat_list};
use crate::draw::{BoardCard, BoardSize, Canvas, Tone, words};
use crate::home::Settings;

const PANEL_WIDTH: u16 = 41;
const COLUMNS: u16 = PANEL_WIDTH - 4;
/// The chat gets the first so many rows before a long list of seats does, and never more than the second.
const CHAT_ROWS: (usize, usize) = (3, 12);
const FEWEST_SEAT_ROWS: usize = 2;

type Section = Vec<Line<'static>>;

pub(super) struct Lobby<'a> {
    pub(super) client: &'a Client,
    pub(super) room: &'a str,
    pub(super) joined_as: &'a JoinedAs,
    pub(super) practice: Option<BoardCard<'a>>,
    pub(super) chat: &'a Chat,
    pub(super) settings: &'a Settings,
}

/// The panel's rows that are still free. Sections take theirs in the order of their importance.
struct FreeRows(usize);

impl FreeRows {
    /// Cuts a section so that it leaves `kept` rows for later ones.
    fn give(&mut self, mut section: Section, kept: usize) -> Section {
        section.truncate(self.0.saturating_sub(kept));
        self.0 -= section.len();
        section
    }
}

impl Lobby<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = self.draw_left(canvas);
        let (free, roster) = (FreeRows(usize::from(area.height) - 2), self.client.roster());
        let (title, mut sections) = match self.client.tournament().filter(|_| self.client.is_in_tournament())
        {
            Some(running) => (tournament::title(running), self.during_a_tournament(canvas, free)),
            None => (
                format!("{} of {} seats", roster.seats.len(), roster.options.seats),
                self.between_rounds(canvas, free),
            ),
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

    fn between_rounds(&self, canvas: &Canvas<'_>, mut free: FreeRows) -> Vec<Section> {
        let next_step = free.give(self.next_step(canvas), FEWEST_SEAT_ROWS);
        let invite = free.give(self.joined_as.invite(canvas, self.client, COLUMNS), FEWEST_SEAT_ROWS);
        let summary = canvas.wrapped(&RoomOptions::of(self.client).summary(), Tone::Quiet, COLUMNS);
        let for_chat = self.chat.tail(canvas, self.client, CHAT_ROWS.0).len();
        let options = free.give(summary, FEWEST_SEAT_ROWS + for_chat.min(1));
        let seats = free.give(
            seat_list::lines(canvas, self.client, free.0.saturating_sub(for_chat).max(FEWEST_SEAT_ROWS)),
            0,
        );
        let record = free.give(self.record(canvas), for_chat);
        vec![invite, [options, seats].concat(), next_step, record, self.chat_in(canvas, &free, 4)]
    }

    fn during_a_tournament(&self, canvas: &Canvas<'_>, mut free: FreeRows) -> Vec<Section> {
        let (next_step, live) = (free.give(self.next_step(canvas), 0), tournament::live_matches(self.client));
        let line = |each: &ChartMatch| {
            let players = words::column(&each.players, usize::from(COLUMNS) - 1 - each.state.0.width());
            Line::from(vec![
                canvas.span(players + " ", Tone::Plain),
                canvas.span(&each.state.0, each.state.1),
            ])
        };
        let mut matches = free.give(live.iter().map(line).collect(), CHAT_ROWS.0 + 2);
        let hidden = live.len() - matches.len();
        let has_key = !steps::bracket_hint(self.client, Hints(Some(&self.settings.keys))).is_empty();
        let notes = [
            (hidden > 0).then(|| format!("and {hidden} more")),
            Some(format!("{} opens the bracket, to watch.", if has_key { "B" } else { "The menu" })),
        ];
        matches.extend(
            free.give(notes.into_iter().flatten().map(|note| canvas.line(note, Tone::Quiet)).collect(), 0),
        );
        vec![next_step, matches, self.chat_in(canvas, &free, 2)]
    }

    /// The chat gets the rows that are left. Once it has its first few, it leaves some as `gaps` between sections.
    fn chat_in(&self, canvas: &Canvas<'_>, free: &FreeRows, gaps: usize) -> Section {
        self.chat.tail(
            canvas,
            self.client,
            free.0.saturating_sub(gaps).clamp(CHAT_ROWS.0, CHAT_ROWS.1).min(free.0),
        )
    }

    /// How the last tournament or round ended, and who leads the standings.
    fn record(&self, canvas: &Canvas<'_>) -> Section {
        if let Some(last) = self.client.tournament() {
            return podium::brief(canvas, last, COLUMNS);
        }
        let last_round = self.client.outcome().map(|outcome| {
            canvas.line(
                format!("Round {}: {}", outcome.round, scores::headline(outcome)),
                scores::headline_tone(outcome),
            )
        });
        last_round.into_iter().chain(standings::brief(canvas, self.client, COLUMNS)).collect()
    }

    /// Draws the practice board or the standings, and returns the area that is left for the panel.
    fn draw_left(&self, canvas: &mut Canvas<'_>) -> Rect {
        let area = canvas.body();
        let board = self.practice.as_ref().zip(BoardSize::largest(canvas, area, PANEL_WIDTH + 1));
        let width = board.map_or(standings::COLUMNS + 4, |(_, size)| size.width());
        let Some(spare) = area.width.checked_sub(width + PANEL_WIDTH) else { return area };
        let gap = spare.saturating_sub(1).min(6);
        let left = Rect { x: (spare - gap).div_ceil(2), width, ..area };
        if let Some((card, size)) = board {
            // A board in half blocks has room for one word.
            let name = if size.has_room_for(card.name) { card.name } else { "practise" };
            size.draw(canvas, left, &BoardCard { name, ..card.clone() });
        } else {
            Table::Tonight.draw(canvas, left, self.client);
        }
        Rect { x: left.right() + gap, width: PANEL_WIDTH, ..area }
    }

    fn next_step(&self, canvas: &Canvas<'_>) -> Section {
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
