//! The screen of someone in a room, through lobby, round and result.

mod bell;
mod boards;
mod bracket;
mod chat;
mod hosting;
mod joined_as;
mod lobby;
mod menu;
mod options;
mod overlay;
mod players;
mod podium;
mod replay;
mod result;
mod seat_list;
mod serving;
mod standings;
mod status;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use linefeud_client_logic::private::tournament::ScoreForm;
use linefeud_client_logic::private::{
    ClientExt, Confirmation, GameKeys, Key, KeyRequest, LastReplay, Presses, RoomOptions, TournamentExt,
    Wish, choices, is_watch_key,
};
use linefeud_client_logic::{Client, NoReplay};
use linefeud_core::Tick;
use linefeud_protocol::private::Progress;
use linefeud_protocol::replay::Replay;
use linefeud_protocol::{Flow, RoomName, Stage};

use self::bell::BellTrigger;
use self::boards::Boards;
use self::bracket::{BracketPanel, ScorePanel};
use self::chat::Chat;
use self::hosting::{Code, INVITE_KEY, OTHER_CODE_KEY};
pub use self::hosting::{HostPanel, Hosting, Invite};
pub(crate) use self::joined_as::JoinedAs;
use self::menu::{Menu, MenuItem};
use self::options::OptionsPanel;
use self::overlay::Overlay;
use self::players::PlayersPanel;
use self::podium::Podium;
use self::replay::{OpenReplay, ReplayNotice};
pub(crate) use self::serving::ServingScreen;
use self::standings::Table;
use super::help::Help;
use super::replay::ReplayAnswer;
use super::screen::{Context, Screen};
use super::settings::{SettingsAnswer, SettingsScreen};
use super::widgets::pressed;
use crate::draw::CONFETTI_STEP_TICKS;
use crate::home::{Settings, SettingsError};
use crate::input::{Input, KeyUse};
use crate::solo::SoloGame;

pub(crate) enum RoomAnswer {
    /// These settings are to be put in force and saved, and the screen goes on.
    ChangeSettings(Box<Settings>),
    /// This text is to go on the clipboard, and the screen goes on.
    Copy(String),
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

pub(crate) struct RoomScreen {
    room: RoomName,
    joined_as: JoinedAs,
    keys: GameKeys,
    chat: Chat,
    overlay: Option<Overlay>,
    /// The cursor stays where it is while a match's menu is open.
    bracket: BracketPanel,
    bell: BellTrigger,
    boards: Boards,
    /// Whether a tournament had the room at the last update. Its end opens the podium.
    was_in_tournament: bool,
    last_replay: LastReplay,
    replay_notice: Option<ReplayNotice>,
}

impl RoomScreen {
    pub(crate) fn new(room: RoomName, joined_as: JoinedAs) -> Self {
        let (keys, (chat, bracket, bell, last_replay)) = (GameKeys::new(rand::random()), Default::default());
        let boards = Boards::new(joined_as.solo().and_then(SoloGame::scored_rules));
        Self {
            room,
            joined_as,
            keys,
            chat,
            overlay: None,
            bracket,
            bell,
            boards,
            was_in_tournament: false,
            last_replay,
            replay_notice: None,
        }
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
            (Some(Overlay::Settings(settings)), _) => match settings.handle_at(input, context, now)? {
                SettingsAnswer::Change(changed) => return Some(RoomAnswer::ChangeSettings(changed)),
                SettingsAnswer::Close => Some(MenuItem::Back),
            },
            (Some(Overlay::Options(options)), _) => options.handle(input, RoomOptions::of(client)),
            (Some(Overlay::Players(players)), _) => players.handle(input, client),
            (Some(Overlay::Standings(table)), _) => table.handle(input),
            (Some(Overlay::Bracket), _) => self.bracket.handle(input, client),
            (Some(Overlay::Score(score)), _) => score.handle(input),
            (Some(Overlay::Invite(code)), _) if pressed(input) == Some(OTHER_CODE_KEY) => {
                *code = code.other();
                None
            }
            (Some(Overlay::Replay(replay)), _) => match replay.handle(input, context, now)? {
                ReplayAnswer::Copy(text) => return Some(RoomAnswer::Copy(text)),
                ReplayAnswer::Leave => Some(MenuItem::Back),
            },
            (Some(Overlay::LastRound), Input::Key(stroke)) if is_watch_key(*stroke) => {
                Some(MenuItem::WatchReplay)
            }
            (Some(Overlay::LastRound | Overlay::LastSet | Overlay::Invite(_) | Overlay::Podium(_)), _) => {
                matches!(pressed(input), Some(Key::Esc | Key::Enter | INVITE_KEY)).then_some(MenuItem::Back)
            }
            (None, Input::Key(_)) if pressed(input) == Some(Key::Esc) && self.keys.is_practising() => {
                Some(MenuItem::Practise(false))
            }
            (None, Input::Key(_)) if pressed(input) == Some(Key::Esc) => {
                self.show(Some(Overlay::Menu(Menu::main(client, &self.joined_as))), client);
                None
            }
            (None, Input::Key(stroke)) => {
                if !self.keys.is_practising()
                    && pressed(input).is_some_and(|key| self.boards.press(key, client))
                {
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

    /// Takes the replay that the player asked for, once it has come. Opens it if they want to watch it, and
    /// returns it if they want it saved.
    pub(crate) fn poll_replay(
        &mut self,
        client: &mut Client,
        now: Duration,
    ) -> Option<Result<Replay, NoReplay>> {
        let (file, wishes) = self.last_replay.poll(client)?;
        let fetched = file.and_then(|file| Ok(Replay::decode(&file)?));
        // Someone who has opened a panel meanwhile has turned to something else.
        if wishes.to_watch && matches!(self.overlay, None | Some(Overlay::Bracket)) {
            match OpenReplay::open(fetched.as_ref(), now) {
                Ok(replay) => self.show(Some(Overlay::Replay(replay)), client),
                Err(notice) => (self.replay_notice, self.overlay) = (Some(notice), None),
            }
        }
        wishes.to_save.then_some(fetched)
    }

    /// Says where the replay that the player asked for was saved, or why it was not.
    pub(crate) fn report_saved_replay(
        &mut self,
        saved: Result<PathBuf, String>,
        client: &mut Client,
        now: Duration,
    ) {
        self.replay_notice = Some(ReplayNotice::of_saving(saved, client, now));
    }

    /// The item of the menu that does what a key asks for.
    fn item_for(&self, request: KeyRequest, key: Option<Key>, client: &Client) -> Option<MenuItem> {
        let is_solo = self.joined_as.is_solo();
        match request {
            KeyRequest::Help => Some(MenuItem::Help),
            KeyRequest::Seat => Some(MenuItem::Wish(Wish::Seat(true))),
            KeyRequest::Restart if is_solo && choices::practice(client, false).is_none() => {
                Some(MenuItem::Restart)
            }
            KeyRequest::Restart => Some(MenuItem::Practise(true)).filter(|_| !client.is_in_play()),
            KeyRequest::Chat => (!is_solo).then_some(MenuItem::Chat),
            KeyRequest::SaveReplay => (!is_solo).then_some(MenuItem::SaveReplay),
            KeyRequest::WatchReplay => (!is_solo).then_some(MenuItem::WatchReplay),
            KeyRequest::Bracket => Some(MenuItem::FreshBracket),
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
            MenuItem::FreshBracket => {
                self.bracket = BracketPanel::default();
                Some(Overlay::Bracket)
            }
            MenuItem::Bracket => Some(Overlay::Bracket),
            MenuItem::Match(id) => Some(Menu::of_match(id, client).map_or(Overlay::Bracket, Overlay::Menu)),
            MenuItem::SetScore(id) => ScoreForm::of(id, client).map(ScorePanel::new).map(Overlay::Score),
            MenuItem::LastRound => Some(Overlay::LastRound),
            MenuItem::LastSet => Some(Overlay::LastSet),
            MenuItem::Invite => Some(Overlay::Invite(Code::default())),
            MenuItem::SaveReplay => {
                self.last_replay.ask_to_save(client);
                None
            }
            MenuItem::WatchReplay => {
                self.last_replay.ask_to_watch(client);
                None
            }
            MenuItem::Practise(wants) => {
                self.keys.practise(wants, client);
                None
            }
            MenuItem::Bots => Some(Overlay::Menu(Menu::bots())),
            MenuItem::Person(player, name) => {
                Some(Overlay::Menu(Menu::person(player, &name, client, &self.chat.mutes)))
            }
            MenuItem::Wish(wish) => {
                // A referee sees what came of a ruling, unless their own board needs them.
                let shows_bracket =
                    matches!(wish, Wish::Rule(_) | Wish::MatchReplay(..)) && !client.is_in_play();
                let question = wish.grant(client, &mut self.chat.mutes, &mut self.last_replay);
                question
                    .map(Menu::confirming)
                    .map(Overlay::Menu)
                    .or(shows_bracket.then_some(Overlay::Bracket))
            }
            MenuItem::AskAboutOptions(wanted) => Some(Overlay::Menu(Menu::about_unapplied(wanted))),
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

    /// Lets time pass. Returns whether to ring the bell.
    pub(crate) fn update(&mut self, client: &mut Client, context: &Context, now: Duration) -> bool {
        self.replay_notice.take_if(|notice| notice.shown_until <= now);
        if self.last_replay.poll_warning(client) {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Replay(_) | Overlay::Bracket));
        }
        // A solo game pauses for a panel, and so need not take the keyboard from one.
        let has_claim = self.keys.update(client, &context.settings.handling, now).is_some();
        if has_claim && !self.joined_as.is_solo() && self.overlay.take().is_some() {
            self.keys.interrupt(client);
        }
        self.follow_tournament(client, now);
        self.overlay.iter_mut().for_each(|overlay| overlay.update(context, now));
        self.boards.update(client, &self.keys, context.settings.motion);
        self.bell.update(client, context.settings.bell)
    }

    /// Opens the podium at a tournament's end, and closes what has lost its subject.
    fn follow_tournament(&mut self, client: &mut Client, now: Duration) {
        let is_finished = client.tournament().is_some_and(|last| last.progress == Progress::Finished)
            && !client.is_in_tournament();
        let has_just_finished =
            std::mem::replace(&mut self.was_in_tournament, client.is_in_tournament()) && is_finished;
        match &self.overlay {
            None if has_just_finished => self.show(Some(Overlay::Podium(Podium::new(now))), client),
            Some(Overlay::Podium(_)) if !is_finished => self.overlay = None,
            Some(Overlay::Bracket) if client.tournament().is_none() => self.overlay = None,
            _ => {}
        }
        if let Some(confirmation) = Confirmation::poll(client) {
            self.show(Some(Overlay::Menu(Menu::confirming(confirmation))), client);
        }
    }

    /// The time at which the screen next changes by itself.
    pub(crate) fn deadline(&self, client: &Client, now: Duration) -> Option<Duration> {
        let next_step = match client.stage() {
            Stage::Round { flow: Flow::Countdown { left_ms }, .. } if left_ms > 0 => {
                Some(now + Duration::from_millis((1 + (left_ms - 1) % 1000).into()))
            }
            // A result's effects and confetti move on after the boards have stopped.
            Stage::Result { .. } => Some(now + Tick(CONFETTI_STEP_TICKS).time()),
            _ => None,
        };
        let overlay = self.overlay.as_ref().and_then(Overlay::deadline);
        let notice = self.replay_notice.as_ref().map(|notice| notice.shown_until);
        [client.next_tick(), self.keys.deadline(now), next_step, overlay, notice].into_iter().flatten().min()
    }

    pub(crate) fn presses(&mut self) -> &mut Presses {
        self.keys.presses()
    }

    pub(crate) fn key_use(&self) -> KeyUse {
        self.overlay.as_ref().map_or(KeyUse::Board, Overlay::key_use)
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
