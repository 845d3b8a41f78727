//! What can have the keyboard in place of the game.

use std::time::Duration;

use super::bracket::ScorePanel;
use super::hosting::Code;
use super::menu::Menu;
use super::options::OptionsPanel;
use super::players::PlayersPanel;
use super::podium::Podium;
use super::replay::OpenReplay;
use super::standings::Table;
use crate::input::KeyUse;
use crate::screens::screen::{Context, Screen};
use crate::screens::settings::SettingsScreen;

pub(super) enum Overlay {
    Menu(Menu),
    Help,
    Chat,
    Settings(SettingsScreen),
    Options(OptionsPanel),
    Players(PlayersPanel),
    Standings(Table),
    Bracket,
    Score(ScorePanel),
    Podium(Podium),
    LastRound,
    LastSet,
    Replay(OpenReplay),
    Invite(Code),
}

impl Overlay {
    /// Lets time pass, for those that move by themselves.
    pub(super) fn update(&mut self, context: &Context, now: Duration) {
        match self {
            Self::Replay(replay) => replay.update(context, now),
            Self::Settings(settings) => settings.update(context, now),
            Self::Podium(podium) => podium.update(now),
            _ => {}
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        match self {
            Self::Replay(replay) => replay.deadline(),
            Self::Settings(settings) => settings.deadline(),
            Self::Podium(podium) => podium.deadline(),
            _ => None,
        }
    }

    pub(super) fn key_use(&self) -> KeyUse {
        match self {
            Self::Settings(settings) => settings.key_use(),
            Self::Chat => KeyUse::Typing,
            Self::Replay(_) => KeyUse::Board,
            _ => KeyUse::Menu,
        }
    }
}
