//! The menu that Esc opens in a room, and those that lead on from it. Opening one forfeits nothing.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Key};
use linefeud_core::bot::Level;
use linefeud_protocol::private::OptionSet;
use linefeud_protocol::{Name, Order, PlayerId, Stage, Team};
use ratatui::layout::Alignment;
use ratatui::text::Line;

use super::chat::Chat;
use super::joined_as::JoinedAs;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::{cycled, move_cursor, pressed};

const COLUMNS: u16 = 37;

#[derive(Clone, PartialEq)]
pub(super) enum MenuItem {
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
    /// The host leaves the room, and the server goes on.
    Leave,
    Quit,
    LeaveAnyway,
    QuitAnyway,
}

pub(super) struct Menu {
    title: String,
    items: Vec<(MenuItem, String)>,
    /// The warning of a menu that asks yes or no, which says what a yes would cost.
    question: Option<String>,
    cursor: usize,
}

impl Menu {
    /// A menu of those items whose flag is set.
    fn of<'a>(title: &str, items: impl IntoIterator<Item = (bool, MenuItem, &'a str)>) -> Self {
        let items = items
            .into_iter()
            .filter(|item| item.0)
            .map(|(_, item, label)| (item, label.to_owned()))
            .collect();
        Self { title: title.to_owned(), items, question: None, cursor: 0 }
    }

    pub(super) fn main(client: &Client, joined_as: &JoinedAs) -> Self {
        let is_solo = joined_as.is_solo();
        let (leads, is_seated) = (client.is_leader() && !is_solo, client.me().is_some());
        let is_in_a_round = matches!(client.stage(), Stage::Round { .. }) && client.game().is_some();
        let is_free = !is_solo && !is_in_a_round;
        let team = client.my_seat().and_then(|seat| next_team(seat.player, seat.team));
        let (team_order, team_label) = team.clone().unwrap_or((MenuItem::Back, String::new()));
        Self::of(
            "Menu",
            [
                (true, MenuItem::Back, "Back to the game"),
                (is_solo, MenuItem::Restart, "Restart"),
                (
                    leads && client.stage() == Stage::Lobby,
                    MenuItem::Order(Order::Start),
                    "Start with those who are ready",
                ),
                (leads, MenuItem::Bots, "Add a bot"),
                (!is_solo, MenuItem::Options, "Options"),
                (!is_solo, MenuItem::Players, "Players"),
                (!is_solo, MenuItem::Standings, "Standings"),
                (is_free && client.outcome().is_some(), MenuItem::LastRound, "Last round"),
                (is_free && client.outcome().is_some(), MenuItem::SaveReplay, "Save its replay"),
                (is_free && team.is_some(), team_order, &team_label),
                (
                    is_free && client.wants_seat(),
                    MenuItem::WantSeat(false),
                    if is_seated { "Watch instead" } else { "Stop waiting for a seat" },
                ),
                (is_free && !client.wants_seat(), MenuItem::WantSeat(true), "Take a seat"),
                (is_free, MenuItem::ChangeRoom, "Change room"),
                (
                    is_free && matches!(joined_as, JoinedAs::Host(_)),
                    MenuItem::Invite,
                    "The invite as a QR code",
                ),
                (true, MenuItem::Help, "Help"),
                (true, MenuItem::Settings, "Settings"),
                (matches!(joined_as, JoinedAs::Host(_)), MenuItem::Leave, "Leave the room, and keep serving"),
                (true, MenuItem::Quit, "Quit"),
            ],
        )
    }

    pub(super) fn bots() -> Self {
        let labels = ["1  for a first game", "2  steady", "3  attacks", "4  plans ahead", "5  spins"];
        Self::of(
            "Add a bot",
            (1..=Level::HIGHEST)
                .zip(labels)
                .map(|(level, label)| (true, MenuItem::Order(Order::AddBot { level }), label)),
        )
    }

    pub(super) fn person(player: PlayerId, name: &Name, client: &Client, chat: &Chat) -> Self {
        let (seat, is_other) = (client.seat(player), client.id() != Some(player));
        let (leads, is_person) = (client.is_leader(), seat.is_none_or(|seat| !seat.is_bot));
        let team = seat.and_then(|seat| next_team(player, seat.team));
        let (team_order, team_label) = team.clone().unwrap_or((MenuItem::Back, String::new()));
        Self::of(
            name.as_str(),
            [
                (true, MenuItem::Players, "Back"),
                (
                    is_other && is_person,
                    MenuItem::Mute(name.clone()),
                    if chat.is_muted(name) { "Unmute" } else { "Mute, on this screen" },
                ),
                ((leads || !is_other) && team.is_some(), team_order, &team_label),
                (
                    leads && is_other && is_person && seat.is_some(),
                    MenuItem::Order(Order::HandOver(player)),
                    "Make leader",
                ),
                (
                    leads && is_other && is_person && seat.is_some(),
                    MenuItem::Order(Order::Bench(player)),
                    "Move to the spectators",
                ),
                (leads && is_other, MenuItem::Order(Order::Kick(player)), "Kick"),
                (leads && is_other && is_person, MenuItem::Order(Order::Ban(player)), "Ban"),
            ],
        )
    }

    pub(super) fn asking(question: String, yes: MenuItem) -> Self {
        let label = if yes == MenuItem::QuitAnyway { "Yes, quit" } else { "Yes, leave" };
        Self {
            question: Some(question),
            ..Self::of("Are you sure?", [(true, MenuItem::Back, "No, stay"), (true, yes, label)])
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<MenuItem> {
        match (pressed(input)?, self.question.is_some()) {
            (Key::Enter, _) => return Some(self.items[self.cursor].0.clone()),
            (Key::Esc, _) | (Key::Char('n'), true) => return Some(MenuItem::Back),
            (Key::Char('q'), false) => return Some(MenuItem::Quit),
            (Key::Char('y'), true) => return Some(self.items[1].0.clone()),
            (key, _) => move_cursor(&mut self.cursor, self.items.len(), key),
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, alignment: Alignment) {
        let mut lines = Vec::new();
        if let Some(question) = &self.question {
            lines = canvas.wrapped(question, Tone::Warning, COLUMNS);
            lines.push(Line::default());
        }
        for (index, (_, label)) in self.items.iter().enumerate() {
            lines.push(
                canvas.item(&words::column(label, usize::from(COLUMNS) - 3), index == self.cursor).into(),
            );
        }
        canvas.panel(canvas.body(), alignment, &self.title, lines);
    }
}

fn next_team(player: PlayerId, team: Option<Team>) -> Option<(MenuItem, String)> {
    let next = cycled(&Team::ALL, Some(team?), 1);
    Some((MenuItem::Order(Order::SetTeam(player, next)), format!("Change to team {}", next.name())))
}
