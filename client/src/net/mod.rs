//! The tokio shell around a [`Client`](crate::Client).

mod address;
mod dial;
mod session;

pub use address::{Address, BadAddress};
pub use dial::{ConnectError, Route};
pub use session::Session;
