//! The player's side. [`Client`] holds the netcode and touches no socket, clock or terminal;
//! [`Session`] gives it a socket, and [`Ui`] or a [`Bot`] plays it.

mod bot;
mod client;
mod draw;
mod home;
mod keys;
mod mode;
mod net;
mod screens;
mod terminal;
mod ui;

pub use bot::Bot;
pub use client::{Client, Failure, Health, NoReplay};
pub use home::{Home, Identities, SeatFile, Settings, SettingsError, read_text};
pub use mode::Mode;
pub use net::{
    Address, Answer, BadAddress, ConnectError, Found, Keyring, Lan, Route, Session, Survey, TlsError, operate,
};
pub use screens::{Choice, Hosting};
pub use terminal::Quit;
pub use ui::{Search, Ui};
