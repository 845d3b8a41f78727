//! The player's side. [`Client`] holds the netcode and touches no socket, clock or terminal;
//! [`Session`] gives it a socket, and [`Ui`] or a [`Bot`] plays it. [`Client`] and [`Bot`] come from
//! `linefeud-client-logic`.

mod draw;
mod home;
mod input;
mod mode;
mod net;
#[doc(hidden)]
pub mod private;
mod screens;
mod terminal;
mod ui;

pub use home::{Home, Identities, SeatFile, Settings, SettingsError, read_text};
pub use linefeud_client_logic::{Bot, Client, Failure, Health, NoReplay};
pub use mode::Mode;
pub use net::{
    Address, Answer, BadAddress, ConnectError, Found, Keyring, Lan, Route, Session, Survey, TlsError, operate,
};
pub use screens::{Choice, Hosting};
pub use terminal::Quit;
pub use ui::{Search, Ui};
