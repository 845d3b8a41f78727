//! A screen is a state, a function for its events and a function for drawing. It touches no file, socket or
//! terminal: it asks for such work by its answers, and the loops in `ui` do it.

mod doctor;
mod figures;
mod fumen_page;
mod help;
mod main_menu;
mod name_prompt;
mod notice;
mod password_prompt;
mod practice;
mod replay;
mod room;
mod room_list;
mod scoresheet;
mod screen;
mod server_picker;
mod settings;
mod solo_menu;
mod solo_result;
mod verdict;
mod widgets;

pub(crate) use self::name_prompt::NamePrompt;
pub(crate) use doctor::Doctor;
pub(crate) use help::Help;
pub use main_menu::Choice;
pub(crate) use main_menu::{MainMenu, MainMenuItem};
pub(crate) use notice::Notice;
pub(crate) use password_prompt::PasswordPrompt;
pub(crate) use practice::{PracticeAnswer, PracticeScreen};
pub(crate) use replay::{ReplayAnswer, ReplayList, ReplayScreen};
pub use room::{HostPanel, Hosting, Invite};
pub(crate) use room::{JoinedAs, RoomAnswer, RoomExit, RoomScreen, ServingScreen};
pub(crate) use room_list::RoomList;
pub(crate) use screen::{Context, Picked, Screen};
pub(crate) use server_picker::ServerPicker;
pub(crate) use settings::{SettingsAnswer, SettingsScreen};
pub(crate) use solo_menu::{SoloItem, SoloMenu};
pub(crate) use solo_result::{SoloResult, SoloRun};
