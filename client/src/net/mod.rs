//! The tokio shell around a [`Client`](crate::Client).

mod dial;
mod inquiry;
mod lan;
mod session;
mod survey;
mod tls;

pub use dial::{ConnectError, Route};
pub use inquiry::{Answer, operate};
pub use lan::Lan;
pub use session::{Keyring, Session};
pub use survey::{Found, Survey};
pub use tls::TlsError;
