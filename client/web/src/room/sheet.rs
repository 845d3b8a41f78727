//! The one panel that can cover a room's page, and the buttons that lead from one to another.

use std::time::Duration;

use linefeud_client_logic::private::{
    Choice, ClientExt, Confirmation, Control, Mutes, TournamentExt, Wish, choices, lobby, scores, status,
    tournament, words,
};
use linefeud_client_logic::{Client, Health};
use linefeud_protocol::{Aim, Name, Order, PlayerId, Share, Stage};
use serde::Serialize;
use tsify::Tsify;

use super::options_form::{OptionsForm, OptionsView};
use super::people::Person;
use super::tournament::sheets::{TournamentSheet, TournamentSheetView, bracket_button};
use crate::scoresheet::{Scoresheet, is_crowd};

#[derive(Clone, PartialEq)]
pub(super) enum Sheet {
    Menu,
    Bots,
    Players,
    Person(PlayerId, Name),
    Options(OptionsForm),
    /// The outcome with this id.
    LastRound(u32),
    Standings,
    Help,
    Invite,
    Keys,
    Settings,
    Replays,
    Question(Confirmation),
    Tournament(TournamentSheet),
}

#[derive(Clone, PartialEq)]
pub(super) enum Action {
    Open(Sheet),
    Back,
    Wish(Wish),
    Control(Control),
    WatchReplay,
    /// The player turns to the practice board during a round, or back to watching.
    Practise(bool),
}

/// The page names a button by its label, so one that is no longer on offer does nothing.
pub(super) type Button = (Action, String);

#[derive(PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum SheetView {
    Menu {
        buttons: Vec<String>,
    },
    /// Each group has a heading, and the labels of its buttons.
    Choices {
        title: String,
        groups: Vec<(String, Vec<String>)>,
    },
    Players {
        people: Vec<Person>,
        unnamed: u32,
    },
    Options {
        form: OptionsView,
    },
    LastRound {
        scores: Scoresheet,
        buttons: Vec<String>,
    },
    Help {
        rules: Vec<&'static str>,
        /// This one is for those who have a keyboard.
        watching: &'static str,
    },
    Question {
        text: String,
        buttons: Vec<String>,
    },
    Bracket {
        view: TournamentSheetView,
    },
    Match {
        view: TournamentSheetView,
    },
    Score {
        view: TournamentSheetView,
    },
    Standings,
    Invite,
    Keys,
    Settings,
    Replays,
}

impl Sheet {
    /// Returns whether the sheet still has a purpose.
    pub(super) fn update(&mut self, client: &Client, now: Duration) -> bool {
        match self {
            // After a restart, the same id may be someone else's.
            Self::Person(player, name) => {
                !matches!(client.health(), Health::Reconnecting { .. })
                    && lobby::people(client.roster()).contains(&(*player, name))
            }
            // Otherwise it would offer a later round's replay as its own.
            Self::LastRound(id) => client.outcome().is_some_and(|outcome| outcome.id == *id),
            Self::Options(form) => !form.update(client, now),
            // The server asks again about a ruling that has gone stale. A late yes to a leader's question
            // could end a later round.
            Self::Question(asked) => {
                let is_asked = |(wish, _): &Choice| matches!(wish, Wish::AskFirst(now) if **now == *asked);
                matches!(asked.yes, Wish::Rule(_)) || choices::leading(client).iter().any(is_asked)
            }
            Self::Tournament(sheet) => sheet.has_purpose(client),
            _ => true,
        }
    }

    /// The sheet that closing this one leads to.
    pub(super) fn back(&self) -> Option<Self> {
        match self {
            Self::Question(asked) => TournamentSheet::after(&asked.yes).map(Self::Tournament),
            Self::Tournament(sheet) => sheet.back().map(Self::Tournament),
            _ => None,
        }
    }

    pub(super) fn is_bracket(&self) -> bool {
        matches!(self, Self::Tournament(TournamentSheet::Bracket(_)))
    }

    pub(super) fn buttons(&self, client: &Client, mutes: &Mutes, is_practising: bool) -> Vec<Button> {
        match self {
            Self::Menu => menu(client, is_practising),
            Self::Bots => wished(choices::bots()),
            Self::Person(player, name) => {
                [wished(choices::about(*player, name, client, mutes)), shares(*player, client)].concat()
            }
            Self::LastRound(_) => replay_buttons(),
            Self::Question(asked) => {
                vec![(Action::Back, "No".to_owned()), (Action::Wish(asked.yes.clone()), "Yes".to_owned())]
            }
            Self::Tournament(sheet) => sheet.buttons(client),
            _ => Vec::new(),
        }
    }

    pub(super) fn view(&self, client: &Client, mutes: &Mutes, is_practising: bool) -> Option<SheetView> {
        let buttons = labels(self.buttons(client, mutes, is_practising));
        Some(match self {
            Self::Menu => SheetView::Menu { buttons },
            Self::Bots => SheetView::Choices {
                title: "Add a bot".to_owned(),
                groups: vec![("Level".to_owned(), buttons)],
            },
            Self::Person(player, name) => {
                let (shares, orders) = buttons.into_iter().partition(|label| label.ends_with('%'));
                let share = client.seat(*player).map_or(Share::FULL, |seat| seat.share).0;
                let groups = vec![(String::new(), orders), (format!("Attack share, now {share}%"), shares)];
                SheetView::Choices { title: name.to_string(), groups }
            }
            Self::Players => {
                let roster = client.roster();
                let people =
                    lobby::people(roster).into_iter().map(|each| Person::of(each, client, mutes)).collect();
                SheetView::Players {
                    people,
                    unnamed: roster.spectators.saturating_sub(roster.watchers.len() as u32),
                }
            }
            Self::Options(form) => SheetView::Options { form: form.view(client) },
            Self::LastRound(_) => SheetView::LastRound {
                scores: Scoresheet::of(client.outcome()?, client.tallies(), client.me()),
                buttons,
            },
            Self::Help => SheetView::Help { rules: words::HOW_TO_WIN.into(), watching: words::HOW_TO_WATCH },
            Self::Question(asked) => SheetView::Question { text: asked.question.clone(), buttons },
            Self::Tournament(sheet) => match (sheet, sheet.view(client, mutes)?) {
                (TournamentSheet::Bracket(_), view) => SheetView::Bracket { view },
                (TournamentSheet::Match(_), view) => SheetView::Match { view },
                (TournamentSheet::Score(_), view) => SheetView::Score { view },
            },
            Self::Standings => SheetView::Standings,
            Self::Invite => SheetView::Invite,
            Self::Keys => SheetView::Keys,
            Self::Settings => SheetView::Settings,
            Self::Replays => SheetView::Replays,
        })
    }
}

pub(super) fn labels(buttons: Vec<Button>) -> Vec<String> {
    buttons.into_iter().map(|(_, label)| label).collect()
}

/// The buttons that are always on offer.
pub(super) fn header_buttons() -> Vec<Button> {
    let sheets = [
        (Sheet::Invite, "Invite"),
        (Sheet::Replays, "Replays"),
        (Sheet::Keys, "Keys"),
        (Sheet::Settings, "Settings"),
        (Sheet::Help, "Help"),
        (Sheet::Menu, "Menu"),
    ];
    sheets.into_iter().map(|(sheet, label)| opens(sheet, label)).collect()
}

pub(super) fn lobby_buttons(client: &Client) -> Vec<Button> {
    if client.is_in_tournament() {
        return [room_buttons(client), wished(tournament::choices::ending(client))].concat();
    }
    let stand = choices::own(client).into_iter().filter(|(wish, _)| *wish == Wish::Seat(false));
    let bracket = bracket_button(client).into_iter().collect();
    [wished(choices::leading(client)), bracket, room_buttons(client), wished(stand)].concat()
}

pub(super) fn result_buttons(client: &Client) -> Vec<Button> {
    let crowded = client.outcome().filter(|outcome| is_crowd(outcome));
    crowded
        .map(|outcome| opens(Sheet::LastRound(outcome.id), "All figures"))
        .into_iter()
        .chain(replay_buttons())
        .collect()
}

fn replay_buttons() -> Vec<Button> {
    let buttons = [
        (Action::WatchReplay, "Watch the replay"),
        (Action::Control(Control::SaveReplay), "Download the replay"),
    ];
    buttons.into_iter().map(|(action, label)| (action, label.to_owned())).collect()
}

/// What a player in a round can do besides moving the piece.
pub(super) fn play_buttons(client: &Client, is_practising: bool) -> Vec<Button> {
    let is_pausing = client.my_seat().is_some_and(|seat| seat.wants_pause);
    let pause = match (client.is_held(), is_pausing) {
        _ if status::is_halted(client) => None,
        (true, _) if client.game().is_some() => Some("Resume"),
        (false, true) if client.is_in_play() => Some("Play on"),
        (false, false) if client.is_in_play() => Some("Pause"),
        _ => None,
    };
    // The button names the present way of aiming, and changes to the next.
    let tactic = client
        .me()
        .and_then(|me| client.tactic(me))
        .filter(|_| client.is_in_play() && client.tactics().len() > 2);
    let aim = tactic.map(|tactic| match tactic.aim {
        Aim::Random => (Control::AimEven, Control::AimRandom.label()),
        Aim::Even => (Control::AimAttackers, Control::AimEven.label()),
        Aim::Attackers => (Control::AimWeakest, Control::AimAttackers.label()),
        Aim::Weakest => (Control::AimRandom, Control::AimWeakest.label()),
        Aim::Player(_) => (Control::AimRandom, "Aim: chosen"),
    });
    let buttons = aim.into_iter().chain(pause.map(|label| (Control::Pause, label)));
    let practice =
        choices::practice(client, is_practising).map(|(wants, label)| (Action::Practise(wants), label));
    let buttons = buttons.map(|(control, label)| (Action::Control(control), label)).chain(practice);
    buttons.map(|(action, label)| (action, label.to_owned())).collect()
}

fn menu(client: &Client, is_practising: bool) -> Vec<Button> {
    // A seat is taken by the name's field.
    let own = choices::own(client).into_iter().filter(|(wish, _)| *wish != Wish::Seat(true));
    let mut others = header_buttons();
    others.retain(|(action, _)| *action != Action::Open(Sheet::Menu));
    // A player whose piece is falling is not led past what would end it for everyone.
    let (mut first, mut last) = (choices::leading(client), Vec::new());
    if client.is_in_play() {
        std::mem::swap(&mut first, &mut last);
    }
    last.extend(tournament::choices::ending(client));
    [
        play_buttons(client, is_practising),
        bracket_button(client).into_iter().collect(),
        wished(first),
        room_buttons(client),
        vec![opens(Sheet::Standings, "Standings")],
        others,
        wished(own),
        wished(last),
    ]
    .concat()
}

fn room_buttons(client: &Client) -> Vec<Button> {
    // A tournament's rounds are found under their matches.
    let has_last_round = !matches!(client.stage(), Stage::Round { .. }) && client.tournament().is_none();
    let last_round = client.outcome().filter(|_| has_last_round).map(|outcome| {
        opens(
            Sheet::LastRound(outcome.id),
            &format!("Round {}: {}", outcome.round, scores::headline(outcome)),
        )
    });
    let buttons = [
        client.is_leader().then(|| opens(Sheet::Bots, "Add a bot")),
        Some(opens(Sheet::Options(OptionsForm::default()), "Options")),
        Some(opens(Sheet::Players, "Players")),
        last_round,
    ];
    buttons.into_iter().flatten().collect()
}

/// The whole ladder of handicaps, for a leader to give to someone who is seated.
fn shares(player: PlayerId, client: &Client) -> Vec<Button> {
    let can_give = client.is_leader() && client.seat(player).is_some() && !client.is_in_tournament();
    let lowest = Some(Share(0).stepped(0)).filter(|_| can_give);
    let ladder = std::iter::successors(lowest, |&share| Some(share.stepped(1)).filter(|&next| next != share));
    wished(ladder.map(|share| (Wish::Order(Order::SetShare(player, share)), format!("{}%", share.0))))
}

pub(super) fn opens(sheet: Sheet, label: &str) -> Button {
    (Action::Open(sheet), label.to_owned())
}

pub(super) fn wished(choices: impl IntoIterator<Item = Choice>) -> Vec<Button> {
    choices.into_iter().map(|(wish, label)| (Action::Wish(wish), label)).collect()
}
