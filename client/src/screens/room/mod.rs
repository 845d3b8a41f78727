//! The screen of someone in a room, through lobby, round and result.

mod boards;
mod chat;
mod cues;
mod hosting;
mod lobby;
mod menu;
mod options;
mod players;
mod playing;
mod result;
mod saving;
mod standings;
mod status;
mod watching;

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Controller, Key, PracticeBoard};
use linefeud_protocol::{Flow, RoomName, Stage};
use ratatui::layout::Alignment;
use ratatui::text::Line;

use self::chat::Chat;
use self::cues::Cues;
pub use self::hosting::Hosting;
use self::hosting::INVITE_KEY;
pub(crate) use self::hosting::Serving;
use self::lobby::Lobby;
use self::menu::{Entry, Menu};
use self::options::{OptionsPanel, RoomOptions};
use self::players::PlayersPanel;
use self::playing::{is_in_play, playfield};
use self::standings::Table;
use super::camera::Camera;
use super::widgets::pressed;
use super::{Context, Help, Screen, SettingsScreen};
use crate::draw::Canvas;
use crate::mode::Mode;
use crate::terminal::Input;

pub(crate) enum Occasion {
    Guest,
    Host(Hosting),
    Solo(Mode),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Departure {
    Quit,
    /// From the room only: the host's server goes on.
    Leave,
    Restart,
    ChangeRoom,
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
    Invite,
}

pub(crate) struct RoomScreen {
    room: RoomName,
    occasion: Occasion,
    controller: Controller,
    practice: PracticeBoard,
    chat: Chat,
    overlay: Option<Overlay>,
    cues: Cues,
    camera: Camera,
    /// What came of saving a replay, and until when that is shown.
    receipt: Option<(status::Notice, Duration)>,
    round: Option<u32>,
    /// Whether the present round took the keyboard from an overlay.
    was_interrupted: bool,
}

impl RoomScreen {
    pub(crate) fn new(room: RoomName, occasion: Occasion) -> Self {
        let (controller, chat, cues) = Default::default();
        Self {
            room,
            occasion,
            controller,
            practice: PracticeBoard::new(rand::random()),
            chat,
            overlay: None,
            cues,
            camera: Camera::default(),
            receipt: None,
            round: None,
            was_interrupted: false,
        }
    }

    pub(crate) fn handle(
        &mut self,
        input: &Input,
        client: &mut Client,
        context: &mut Context,
        now: Duration,
    ) -> Option<Departure> {
        let entry = match (&mut self.overlay, input) {
            (Some(Overlay::Menu(menu)), _) => menu.handle(input),
            (Some(Overlay::Help), _) => Help.handle(input, context).map(|()| Entry::Back),
            (Some(Overlay::Chat), _) => self.chat.handle(input, client).then_some(Entry::Back),
            (Some(Overlay::Settings(settings)), _) => settings.handle(input, context).map(|()| Entry::Back),
            (Some(Overlay::Options(options)), _) => options.handle(input, &RoomOptions::of(client)),
            (Some(Overlay::Players(players)), _) => players.handle(input, client),
            (Some(Overlay::Standings(table)), _) => table.handle(input),
            (Some(Overlay::LastRound | Overlay::Invite), _) => {
                matches!(pressed(input), Some(Key::Esc | Key::Enter | INVITE_KEY)).then_some(Entry::Back)
            }
            (None, Input::Key(_)) if pressed(input) == Some(Key::Esc) => {
                self.show(Some(Overlay::Menu(Menu::main(client, &self.occasion))), client);
                None
            }
            (None, Input::Key(stroke)) => {
                let has_panned = pressed(input).is_some_and(|key| self.pan(key, client));
                if has_panned { None } else { self.play(*stroke, client, context, now) }
            }
            (None, Input::KeysLost) => {
                self.controller.release_all();
                None
            }
            (None, Input::Shrunk) if matches!(self.occasion, Occasion::Solo(_)) => {
                client.want_pause(true);
                None
            }
            (None, Input::Paste(_) | Input::Resized | Input::Shrunk) => None,
        };
        self.choose(entry?, client)
    }

    fn choose(&mut self, entry: Entry, client: &mut Client) -> Option<Departure> {
        let forfeit = (is_in_play(client) && self.solo().is_none())
            .then(|| "Quitting now forfeits this round.".to_owned());
        let guests = self.hosting().and_then(|hosting| hosting.question(1));
        let overlay = match entry {
            Entry::Back => None,
            Entry::Help => Some(Overlay::Help),
            Entry::Chat => Some(Overlay::Chat),
            Entry::Settings => Some(Overlay::Settings(SettingsScreen::default())),
            Entry::Options => Some(Overlay::Options(OptionsPanel::default())),
            Entry::Players => Some(Overlay::Players(PlayersPanel::default())),
            Entry::Standings => Some(Overlay::Standings(Table::default())),
            Entry::LastRound => Some(Overlay::LastRound),
            Entry::Invite => Some(Overlay::Invite),
            Entry::SaveReplay => {
                client.want_replay();
                None
            }
            Entry::Bots => Some(Overlay::Menu(Menu::bots())),
            Entry::Person(player, name) => {
                Some(Overlay::Menu(Menu::person(player, &name, client, &self.chat)))
            }
            Entry::Mute(name) => {
                self.chat.toggle_mute(&name);
                None
            }
            Entry::WantSeat(wants) => {
                client.want_seat(wants);
                None
            }
            Entry::Order(order) => {
                client.order(order);
                None
            }
            Entry::ChangeOptions(wanted) => {
                client.change_options(&wanted);
                None
            }
            Entry::Quit if let Some(question) = guests.or(forfeit.clone()) => {
                Some(Overlay::Menu(Menu::asking(question, Entry::QuitAnyway)))
            }
            Entry::Leave if let Some(question) = forfeit => {
                Some(Overlay::Menu(Menu::asking(question, Entry::LeaveAnyway)))
            }
            Entry::Quit | Entry::QuitAnyway => return Some(Departure::Quit),
            Entry::Leave | Entry::LeaveAnyway => return Some(Departure::Leave),
            Entry::Restart => return Some(Departure::Restart),
            Entry::ChangeRoom => {
                self.overlay = None;
                return Some(Departure::ChangeRoom);
            }
        };
        self.show(overlay, client);
        None
    }

    /// Lets time pass. Returns whether something happened that deserves the bell.
    pub(crate) fn update(&mut self, client: &mut Client, context: &Context, now: Duration) -> bool {
        let round = client.round().map(|round| round.id);
        if std::mem::replace(&mut self.round, round) != round {
            (self.practice, self.camera) = (PracticeBoard::new(rand::random()), Camera::default());
            // A round that starts takes the keyboard back.
            self.was_interrupted = client.game().is_some() && self.overlay.take().is_some();
        }
        self.practice.advance(now);
        if self.practice.game().is_over() {
            self.practice = PracticeBoard::new(rand::random());
        }
        client.focus(self.camera.chosen());
        self.receipt.take_if(|(_, until)| *until <= now);
        if self.solo().is_none() {
            self.save_fetched_replay(client, context, now);
        }
        self.controller.repeat(&context.settings.handling, playfield(client, &mut self.practice), now);
        self.cues.update(client)
    }

    /// When the screen next changes by itself.
    pub(crate) fn deadline(&self, client: &Client, now: Duration) -> Option<Duration> {
        let next_second = match client.stage() {
            Stage::Round { flow: Flow::Countdown { left_ms }, .. } if left_ms > 0 => {
                Some(now + Duration::from_millis((1 + (left_ms - 1) % 1000).into()))
            }
            _ => None,
        };
        [
            client.next_tick(),
            self.practice.next_tick(),
            self.controller.deadline(now),
            next_second,
            self.receipt.as_ref().map(|(_, until)| *until),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub(crate) fn is_typing(&self) -> bool {
        match &self.overlay {
            Some(Overlay::Settings(settings)) => settings.is_typing(),
            overlay => matches!(overlay, Some(Overlay::Chat)),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, context: &Context) {
        let is_live = is_in_play(client) && self.solo().is_none();
        match &self.overlay {
            Some(Overlay::Settings(settings)) => return settings.draw(canvas, context),
            Some(Overlay::Options(options)) => return options.draw(canvas, &RoomOptions::of(client)),
            Some(Overlay::Players(players)) => return players.draw(canvas, client, &self.chat),
            Some(Overlay::Standings(table)) => return table.draw_screen(canvas, client),
            Some(Overlay::LastRound) if let Some(outcome) = client.outcome() => {
                result::sheet(client, outcome).draw(canvas);
                return canvas.status(Line::default(), "Esc goes back");
            }
            Some(Overlay::Invite) if let Some(hosting) = self.hosting() => return hosting.draw_code(canvas),
            Some(Overlay::Help) if !is_live => return Help.draw(canvas, context),
            _ => {}
        }
        match (client.stage(), client.outcome()) {
            // A panel over the lobby's own would leave halves of both.
            (Stage::Lobby, _) if self.solo().is_some() || matches!(self.overlay, Some(Overlay::Menu(_))) => {}
            (Stage::Lobby, _) => {
                let Self { practice, chat, .. } = self;
                Lobby {
                    client,
                    room: self.room.as_str(),
                    hosting: self.hosting(),
                    practice,
                    chat,
                    settings: &context.settings,
                }
                .draw(canvas);
            }
            (Stage::Result { left_ms }, Some(outcome)) if result::draw(canvas, client, outcome, left_ms) => {}
            _ => boards::draw(canvas, client, &self.camera, self.solo(), &context.settings),
        }
        let place = self.solo().map_or_else(|| self.room.to_string(), Mode::title);
        let receipt = self.receipt.as_ref().map(|(notice, _)| notice.clone());
        status::draw(canvas, client, &self.chat, &place, self.solo().is_some(), receipt, context);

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
        self.controller.release_all();
        if self.solo().is_some() {
            client.want_pause(overlay.is_some());
        }
        self.overlay = overlay;
    }

    fn solo(&self) -> Option<Mode> {
        if let Occasion::Solo(mode) = self.occasion { Some(mode) } else { None }
    }

    fn hosting(&self) -> Option<&Hosting> {
        if let Occasion::Host(hosting) = &self.occasion { Some(hosting) } else { None }
    }
}

#[cfg(test)]
mod fuzz;
