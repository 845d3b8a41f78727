//! Why someone was not let in.

use linefeud_protocol::private::{BANNED_ADDRESS, BANNED_IDENTITY};
use linefeud_protocol::{Goodbye, Lock};

#[derive(Debug)]
pub(crate) enum Refusal {
    NoPassword(Lock),
    WrongPassword(Lock),
    WrongSecret,
    BannedAddress,
    BannedIdentity,
    Guesses,
    Requests,
    Connections,
    ConnectionsPerAddress,
    Rooms,
    RoomsPerAddress,
    IdentitiesPerAddress,
    /// The client did not speak the protocol.
    Protocol(Goodbye),
    /// The room's own decision, or that of a server which has stopped.
    Room(Goodbye),
}

impl Refusal {
    /// The name under which the log and the metrics count this refusal.
    pub(crate) fn cause(&self) -> &'static str {
        match self {
            Self::NoPassword(_) => "no_password",
            Self::WrongPassword(_) => "wrong_password",
            Self::WrongSecret => "wrong_operator_secret",
            Self::BannedAddress => "banned_address",
            Self::BannedIdentity => "banned_identity",
            Self::Guesses => "password_guesses_per_minute",
            Self::Requests => "requests_per_second",
            Self::Connections => "connections",
            Self::ConnectionsPerAddress => "connections_per_address",
            Self::Rooms => "rooms",
            Self::RoomsPerAddress => "rooms_per_address",
            Self::IdentitiesPerAddress => "identities_per_address",
            Self::Protocol(_) => "protocol",
            Self::Room(_) => "room",
        }
    }

    pub(crate) fn goodbye(&self) -> Goodbye {
        let locked = |lock, reason| Goodbye { locked: Some(lock), ..Goodbye::for_good(reason) };
        match *self {
            Self::NoPassword(Lock::Server) => {
                locked(Lock::Server, "this server needs a password; give it with --password")
            }
            Self::NoPassword(Lock::Room) => {
                locked(Lock::Room, "this room needs a password; give it with --room-password")
            }
            Self::WrongPassword(Lock::Server) => {
                locked(Lock::Server, "that is the wrong password for this server; ask the host for it")
            }
            Self::WrongPassword(Lock::Room) => {
                locked(Lock::Room, "that is the wrong password for this room; ask the host for it")
            }
            Self::WrongSecret => Goodbye::for_good(
                "that is not this server's operator secret; check operator_secret in its server.toml",
            ),
            Self::BannedAddress => Goodbye::for_good(BANNED_ADDRESS),
            Self::BannedIdentity => Goodbye::for_good(BANNED_IDENTITY),
            Self::Guesses => {
                Goodbye::for_now("too many passwords were tried from your address; wait a minute")
            }
            Self::Requests => {
                Goodbye::for_now("too many requests come from your address; wait a few seconds")
            }
            Self::Connections => Goodbye::for_now("the server is full; try again later"),
            Self::ConnectionsPerAddress => Goodbye::for_now(
                "too many connections come from your address; close some, or ask the operator for more",
            ),
            Self::Rooms => Goodbye::for_now("the server has no space for another room; join one that exists"),
            Self::RoomsPerAddress => {
                Goodbye::for_now("too many rooms were made from your address; join one that exists")
            }
            Self::IdentitiesPerAddress => {
                Goodbye::for_good("too many new players come from your address; try again in an hour")
            }
            Self::Protocol(ref goodbye) | Self::Room(ref goodbye) => goodbye.clone(),
        }
    }
}
