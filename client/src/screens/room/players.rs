//! Lists everyone in a room, so that a player can mute them and the leader can manage them.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Key, TournamentExt, Wish, choices, lobby};
use linefeud_protocol::{Name, Order, PlayerId, SeatView, Share};
use ratatui_core::text::Line;
use unicode_width::UnicodeWidthStr;

use super::chat::Chat;
use super::menu::MenuItem;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::{move_cursor, pressed, sideways};

/// A name with its tags, wins and state, in 37 columns.
pub(super) fn seat_line(canvas: &Canvas<'_>, client: &Client, seat: &SeatView) -> Line<'static> {
    let roster = client.roster();
    let (state, tone) = lobby::seat_state(roster, seat);
    let seed = roster.seats.iter().position(|each| each == seat).filter(|_| choices::are_seats_seeds(client));
    let tags = [
        seed.map(|seed| canvas.span(format!(" #{}", seed + 1), Tone::Quiet)),
        (roster.leader == Some(seat.player)).then(|| canvas.span(" leader", Tone::Quiet)),
        (seat.is_bot && !seat.name.as_str().starts_with("bot")).then(|| canvas.span(" (bot)", Tone::Quiet)),
        seat.team.map(|team| canvas.span(format!(" {}", team.name()), team.into())),
        (seat.share != Share::FULL || roster.options.automatic_handicaps)
            .then(|| canvas.span(format!(" {}%", seat.share.0), Tone::Warning)),
    ];
    let tags: Vec<_> = tags.into_iter().flatten().collect();
    let room = 22_usize.saturating_sub(tags.iter().map(|tag| tag.width()).sum());
    let name = words::shortened(seat.name.as_str(), room);
    let padding = " ".repeat(room.saturating_sub(name.width()));
    let name = canvas.span(name, if client.me() == Some(seat.player) { Tone::Accent } else { Tone::Strong });
    let figures = [
        canvas.span(format!("{padding} ★ {:<3}", seat.wins), Tone::Quiet),
        canvas.span(format!("{state:>9}"), tone),
    ];
    [name].into_iter().chain(tags).chain(figures).collect()
}

#[derive(Default)]
pub(super) struct PlayersPanel {
    /// The player under the cursor. A row's number would pass to someone else when a player above leaves.
    chosen: Option<PlayerId>,
}

impl PlayersPanel {
    pub(super) fn handle(&mut self, input: &Input, client: &mut Client) -> Option<MenuItem> {
        let (key, people) = (pressed(input)?, lobby::people(client.roster()));
        let mut cursor = self.cursor(&people);
        let Some(&(player, name)) = people.get(cursor).filter(|_| key != Key::Esc) else {
            return Some(MenuItem::Back);
        };
        if key == Key::Enter {
            return Some(MenuItem::Person(player, name.clone()));
        }
        move_cursor(&mut cursor, people.len(), key);
        self.chosen = Some(people[cursor].0);
        if choices::are_seats_seeds(client) {
            if let Some(Wish::Lead(lead)) =
                choices::move_seed(player, sideways(key), client).filter(|_| sideways(key) != 0)
            {
                client.lead(lead);
            }
        } else if let Some(seat) = client.seat(player).filter(|_| client.is_leader() && sideways(key) != 0) {
            client.order(Order::SetShare(player, seat.share.stepped(sideways(key))));
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, chat: &Chat) {
        let (people, rows) = (lobby::people(client.roster()), usize::from(canvas.body().height) - 4);
        let cursor = self.cursor(&people);
        let line = |(index, &(player, name)): (usize, &(PlayerId, &Name))| -> Line<'_> {
            let watcher =
                || canvas.line(format!("{} watching", words::column(name.as_str(), 28)), Tone::Plain);
            let row = client.seat(player).map_or_else(watcher, |seat| seat_line(canvas, client, seat));
            let muted = canvas.span(if chat.mutes.has(name) { " muted" } else { "      " }, Tone::Quiet);
            [canvas.item("", index == cursor), " ".into()].into_iter().chain(row).chain([muted]).collect()
        };
        let lines =
            people.iter().enumerate().skip((cursor + 1).saturating_sub(rows)).take(rows).map(line).collect();
        canvas.dialog("Players", lines);
        let hint = if client.is_leader() && choices::are_seats_seeds(client) {
            "Left, Right change the seed · Enter for more"
        } else if client.is_leader() && !client.is_in_tournament() {
            "Left, Right set the attack share · Enter for more"
        } else {
            "Enter for more"
        };
        canvas.status(canvas.line(hint, Tone::Quiet), "Esc goes back");
    }

    fn cursor(&self, people: &[(PlayerId, &Name)]) -> usize {
        people.iter().position(|&(player, _)| Some(player) == self.chosen).unwrap_or(0)
    }
}
