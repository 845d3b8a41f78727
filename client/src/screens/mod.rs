//! A screen is a state, a function for its events and a function for drawing.

mod camera;
mod doctor;
mod help;
mod main_menu;
mod notice;
mod picker;
mod prompt;
mod replay;
mod room;
mod room_list;
mod scoresheet;
mod settings;
mod solo_menu;
mod solo_result;
mod widgets;

pub(crate) use doctor::Doctor;
pub(crate) use help::Help;
pub use main_menu::Choice;
pub(crate) use main_menu::{Item, MainMenu};
pub(crate) use notice::Notice;
pub(crate) use picker::Picker;
pub(crate) use prompt::PasswordPrompt;
pub(crate) use replay::{ReplayList, ReplayScreen};
pub use room::Hosting;
pub(crate) use room::{Departure, Occasion, RoomScreen, Serving};
pub(crate) use room_list::RoomList;
pub(crate) use settings::SettingsScreen;
pub(crate) use solo_menu::SoloMenu;
pub(crate) use solo_result::SoloResult;

use crate::draw::Canvas;
use crate::home::{Home, Settings};
use crate::terminal::Input;

/// What all screens share.
pub(crate) struct Context {
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    /// Whether the terminal has shown that it reports releases.
    pub(crate) has_releases: bool,
}

pub(crate) trait Screen {
    /// What the screen ends with.
    type Answer;

    fn handle(&mut self, input: &Input, context: &mut Context) -> Option<Self::Answer>;

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context);

    fn is_typing(&self) -> bool {
        false
    }
}
