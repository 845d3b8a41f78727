//! The screen of someone in a room, through lobby, round and result.

mod boards;
mod cues;
mod lobby;
mod menu;
mod practice;
mod result;
mod status;

use std::time::Duration;

use crossterm::event::KeyCode;
use linefeud_core::Action;
use linefeud_protocol::{Flow, PauseCause, RoomName, Stage};
use ratatui::layout::Alignment;

use self::cues::Cues;
use self::lobby::Lobby;
use self::menu::{Entry, Menu};
use self::practice::Practice;
use super::widgets::pressed;
use super::{Context, Help, Screen, SettingsScreen};
use crate::client::Client;
use crate::draw::{Canvas, words};
use crate::keys::{Control, Controller, Motion, Playfield, Stroke};
use crate::mode::Mode;
use crate::terminal::Input;

/// The last of a result's time goes to its table; before that the boards stay as they ended.
const TABLE_MS: u32 = 3800;

/// What the player who runs the server sees of it.
pub struct Hosting {
    /// Who can join, leading up to the command.
    pub audience: String,
    pub command: String,
    /// The server's other addresses, the likeliest first.
    pub others: Vec<String>,
    /// Counts everyone else who is connected.
    pub guests: Box<dyn Fn() -> usize>,
}

pub(crate) enum Occasion {
    Guest,
    Host(Hosting),
    Solo(Mode),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Departure {
    Quit,
    Restart,
}

enum Overlay {
    Menu(Menu),
    Help,
    Settings(SettingsScreen),
}

pub(crate) struct RoomScreen {
    room: RoomName,
    occasion: Occasion,
    controller: Controller,
    practice: Practice,
    overlay: Option<Overlay>,
    cues: Cues,
    round: Option<u32>,
}

impl Playfield for Client {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.act(actions, now)
    }

    fn since_self_lock(&self) -> Option<Duration> {
        self.locked_itself().map(|tick| self.tick().back(tick.0).time())
    }
}

impl RoomScreen {
    pub(crate) fn new(room: RoomName, occasion: Occasion) -> Self {
        let (controller, practice, cues) = Default::default();
        Self { room, occasion, controller, practice, overlay: None, cues, round: None }
    }

    pub(crate) fn handle(
        &mut self,
        input: &Input,
        client: &mut Client,
        context: &mut Context,
        now: Duration,
    ) -> Option<Departure> {
        let entry = match (&mut self.overlay, input) {
            (Some(Overlay::Menu(menu)), _) => menu.handle(input)?,
            (Some(Overlay::Help), _) => Help.handle(input, context).map(|()| Entry::Back)?,
            (Some(Overlay::Settings(settings)), _) => {
                settings.handle(input, context).map(|()| Entry::Back)?
            }
            (None, Input::Key(_)) if pressed(input) == Some(KeyCode::Esc) => {
                self.show(Some(Overlay::Menu(Menu::new(self.solo().is_some()))), client);
                return None;
            }
            (None, Input::Key(stroke)) => self.play(*stroke, client, context, now)?,
            (None, Input::KeysLost) => {
                self.controller.release_all();
                return None;
            }
            (None, Input::Paste(_) | Input::Resized) => return None,
        };
        let overlay = match (entry, self.cost_of_quitting(client)) {
            (Entry::Back, _) => None,
            (Entry::Help, _) => Some(Overlay::Help),
            (Entry::Settings, _) => Some(Overlay::Settings(SettingsScreen::default())),
            (Entry::Quit, Some(question)) => Some(Overlay::Menu(Menu::asking(question))),
            (Entry::Quit | Entry::QuitAnyway, _) => return Some(Departure::Quit),
            (Entry::Restart, _) => return Some(Departure::Restart),
        };
        self.show(overlay, client);
        None
    }

    /// Lets time pass. Returns whether something happened that deserves the bell.
    pub(crate) fn update(&mut self, client: &mut Client, context: &Context, now: Duration) -> bool {
        let round = client.round().map(|round| round.number);
        if std::mem::replace(&mut self.round, round) != round {
            self.practice = Practice::default();
            // A round that starts takes the keyboard back.
            if client.game().is_some() {
                self.overlay = None;
            }
        }
        self.practice.advance(now);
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
        [client.next_tick(), self.practice.next_tick(), self.controller.deadline(now), next_second]
            .into_iter()
            .flatten()
            .min()
    }

    pub(crate) fn is_typing(&self) -> bool {
        matches!(&self.overlay, Some(Overlay::Settings(settings)) if settings.is_typing())
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, context: &Context) {
        let is_live = is_in_play(client) && self.solo().is_none();
        match &self.overlay {
            Some(Overlay::Settings(settings)) => return settings.draw(canvas, context),
            Some(Overlay::Help) if !is_live => return Help.draw(canvas, context),
            _ => {}
        }
        match (client.stage(), client.outcome(), &self.occasion) {
            (Stage::Lobby, _, Occasion::Solo(_)) => {}
            (Stage::Lobby, _, occasion) => {
                let hosting = if let Occasion::Host(hosting) = occasion { Some(hosting) } else { None };
                Lobby {
                    client,
                    room: self.room.as_str(),
                    hosting,
                    practice: &self.practice,
                    settings: &context.settings,
                }
                .draw(canvas);
            }
            (Stage::Result { left_ms: ..=TABLE_MS }, Some(outcome), _) => {
                result::draw(canvas, client, outcome)
            }
            _ => boards::draw(canvas, client, self.solo(), &context.settings),
        }
        let place = self.solo().map_or_else(|| self.room.to_string(), Mode::title);
        status::draw(canvas, client, &place, self.solo().is_some(), context);

        // While the round goes on, the player's own board stays in view.
        let alignment = if is_live { Alignment::Right } else { Alignment::Center };
        match &self.overlay {
            Some(Overlay::Menu(menu)) => menu.draw(canvas, alignment),
            Some(Overlay::Help) => Help::draw_keys(canvas, canvas.body(), alignment, context),
            _ => {}
        }
    }

    /// A key while no overlay is up. Some keys do what an entry of the menu does.
    fn play(
        &mut self,
        stroke: Stroke,
        client: &mut Client,
        context: &Context,
        now: Duration,
    ) -> Option<Entry> {
        let handling = &context.settings.handling;
        if stroke.motion == Motion::Release {
            self.controller.release(stroke.key, handling, now);
            return None;
        }
        let seat = client.me().and_then(|me| client.seat(me));
        match (context.settings.keys.control(stroke)?, stroke.motion) {
            (Control::Help, Motion::Press) => return Some(Entry::Help),
            (Control::Restart, Motion::Press) => return self.solo().map(|_| Entry::Restart),
            (Control::Ready, Motion::Press) if !is_in_play(client) => client.set_ready(!seat?.ready),
            (Control::Pause, Motion::Press) => client.want_pause(!is_held(client) && !seat?.wants_pause),
            (Control::Help | Control::Restart | Control::Ready | Control::Pause, _) => {}
            (control, motion) if context.has_releases => {
                self.controller.key(
                    (stroke.key, control, motion),
                    handling,
                    playfield(client, &mut self.practice),
                    now,
                );
            }
            (control, _) => {
                self.controller.tap(control, handling, playfield(client, &mut self.practice), now)
            }
        }
        None
    }

    fn show(&mut self, overlay: Option<Overlay>, client: &mut Client) {
        self.controller.release_all();
        if self.solo().is_some() {
            client.want_pause(overlay.is_some());
        }
        self.overlay = overlay;
    }

    fn cost_of_quitting(&self, client: &Client) -> Option<String> {
        match &self.occasion {
            Occasion::Solo(_) => None,
            Occasion::Host(hosting) if (hosting.guests)() > 0 => {
                let guests = words::counted((hosting.guests)() as u32, "guest");
                Some(format!("Quitting ends the server, and the game of your {guests}."))
            }
            _ => is_in_play(client).then(|| "Quitting now forfeits this round.".to_owned()),
        }
    }

    fn solo(&self) -> Option<Mode> {
        if let Occasion::Solo(mode) = self.occasion { Some(mode) } else { None }
    }
}

fn playfield<'a>(client: &'a mut Client, practice: &'a mut Practice) -> &'a mut dyn Playfield {
    if client.stage() == Stage::Lobby && client.me().is_some() { practice } else { client }
}

/// Whether the player has a living board in a round that is under way.
fn is_in_play(client: &Client) -> bool {
    matches!(client.stage(), Stage::Round { .. }) && client.game().is_some_and(|game| !game.is_over())
}

/// Whether the round is paused until a player resumes it.
fn is_held(client: &Client) -> bool {
    matches!(
        client.stage(),
        Stage::Round { flow: Flow::Paused { cause: PauseCause::Agreed | PauseCause::Suspended, .. }, .. }
    )
}
