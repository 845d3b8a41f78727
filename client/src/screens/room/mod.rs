//! The screen of someone in a room, through lobby, round and result.

mod bell;
mod boards;
mod chat;
mod hosting;
mod joined_as;
mod lobby;
mod menu;
mod options;
mod players;
mod result;
mod saved_replay;
mod serving;
mod standings;
mod status;

use std::path::PathBuf;
use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, GameKeys, Key, KeyRequest, RoomCamera, RoomOptions, Wish};
use linefeud_protocol::{Flow, RoomName, Stage};
use ratatui::layout::Alignment;
use ratatui::text::Line;

use self::bell::BellTrigger;
use self::chat::Chat;
use self::hosting::{Code, INVITE_KEY, OTHER_CODE_KEY};
pub use self::hosting::{HostPanel, Hosting, Invite};
pub(crate) use self::joined_as::JoinedAs;
use self::lobby::Lobby;
use self::menu::{Menu, MenuItem};
use self::options::OptionsPanel;
use self::players::PlayersPanel;
use self::saved_replay::SavedReplay;
pub(crate) use self::serving::ServingScreen;
use self::standings::Table;
use super::help::Help;
use super::screen::{Context, Screen};
use super::settings::{SettingsAnswer, SettingsScreen};
use super::widgets::pressed;
use crate::draw::Canvas;
use crate::home::{Settings, SettingsError};
use crate::input::Input;
use crate::mode::Mode;

pub(crate) enum RoomAnswer {
    /// These settings are to be put in force and saved, and the screen goes on.
    ChangeSettings(Box<Settings>),
    Exit(RoomExit),
}

/// How the player chooses to leave the screen of a room.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RoomExit {
    Quit,
    /// The host leaves the room, and the server goes on.
    Leave,
    Restart,
    ChangeRoom,
    /// The host starts or stops letting friends in from other networks, and then comes back.
    SetPublic(bool),
}

/// What has the keyboard in place of the game.
enum Overlay {
    Menu(Menu),
    Help,
    Chat,
    Settings(SettingsScreen),
    Options(OptionsPanel),
    Players(PlayersPanel),
    Standings(Table),
    LastRound,
    Invite(Code),
}

pub(crate) struct RoomScreen {
    room: RoomName,
    joined_as: JoinedAs,
    keys: GameKeys,
    chat: Chat,
    overlay: Option<Overlay>,
    bell: BellTrigger,
    camera: RoomCamera,
    saved_replay: Option<SavedReplay>,
}

impl RoomScreen {
    pub(crate) fn new(room: RoomName, joined_as: JoinedAs) -> Self {
        let (keys, (chat, bell, camera)) = (GameKeys::new(rand::random()), Default::default());
        Self { room, joined_as, keys, chat, overlay: None, bell, camera, saved_replay: None }
    }

    pub(crate) fn handle(
        &mut self,
        input: &Input,
        client: &mut Client,
        context: &Context,
        now: Duration,
    ) -> Option<RoomAnswer> {
        let item = match (&mut self.overlay, input) {
            (Some(Overlay::Menu(menu)), _) => menu.handle(input),
            (Some(Overlay::Help), _) => Help.handle(input, context).map(|()| MenuItem::Back),
            (Some(Overlay::Chat), _) => self.chat.handle(input, client).then_some(MenuItem::Back),
            (Some(Overlay::Settings(settings)), _) => match settings.handle(input, context)? {
                SettingsAnswer::Change(changed) => return Some(RoomAnswer::ChangeSettings(changed)),
                SettingsAnswer::Close => Some(MenuItem::Back),
            },
            (Some(Overlay::Options(options)), _) => options.handle(input, &RoomOptions::of(client)),
            (Some(Overlay::Players(players)), _) => players.handle(input, client),
            (Some(Overlay::Standings(table)), _) => table.handle(input),
            (Some(Overlay::Invite(code)), _) if pressed(input) == Some(OTHER_CODE_KEY) => {
                *code = code.other();
                None
            }
            (Some(Overlay::LastRound | Overlay::Invite(_)), _) => {
                matches!(pressed(input), Some(Key::Esc | Key::Enter | INVITE_KEY)).then_some(MenuItem::Back)
            }
            (None, Input::Key(_)) if pressed(input) == Some(Key::Esc) => {
                self.show(Some(Overlay::Menu(Menu::main(client, &self.joined_as))), client);
                None
            }
            (None, Input::Key(stroke)) => {
                if pressed(input).is_some_and(|key| self.camera.press(key, client)) {
                    return None;
                }
                let request = self.keys.handle(*stroke, client, context.keyboard(), now)?;
                self.item_for(request, pressed(input), client)
            }
            (None, Input::KeysLost) => {
                self.keys.release_all();
                None
            }
            (None, Input::Shrunk) if self.joined_as.is_solo() => {
                client.want_pause(true);
                None
            }
            (None, Input::Paste(_) | Input::Resized | Input::Shrunk) => None,
        };
        self.choose(item?, client).map(RoomAnswer::Exit)
    }

    /// Takes in what has changed for a host, such as the router's answer.
    pub(crate) fn set_joined_as(&mut self, joined_as: JoinedAs) {
        self.joined_as = joined_as;
    }

    /// Says why the settings of a [`RoomAnswer::ChangeSettings`] could not be saved.
    pub(crate) fn report_unsaved_settings(&mut self, why: &SettingsError) {
        if let Some(Overlay::Settings(settings)) = &mut self.overlay {
            settings.report_unsaved(why);
        }
    }

    /// Says where the replay that the player asked for was saved, or why it was not.
    pub(crate) fn report_saved_replay(
        &mut self,
        saved: Result<PathBuf, String>,
        client: &mut Client,
        now: Duration,
    ) {
        self.saved_replay = Some(SavedReplay::report(saved, client, now));
    }

    /// The item of the menu that does what a key asks for.
    fn item_for(&self, request: KeyRequest, key: Option<Key>, client: &Client) -> Option<MenuItem> {
        let is_solo = self.joined_as.is_solo();
        match request {
            KeyRequest::Help => Some(MenuItem::Help),
            KeyRequest::Seat => Some(MenuItem::Wish(Wish::Seat(true))),
            KeyRequest::Restart => is_solo.then_some(MenuItem::Restart),
            KeyRequest::Chat => (!is_solo).then_some(MenuItem::Chat),
            KeyRequest::SaveReplay => (!is_solo).then_some(MenuItem::SaveReplay),
            KeyRequest::Unbound => {
                let can_invite = self.joined_as.hosting().is_some() && !client.is_in_play();
                (key == Some(INVITE_KEY) && can_invite).then_some(MenuItem::Invite)
            }
        }
    }

    fn choose(&mut self, item: MenuItem, client: &mut Client) -> Option<RoomExit> {
        let forfeit = (client.is_in_play() && !self.joined_as.is_solo())
            .then(|| "Quitting now forfeits this round.".to_owned());
        let guests = self.joined_as.hosting().and_then(|hosting| hosting.question(1));
        let overlay = match item {
            MenuItem::Back => None,
            MenuItem::Help => Some(Overlay::Help),
            MenuItem::Chat => Some(Overlay::Chat),
            MenuItem::Settings => Some(Overlay::Settings(SettingsScreen::default())),
            MenuItem::Options => Some(Overlay::Options(OptionsPanel::default())),
            MenuItem::Players => Some(Overlay::Players(PlayersPanel::default())),
            MenuItem::Standings => Some(Overlay::Standings(Table::default())),
            MenuItem::LastRound => Some(Overlay::LastRound),
            MenuItem::Invite => Some(Overlay::Invite(Code::default())),
            MenuItem::SaveReplay => {
                client.want_replay();
                None
            }
            MenuItem::Bots => Some(Overlay::Menu(Menu::bots())),
            MenuItem::Person(player, name) => {
                Some(Overlay::Menu(Menu::person(player, &name, client, &self.chat.mutes)))
            }
            MenuItem::Wish(wish) => {
                wish.grant(client, &mut self.chat.mutes);
                None
            }
            MenuItem::ChangeOptions(wanted) => {
                client.change_options(&wanted);
                None
            }
            MenuItem::Quit if let Some(question) = guests.or(forfeit.clone()) => {
                Some(Overlay::Menu(Menu::asking(question, MenuItem::QuitAnyway)))
            }
            MenuItem::Leave if let Some(question) = forfeit => {
                Some(Overlay::Menu(Menu::asking(question, MenuItem::LeaveAnyway)))
            }
            MenuItem::Quit | MenuItem::QuitAnyway => return Some(RoomExit::Quit),
            MenuItem::Leave | MenuItem::LeaveAnyway => return Some(RoomExit::Leave),
            MenuItem::Restart => return Some(RoomExit::Restart),
            MenuItem::SetPublic(is_public) => {
                self.overlay = None;
                return Some(RoomExit::SetPublic(is_public));
            }
            MenuItem::ChangeRoom => {
                self.overlay = None;
                return Some(RoomExit::ChangeRoom);
            }
        };
        self.show(overlay, client);
        None
    }

    /// Lets time pass. Returns whether something happened that deserves the bell.
    pub(crate) fn update(&mut self, client: &mut Client, context: &Context, now: Duration) -> bool {
        self.camera.update(client);
        self.saved_replay.take_if(|saved| saved.shown_until <= now);
        // A solo game pauses for a panel, and so need not take the keyboard from one.
        let has_claim = self.keys.update(client, &context.settings.handling, now).is_some();
        if has_claim && !self.joined_as.is_solo() && self.overlay.take().is_some() {
            self.keys.interrupt(client);
        }
        self.bell.update(client)
    }

    /// The time at which the screen next changes by itself.
    pub(crate) fn deadline(&self, client: &Client, now: Duration) -> Option<Duration> {
        let next_second = match client.stage() {
            Stage::Round { flow: Flow::Countdown { left_ms }, .. } if left_ms > 0 => {
                Some(now + Duration::from_millis((1 + (left_ms - 1) % 1000).into()))
            }
            _ => None,
        };
        let saved_until = self.saved_replay.as_ref().map(|saved| saved.shown_until);
        [client.next_tick(), self.keys.deadline(now), next_second, saved_until].into_iter().flatten().min()
    }

    pub(crate) fn is_typing(&self) -> bool {
        match &self.overlay {
            Some(Overlay::Settings(settings)) => settings.is_typing(),
            overlay => matches!(overlay, Some(Overlay::Chat)),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, context: &Context) {
        let is_live = client.is_in_play() && !self.joined_as.is_solo();
        match &self.overlay {
            Some(Overlay::Settings(settings)) => return settings.draw(canvas, context),
            Some(Overlay::Options(options)) => return options.draw(canvas, &RoomOptions::of(client)),
            Some(Overlay::Players(players)) => return players.draw(canvas, client, &self.chat),
            Some(Overlay::Standings(table)) => return table.draw_screen(canvas, client),
            Some(Overlay::LastRound) if let Some(outcome) = client.outcome() => {
                result::sheet(client, outcome).draw(canvas);
                return canvas.status(Line::default(), "Esc goes back");
            }
            Some(Overlay::Invite(code)) if let Some(hosting) = self.joined_as.hosting() => {
                return hosting.draw_code(canvas, *code);
            }
            Some(Overlay::Help) if !is_live => return Help.draw(canvas, context),
            _ => {}
        }
        match (client.stage(), client.outcome()) {
            // The lobby is not drawn under a menu, where half of its panel would show.
            (Stage::Lobby, _)
                if self.joined_as.is_solo() || matches!(self.overlay, Some(Overlay::Menu(_))) => {}
            (Stage::Lobby, _) => {
                Lobby {
                    client,
                    room: self.room.as_str(),
                    hosting: self.joined_as.hosting(),
                    practice: self.keys.practice_card(client, context.settings.motion),
                    chat: &self.chat,
                    settings: &context.settings,
                }
                .draw(canvas);
            }
            (Stage::Result { left_ms }, Some(outcome)) if result::draw(canvas, client, outcome, left_ms) => {}
            _ => boards::draw(canvas, client, &self.camera, self.joined_as.solo(), context.settings.motion),
        }
        let place = self.joined_as.solo().map_or_else(|| self.room.to_string(), Mode::title);
        let saved = self.saved_replay.as_ref().map(|saved| saved.text.clone());
        status::draw(canvas, client, &self.chat, &place, self.joined_as.is_solo(), saved, context);

        // While the round goes on, the player's own board stays in view.
        let alignment = if is_live { Alignment::Right } else { Alignment::Center };
        match &self.overlay {
            Some(Overlay::Menu(menu)) => menu.draw(canvas, alignment),
            Some(Overlay::Chat) => self.chat.draw(canvas, Alignment::Right, client),
            Some(Overlay::Help) => Help::draw_keys(canvas, canvas.body(), alignment, context),
            _ => {}
        }
    }

    fn show(&mut self, overlay: Option<Overlay>, client: &mut Client) {
        self.keys.release_all();
        if self.joined_as.is_solo() {
            client.want_pause(overlay.is_some());
        }
        self.overlay = overlay;
    }
}

#[cfg(test)]
mod fuzz;
