//! The player's side. [`Client`] holds the netcode and touches no socket, clock or terminal;
//! [`Session`] gives it a socket, and [`Ui`] or a [`Bot`] plays it. [`Client`] and [`Bot`] come from
//! `linefeud-client-logic`.

// A module imports only from the groups above its own. The workspace's `tests/layers.rs` checks that.
mod address;
mod draw;
mod input;
mod solo;

mod home;

mod net;

mod screens;
mod terminal;

mod ui;

#[doc(hidden)]
pub mod private;

pub use address::{Address, BadAddress};
pub use home::{Home, Identities, SeatFile, Settings, SettingsError, read_text};
pub use linefeud_client_logic::{Bot, Client, Failure, Health, NoReplay};
pub use net::{Answer, ConnectError, Found, Keyring, Lan, Route, Session, Survey, TlsError, operate};
pub use screens::{Choice, Hosting};
pub use solo::Mode;
pub use terminal::Quit;
pub use ui::{Search, Ui};
