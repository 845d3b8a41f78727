//! A page's stay in one room.

mod audience;
mod event;
mod farewell;
mod open_sheet;
mod options_form;
mod people;
mod request;
mod set_score;
mod sheet;
mod stage;
#[cfg(test)]
mod tests;
mod tournament;
mod view;

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_client_logic::private::tournament::steps;
use linefeud_client_logic::private::{
    Button, ClientExt, Confirmation, Control, GameKeys, Key, KeyPhase, KeyRequest, KeyboardNeed, LastReplay,
    Mutes, Wish, choices, lobby,
};
use linefeud_client_logic::{Client, Health};
use linefeud_protocol::PlayerId;
use linefeud_protocol::private::{MatchId, Watch};

use self::audience::Audience;
use self::event::RoomEvent;
use self::open_sheet::OpenSheet;
pub(crate) use self::request::{Request, typed_name};
use self::sheet::{Action, Sheet};
use self::stage::RoomStage;
use self::tournament::Wall;
use self::tournament::sheets::TournamentSheet;
pub(crate) use self::view::RoomView;
use crate::boards::BoardChanges;
use crate::keys::{KeyEvent, KeyReader, KeySettings};

pub(crate) struct Room {
    pub(crate) client: Client,
    pub(crate) settings: KeySettings,
    pub(crate) audience: Audience,
    pub(crate) sheet: OpenSheet,
    reader: KeyReader,
    keys: GameKeys,
    stage: RoomStage,
    wall: Wall,
    mutes: Mutes,
    last_replay: LastReplay,
    events: VecDeque<RoomEvent>,
}

impl Room {
    pub(crate) fn new(request: Request, audience: Audience, has_motion: bool, seed: u64) -> Self {
        let (settings, sheet, reader, wall, mutes, last_replay, events) = Default::default();
        let (client, keys, stage) = (request.client(), GameKeys::new(seed), RoomStage::new(has_motion));
        Self { client, settings, audience, reader, keys, stage, wall, mutes, sheet, last_replay, events }
    }

    /// Joins anew, since a name and a password are given only on joining. It sends no leave: the last to leave
    /// ends a room, and a private one must not be made again as an open one.
    pub(crate) fn rejoin(&mut self, request: Request) {
        (self.client, self.sheet, self.last_replay) =
            (request.client(), OpenSheet::default(), LastReplay::default());
    }

    /// Lets time pass. Call it after anything else that changes the room.
    pub(crate) fn update(&mut self, now: Duration) {
        let client = &mut self.client;
        client.advance(now);
        if self.audience == Audience::Wall {
            self.wall.update(client, now);
        }
        if let Some(confirmation) = Confirmation::poll(client) {
            self.keys.release_all();
            self.sheet.open(Sheet::Question(confirmation));
        }
        self.stage.camera.update(client);
        if let Some(need) = self.keys.update(client, self.settings.keyboard().handling, now) {
            if self.sheet.close() && need == KeyboardNeed::Now {
                self.keys.interrupt(client);
            }
            self.events.push_back(if need == KeyboardNeed::Now {
                RoomEvent::Play
            } else {
                RoomEvent::Countdown
            });
        }
        self.sheet.update(client, now);
        if self.last_replay.poll_warning(client) {
            if steps::call(client).is_some() {
                self.sheet.close();
                self.events.push_back(RoomEvent::Called);
            } else {
                self.events.push_back(RoomEvent::Warned);
            }
        }
        match self.last_replay.poll(client) {
            Some((Ok(file), wishes)) => self.events.push_back(RoomEvent::Replay {
                file,
                to_save: wishes.to_save,
                to_watch: wishes.to_watch,
            }),
            Some((Err(why), _)) => client.alert(&format!("There is no replay: {why}.")),
            None => {}
        }
    }

    pub(crate) fn poll_event(&mut self) -> Option<RoomEvent> {
        self.events.pop_front()
    }

    /// The time at which the link or a held key next needs [`Self::update`].
    pub(crate) fn deadline(&self, now: Duration) -> Option<Duration> {
        self.client.deadline().into_iter().chain(self.keys.deadline(now)).min()
    }

    /// Whether the boards move by themselves, so that every frame is worth a look.
    pub(crate) fn is_moving(&self, now: Duration) -> bool {
        self.client.next_tick().or(self.keys.deadline(now)).is_some()
    }

    /// Returns whether the key was taken, so that the browser must do nothing with it.
    pub(crate) fn key(&mut self, event: &KeyEvent, now: Duration) -> bool {
        let Some(stroke) = self.reader.read(event, self.settings.bindings()) else { return false };
        let (control, is_press) = (self.settings.bindings().control(stroke), stroke.phase == KeyPhase::Press);
        let is_practising = self.keys.is_practising();
        if is_press && stroke.key == Key::Esc {
            self.escape();
            return true;
        } else if self.sheet.get().is_some() {
            return self.sheet.close_by_its_key(stroke, control);
        } else if stroke.key == Key::Tab && self.client.game().is_none() {
            // Tab is the way to the page's buttons, but not for someone who has just been aiming with it.
            return false;
        } else if stroke.phase != KeyPhase::Release
            && !is_practising
            && self.stage.camera.press(stroke.key, &self.client)
        {
            return true;
        }
        if let Some(request) = self.keys.handle(stroke, &mut self.client, self.settings.keyboard(), now) {
            self.grant(request);
        }
        // Those who only watch a lobby scroll it with the arrows.
        control.is_some_and(|control| !control.moves_the_piece() || self.client.me().is_some())
    }

    pub(crate) fn push(&mut self, button: Button, now: Duration) {
        let request = self.keys.push(button, &mut self.client, self.settings.keyboard().handling, now);
        request.into_iter().for_each(|request| self.grant(request));
    }

    pub(crate) fn release_keys(&mut self) {
        self.keys.release_all();
    }

    /// Notes that the board has taken the keyboard from a field.
    pub(crate) fn interrupt_typing(&mut self) {
        self.keys.interrupt(&self.client);
    }

    /// Presses the button with this label, if there is one.
    pub(crate) fn click(&mut self, label: &str) {
        let (client, is_practising) = (&self.client, self.keys.is_practising());
        let buttons = match self.sheet.get() {
            Some(sheet) => sheet.buttons(client, &self.mutes, is_practising),
            None => [
                sheet::header_buttons(),
                tournament::bar_buttons(client),
                sheet::play_buttons(client, is_practising),
                sheet::lobby_buttons(client),
                sheet::result_buttons(client),
            ]
            .concat(),
        };
        let Some((action, _)) = buttons.into_iter().find(|button| button.1 == label) else { return };
        // A match's sheet stays under the viewer, so that its next replay is at hand.
        if !matches!(action, Action::Back | Action::Wish(Wish::MatchReplay(..))) {
            self.sheet.close();
        }
        match action {
            Action::Back => self.sheet.go_back(),
            Action::Open(sheet) => self.show(sheet),
            Action::Wish(wish) => self.wish(wish),
            Action::Control(control) => self.obey(control),
            Action::WatchReplay => self.watch_replay(),
            Action::Practise(wants) => self.keys.practise(wants, &self.client),
        }
    }

    /// Does what the key of this control does.
    pub(crate) fn obey(&mut self, control: Control) {
        self.keys.obey(control, &mut self.client).into_iter().for_each(|request| self.grant(request));
    }

    pub(crate) fn open_match(&mut self, id: MatchId) {
        self.show(Sheet::Tournament(TournamentSheet::Match(id)));
    }

    pub(crate) fn watch_match(&mut self, id: MatchId) {
        self.wish(Wish::Watch(Watch::Match(id)));
    }

    pub(crate) fn move_seed(&mut self, player: PlayerId, by: i8) {
        if let Some(wish) = choices::move_seed(player, by, &self.client) {
            self.wish(wish);
        }
    }

    pub(crate) fn open_person(&mut self, player: PlayerId) {
        let person = lobby::people(self.client.roster()).into_iter().find(|&(each, _)| each == player);
        if let Some((_, name)) = person {
            self.show(Sheet::Person(player, name.clone()));
        }
    }

    pub(crate) fn change_team(&mut self, player: PlayerId) {
        if let Some((wish, _)) = self.client.seat(player).and_then(choices::next_team) {
            self.wish(wish);
        }
    }

    pub(crate) fn click_board(&mut self, slot: Option<usize>, is_large: bool) {
        self.stage.click(slot, is_large, &mut self.client);
    }

    pub(crate) fn pick(&mut self, player: PlayerId) {
        self.stage.pick(player, &self.client);
    }

    /// Asks for a seat on the present connection, and returns false if that has another name or is down.
    pub(crate) fn sit_as(&mut self, name: &str) -> bool {
        let (client, Ok(name)) = (&self.client, typed_name(name)) else { return false };
        // The room may have numbered the name, and it may be free by now.
        let is_known_so = client.id().is_some_and(|id| lobby::people(client.roster()).contains(&(id, &name)));
        let can_sit = client.health() == Health::Good && is_known_so && name == client.request().name;
        if can_sit {
            self.client.want_seat(true);
        }
        can_sit
    }

    /// Returns false while the link is down, so that the draft stays a draft.
    pub(crate) fn say(&mut self, text: &str) -> bool {
        let is_up = self.client.health() == Health::Good;
        if is_up {
            self.client.say(text);
        }
        is_up
    }

    pub(crate) fn board_changes(&mut self) -> Option<BoardChanges> {
        self.stage.changes(&self.client, &self.keys)
    }

    /// What has changed on the boards of each match that the wall shows beside others.
    pub(crate) fn glimpse_changes(&mut self) -> Vec<Option<BoardChanges>> {
        self.wall.board_changes(&self.client, self.stage.has_motion)
    }

    pub(crate) fn view(&self) -> RoomView {
        RoomView::of(self)
    }

    /// Grants a wish, or first asks whether it is meant. A ruling leads to the bracket, which shows its effect.
    fn wish(&mut self, wish: Wish) {
        let bracket = TournamentSheet::after(&wish).map(Sheet::Tournament);
        let question = wish.grant(&mut self.client, &mut self.mutes, &mut self.last_replay);
        if let Some(sheet) = question.map(Sheet::Question).or(bracket) {
            self.show(sheet);
        }
    }

    fn grant(&mut self, request: KeyRequest) {
        match request {
            KeyRequest::Help => self.show(Sheet::Help),
            KeyRequest::Chat => self.events.push_back(RoomEvent::FocusChat),
            KeyRequest::Seat => self.events.push_back(RoomEvent::FocusName),
            KeyRequest::SaveReplay => self.last_replay.ask_to_save(&mut self.client),
            KeyRequest::WatchReplay => self.watch_replay(),
            KeyRequest::Restart if !self.client.is_in_play() => self.keys.practise(true, &self.client),
            KeyRequest::Bracket => self.show(Sheet::Tournament(TournamentSheet::Bracket(None))),
            KeyRequest::Restart | KeyRequest::Unbound => {}
        }
    }

    pub(crate) fn watch_replay(&mut self) {
        self.last_replay.ask_to_watch(&mut self.client);
    }

    /// Leaves the sheet or the practice board, or else opens the menu.
    fn escape(&mut self) {
        if self.sheet.get().is_some() {
            self.sheet.go_back();
        } else if self.keys.is_practising() {
            self.keys.practise(false, &self.client);
        } else {
            self.show(Sheet::Menu);
        }
    }

    fn show(&mut self, sheet: Sheet) {
        self.keys.release_all();
        self.sheet.open(sheet);
    }
}
