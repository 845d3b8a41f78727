//! What Esc opens in a room, and the menus that lead on from it. None forfeits by itself.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Key};
use linefeud_core::bot::Level;
use linefeud_protocol::private::OptionSet;
use linefeud_protocol::{Name, Order, PlayerId, Stage, Team};
use ratatui::layout::Alignment;
use ratatui::text::Line;

use super::Occasion;
use super::chat::Chat;
use crate::draw::{Canvas, Tone, words};
use crate::screens::widgets::{cycled, move_cursor, pressed};
use crate::terminal::Input;

const COLUMNS: u16 = 37;

#[derive(Clone, PartialEq)]
pub(super) enum Entry {
    Back,
    Restart,
    Help,
    Settings,
    Chat,
    Players,
    Options,
    Standings,
    Invite,
    LastRound,
    SaveReplay,
    ChangeRoom,
    Bots,
    Person(PlayerId, Name),
    Mute(Name),
    WantSeat(bool),
    Order(Order),
    ChangeOptions(OptionSet),
    /// The room, while the server goes on.
    Leave,
    Quit,
    LeaveAnyway,
    QuitAnyway,
}

pub(super) struct Menu {
    title: String,
    entries: Vec<(Entry, String)>,
    /// What the second entry would cost.
    question: Option<String>,
    cursor: usize,
}

impl Menu {
    /// Of the entries whose flag is set.
    fn of<'a>(title: &str, entries: impl IntoIterator<Item = (bool, Entry, &'a str)>) -> Self {
        let entries = entries
            .into_iter()
            .filter(|entry| entry.0)
            .map(|(_, entry, label)| (entry, label.to_owned()))
            .collect();
        Self { title: title.to_owned(), entries, question: None, cursor: 0 }
    }

    pub(super) fn main(client: &Client, occasion: &Occasion) -> Self {
        let is_solo = matches!(occasion, Occasion::Solo(_));
        let (leads, is_seated) = (client.is_leader() && !is_solo, client.me().is_some());
        let is_in_a_round = matches!(client.stage(), Stage::Round { .. }) && client.game().is_some();
        let is_free = !is_solo && !is_in_a_round;
        let team = client.my_seat().and_then(|seat| next_team(seat.player, seat.team));
        let (team_order, team_label) = team.clone().unwrap_or((Entry::Back, String::new()));
        Self::of(
            "Menu",
            [
                (true, Entry::Back, "Back to the game"),
                (is_solo, Entry::Restart, "Restart"),
                (
                    leads && client.stage() == Stage::Lobby,
                    Entry::Order(Order::Start),
                    "Start with those who are ready",
                ),
                (leads, Entry::Bots, "Add a bot"),
                (!is_solo, Entry::Options, "Options"),
                (!is_solo, Entry::Players, "Players"),
                (!is_solo, Entry::Standings, "Standings"),
                (is_free && client.outcome().is_some(), Entry::LastRound, "Last round"),
                (is_free && client.outcome().is_some(), Entry::SaveReplay, "Save its replay"),
                (is_free && team.is_some(), team_order, &team_label),
                (
                    is_free && client.wants_seat(),
                    Entry::WantSeat(false),
                    if is_seated { "Watch instead" } else { "Stop waiting for a seat" },
                ),
                (is_free && !client.wants_seat(), Entry::WantSeat(true), "Take a seat"),
                (is_free, Entry::ChangeRoom, "Change room"),
                (is_free && matches!(occasion, Occasion::Host(_)), Entry::Invite, "The invite as a QR code"),
                (true, Entry::Help, "Help"),
                (true, Entry::Settings, "Settings"),
                (matches!(occasion, Occasion::Host(_)), Entry::Leave, "Leave the room, and keep serving"),
                (true, Entry::Quit, "Quit"),
            ],
        )
    }

    pub(super) fn bots() -> Self {
        let labels = ["1  for a first game", "2  steady", "3  attacks", "4  plans ahead", "5  spins"];
        Self::of(
            "Add a bot",
            (1..=Level::HIGHEST)
                .zip(labels)
                .map(|(level, label)| (true, Entry::Order(Order::AddBot { level }), label)),
        )
    }

    pub(super) fn person(player: PlayerId, name: &Name, client: &Client, chat: &Chat) -> Self {
        let (seat, is_other) = (client.seat(player), client.id() != Some(player));
        let (leads, is_person) = (client.is_leader(), seat.is_none_or(|seat| !seat.is_bot));
        let team = seat.and_then(|seat| next_team(player, seat.team));
        let (team_order, team_label) = team.clone().unwrap_or((Entry::Back, String::new()));
        Self::of(
            name.as_str(),
            [
                (true, Entry::Players, "Back"),
                (
                    is_other && is_person,
                    Entry::Mute(name.clone()),
                    if chat.is_muted(name) { "Unmute" } else { "Mute, on this screen" },
                ),
                ((leads || !is_other) && team.is_some(), team_order, &team_label),
                (
                    leads && is_other && is_person && seat.is_some(),
                    Entry::Order(Order::HandOver(player)),
                    "Make leader",
                ),
                (
                    leads && is_other && is_person && seat.is_some(),
                    Entry::Order(Order::Bench(player)),
                    "Move to the spectators",
                ),
                (leads && is_other, Entry::Order(Order::Kick(player)), "Kick"),
                (leads && is_other && is_person, Entry::Order(Order::Ban(player)), "Ban"),
            ],
        )
    }

    pub(super) fn asking(question: String, yes: Entry) -> Self {
        let label = if yes == Entry::QuitAnyway { "Yes, quit" } else { "Yes, leave" };
        Self {
            question: Some(question),
            ..Self::of("Are you sure?", [(true, Entry::Back, "No, stay"), (true, yes, label)])
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<Entry> {
        match (pressed(input)?, self.question.is_some()) {
            (Key::Enter, _) => return Some(self.entries[self.cursor].0.clone()),
            (Key::Esc, _) | (Key::Char('n'), true) => return Some(Entry::Back),
            (Key::Char('q'), false) => return Some(Entry::Quit),
            (Key::Char('y'), true) => return Some(self.entries[1].0.clone()),
            (key, _) => move_cursor(&mut self.cursor, self.entries.len(), key),
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, alignment: Alignment) {
        let mut lines = Vec::new();
        if let Some(question) = &self.question {
            lines = canvas.wrapped(question, Tone::Warning, COLUMNS);
            lines.push(Line::default());
        }
        for (index, (_, label)) in self.entries.iter().enumerate() {
            lines.push(
                canvas.item(&words::column(label, usize::from(COLUMNS) - 3), index == self.cursor).into(),
            );
        }
        canvas.panel(canvas.body(), alignment, &self.title, lines);
    }
}

fn next_team(player: PlayerId, team: Option<Team>) -> Option<(Entry, String)> {
    let next = cycled(&Team::ALL, Some(team?), 1);
    Some((Entry::Order(Order::SetTeam(player, next)), format!("Change to team {}", next.name())))
}
