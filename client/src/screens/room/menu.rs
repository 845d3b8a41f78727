//! The menu that Esc opens in a room, and those that lead on from it. Opening one forfeits nothing.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ScoreForm};
use linefeud_client_logic::private::{
    Choice, ClientExt, Confirmation, Key, Mutes, TournamentExt, Wish, choices,
};
use linefeud_protocol::private::{MatchId, OptionSet};
use linefeud_protocol::{Name, Outcome, PlayerId};
use ratatui_core::layout::Alignment;
use ratatui_core::text::Line;

use super::joined_as::JoinedAs;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::widgets::{move_cursor, pressed};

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
    /// The bracket opens at the player's own match, or the best one.
    FreshBracket,
    /// The bracket opens where it was left.
    Bracket,
    Match(MatchId),
    SetScore(MatchId),
    Invite,
    /// The host starts or stops letting friends in from other networks.
    SetPublic(bool),
    LastRound,
    LastSet,
    WatchReplay,
    SaveReplay,
    /// The player turns to the practice board during a round, or back to watching.
    Practise(bool),
    ChangeRoom,
    Bots,
    Person(PlayerId, Name),
    Wish(Wish),
    ChangeOptions(OptionSet),
    /// The leader has changed these options, and then pressed Esc.
    AskAboutOptions(OptionSet),
    /// The host leaves the room, and the server goes on.
    Leave,
    Quit,
    LeaveAnyway,
    QuitAnyway,
}

/// Each item with its label.
type Items = Vec<(MenuItem, String)>;

pub(super) struct Menu {
    title: String,
    items: Items,
    /// The warning of a menu that asks yes or no, which says what a yes would cost.
    question: Option<String>,
    /// Where Esc leads.
    back: MenuItem,
    cursor: usize,
}

impl Menu {
    fn of(title: &str, items: Items) -> Self {
        Self { title: title.to_owned(), items, question: None, back: MenuItem::Back, cursor: 0 }
    }

    pub(super) fn main(client: &Client, joined_as: &JoinedAs) -> Self {
        let (is_solo, is_host) = (joined_as.is_solo(), joined_as.hosting().is_some());
        let is_free = !is_solo && choices::is_free(client);
        let has_outcome = is_free && client.outcome().is_some();
        let is_public = joined_as.hosting().and_then(|hosting| hosting.is_public).filter(|_| is_free);
        let has_set = has_outcome && client.outcome().is_some_and(Outcome::ends_set);
        let practice = choices::practice(client, false).filter(|_| !is_solo);
        let items = [
            offered([(true, MenuItem::Back, "Back to the game"), (is_solo, MenuItem::Restart, "Restart")]),
            practice
                .map(|(wants, label)| (MenuItem::Practise(wants), label.to_owned()))
                .into_iter()
                .collect(),
            offered([(client.tournament().is_some(), MenuItem::FreshBracket, "Bracket")]),
            wished(tournament::choices::watching(client)),
            wished(choices::leading(client).into_iter().filter(|_| !is_solo && !client.is_in_play())),
            offered([
                (client.is_leader() && !is_solo, MenuItem::Bots, "Add a bot"),
                (!is_solo, MenuItem::Options, "Options"),
                (!is_solo, MenuItem::Players, "Players"),
                (!is_solo, MenuItem::Standings, "Standings"),
                (has_outcome, MenuItem::LastRound, "Last round"),
                (has_outcome, MenuItem::WatchReplay, "Watch its replay"),
                (has_outcome, MenuItem::SaveReplay, "Save its replay"),
                (has_set, MenuItem::LastSet, "Last set"),
            ]),
            wished(choices::own(client).into_iter().filter(|_| !is_solo)),
            // A player whose piece is falling is not led past what would end it for everyone.
            wished(choices::leading(client).into_iter().filter(|_| !is_solo && client.is_in_play())),
            wished(tournament::choices::ending(client)),
            offered([
                (is_free, MenuItem::ChangeRoom, "Change room"),
                (is_free && is_host, MenuItem::Invite, "The invite as a QR code"),
                (is_public == Some(false), MenuItem::SetPublic(true), "Open to other networks"),
                (is_public == Some(true), MenuItem::SetPublic(false), "Close to other networks"),
                (true, MenuItem::Help, "Help"),
                (true, MenuItem::Settings, "Settings"),
                (is_host, MenuItem::Leave, "Leave the room, and keep serving"),
                (true, MenuItem::Quit, "Quit"),
            ]),
        ];
        Self::of("Menu", items.concat())
    }

    pub(super) fn bots() -> Self {
        Self::of("Add a bot", wished(choices::bots()))
    }

    pub(super) fn person(player: PlayerId, name: &Name, client: &Client, mutes: &Mutes) -> Self {
        let back = offered([(true, MenuItem::Players, "Back")]);
        let items = [back, wished(choices::about(player, name, client, mutes))].concat();
        Self { back: MenuItem::Players, ..Self::of(name.as_str(), items) }
    }

    /// `None` if there is nothing to do about that match.
    pub(super) fn of_match(id: MatchId, client: &Client) -> Option<Self> {
        let (tournament, rulings) = (client.tournament()?, tournament::choices::rulings(id, client));
        let score = offered([(
            !rulings.is_empty() && ScoreForm::of(id, client).is_some(),
            MenuItem::SetScore(id),
            "Set the score",
        )]);
        let items = [wished(tournament::choices::to_see(id, client)), score, wished(rulings)].concat();
        let title = words::shortened(&tournament.score_line(tournament.get(id)?), COLUMNS.into());
        (!items.is_empty()).then(|| Self { back: MenuItem::Bracket, ..Self::of(&title, items) })
    }

    pub(super) fn confirming(Confirmation { question, yes }: Confirmation) -> Self {
        let back = if matches!(yes, Wish::Rule(_)) { MenuItem::Bracket } else { MenuItem::Back };
        let items = offered([(true, back.clone(), "No"), (true, MenuItem::Wish(yes), "Yes")]);
        Self { question: Some(question), back, ..Self::of("Are you sure?", items) }
    }

    pub(super) fn about_unapplied(wanted: OptionSet) -> Self {
        let items = offered([
            (true, MenuItem::Back, "No, drop them"),
            (true, MenuItem::ChangeOptions(wanted), "Yes, apply them"),
        ]);
        Self {
            question: Some("You have changed the options.".to_owned()),
            cursor: 1,
            ..Self::of("Apply your changes?", items)
        }
    }

    pub(super) fn asking(question: String, yes: MenuItem) -> Self {
        let label = if yes == MenuItem::QuitAnyway { "Yes, quit" } else { "Yes, leave" };
        Self {
            question: Some(question),
            ..Self::of("Are you sure?", offered([(true, MenuItem::Back, "No, stay"), (true, yes, label)]))
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<MenuItem> {
        match (pressed(input)?, self.question.is_some()) {
            (Key::Enter, _) => return Some(self.items[self.cursor].0.clone()),
            (Key::Esc, _) | (Key::Char('n'), true) => return Some(self.back.clone()),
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
        let rows = usize::from(canvas.body().height - 2).saturating_sub(lines.len());
        for (index, (_, label)) in
            self.items.iter().enumerate().skip((self.cursor + 1).saturating_sub(rows)).take(rows)
        {
            lines.push(
                canvas.item(&words::column(label, usize::from(COLUMNS) - 3), index == self.cursor).into(),
            );
        }
        let below = self.items.len().saturating_sub(rows.max(self.cursor + 1));
        let more = if below > 0 { format!(" · {below} more below") } else { String::new() };
        canvas.panel(canvas.body(), alignment, &format!("{}{more}", self.title), lines);
    }
}

/// Those items whose flag is set.
fn offered<const N: usize>(items: [(bool, MenuItem, &str); N]) -> Items {
    items.into_iter().filter(|item| item.0).map(|(_, item, label)| (item, label.to_owned())).collect()
}

fn wished(choices: impl IntoIterator<Item = Choice>) -> Items {
    choices.into_iter().map(|(wish, label)| (MenuItem::Wish(wish), label)).collect()
}
