//! A tournament's bracket or table, live, with a cursor that picks a match.

mod grid;
mod score;
mod tree;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ChartMatch, steps};
use linefeud_client_logic::private::{Key, Phrase, TournamentExt, status};
use linefeud_protocol::private::{MatchId, Prospect, TournamentFormat};
use ratatui_core::layout::Rect;

use self::grid::Grid;
pub(super) use self::score::ScorePanel;
use self::tree::Tree;
use super::chat::{self, Chat};
use super::menu::MenuItem;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::pressed;

#[derive(Default)]
pub(super) struct BracketPanel {
    /// Until the player moves it, the cursor follows their own match, or else the best one.
    chosen: Option<MatchId>,
    /// A table has each match twice. The cursor is on this competitor's row.
    row: Option<u8>,
}

impl BracketPanel {
    pub(super) fn handle(&mut self, input: &Input, client: &Client) -> Option<MenuItem> {
        let Some(cursor) = self.cursor(client) else { return Some(MenuItem::Back) };
        let (right, down) = match pressed(input)? {
            Key::Esc => return Some(MenuItem::Back),
            _ if matches!(*input, Input::Key(stroke) if steps::is_bracket_key(stroke)) => {
                return Some(MenuItem::Back);
            }
            Key::Enter => return Some(MenuItem::Match(*self.chosen.insert(cursor))),
            Key::Tab | Key::BackTab => {
                self.chosen = Tree::of(client).in_next_section(cursor).or(self.chosen);
                return None;
            }
            Key::Left | Key::Char('h') => (-1, 0),
            Key::Right | Key::Char('l') => (1, 0),
            Key::Up | Key::Char('k') => (0, -1),
            Key::Down | Key::Char('j') => (0, 1),
            _ => return None,
        };
        if let Some((row, id)) = Grid::of(client).beside((self.row, cursor), right, down) {
            (self.row, self.chosen) = (Some(row), Some(id));
        } else {
            self.chosen = Tree::of(client).beside(cursor, right, down).or(Some(cursor));
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, chat: &Chat) {
        let Some((tournament, cursor)) = client.tournament().zip(self.cursor(client)) else { return };
        let body = Rect { x: 1, width: canvas.body().width - 2, ..canvas.body() };
        let (sheet, columns) = (Rect { y: 1, height: body.height - 2, ..body }, usize::from(body.width));
        let has_more = if tournament.format == TournamentFormat::RoundRobin {
            Grid::of(client).draw(canvas, sheet, (self.row, cursor))
        } else {
            Tree::of(client).draw(canvas, sheet, cursor)
        };
        let state = match &tournament.referee {
            _ if !tournament.is_running() => canvas.span(format!(" · {}", tournament.headline()), Tone::Good),
            Some(referee) => canvas.span(format!(" · {referee} referees"), Tone::Quiet),
            None => canvas.span("", Tone::Quiet),
        };
        canvas.write(body, vec![canvas.span(tournament::title(tournament), Tone::Strong), state].into());
        if let Some(ChartMatch { summary: (text, tone), .. }) = ChartMatch::of(cursor, client) {
            canvas.write(
                Rect { y: sheet.bottom(), ..body },
                canvas.line(words::shortened(&text, columns), tone),
            );
        }
        let keys = match (has_more, tournament.format) {
            (true, TournamentFormat::DoubleKnockout) => {
                "Arrows move · Tab changes sides · Enter picks · Esc goes back"
            }
            (true, _) => "Arrows show more · Enter picks · Esc goes back",
            (false, _) => "Arrows move · Enter picks · Esc goes back",
        };
        match news(client, chat) {
            Some((text, tone)) => {
                canvas.status(canvas.line(words::shortened(&text, columns), tone), "Esc goes back")
            }
            None => canvas.status(canvas.line(keys, Tone::Quiet), ""),
        }
    }

    fn cursor(&self, client: &Client) -> Option<MatchId> {
        let tournament = client.tournament()?;
        let is_drawn = |id: &MatchId| {
            Tree::of(client).has(*id) || tournament.get(*id).is_some_and(|each| each.players().is_some())
        };
        let own = match client.prospect() {
            Some(Prospect::Live(id, _) | Prospect::Waiting(id)) => Some(id),
            _ => None,
        };
        let best = client.schedule().matches.first().map(|each| each.id);
        let last = || tournament.each_match().rfind(|(_, each)| each.players().is_some()).map(|(id, _)| id);
        self.chosen.filter(is_drawn).or(own).or(best).or_else(last)
    }
}

/// The bracket covers the chat and the lobby, so their news gets its bottom line.
fn news(client: &Client, chat: &Chat) -> Option<Phrase> {
    let call = || {
        let (call, seconds) = steps::call(client)?;
        Some((
            format!("Your match is called: go back, and get ready within {seconds} s."),
            if call.is_urgent { Tone::Bad } else { Tone::Warning },
        ))
    };
    status::link(client).or_else(call).or_else(|| status::just_said(client, &chat.mutes).map(chat::written))
}

/// The first of `length` things to show in `space`, so that the one at `cursor` is near the middle.
fn scrolled(cursor: usize, length: usize, space: usize) -> usize {
    cursor.saturating_sub(space / 2).min(length.saturating_sub(space))
}
