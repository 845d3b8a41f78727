//! The tokio shell around a [`Client`](crate::Client).

mod dial;
mod inquiry;
mod invite;
mod keyring;
mod lan;
mod lookup;
mod session;
mod survey;
mod tls;

pub use dial::{ConnectError, Route};
pub use inquiry::{Answer, operate};
pub use invite::check_invite;
pub use keyring::Keyring;
pub use lan::Lan;
pub use session::{Session, open_checked};
pub use survey::{Found, Survey};
pub use tls::TlsError;
