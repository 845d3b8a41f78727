//! Why a page is no longer in its room, and what it can do about that.

use linefeud_client_logic::Failure;
use linefeud_client_logic::private::words;
use linefeud_protocol::Lock;
use linefeud_protocol::private::{
    BANNED_ADDRESS, BANNED_FROM_ROOM, BANNED_IDENTITY, NO_SPECTATORS, ROOM_HAS_ENDED, ROOM_IS_OPEN,
};
use serde::Serialize;
use tsify::Tsify;

use super::audience::Audience;

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub(super) struct Farewell {
    pub(super) reason: String,
    pub(super) remedy: Remedy,
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub(super) enum Remedy {
    ServerPassword,
    RoomPassword,
    NoPassword,
    /// Only players are let in.
    Name,
    JoinAgain,
    /// The page is older than its server.
    Reload,
    AnotherRoom,
    Nothing,
}

impl Farewell {
    pub(super) fn of(failure: &Failure, audience: Audience) -> Self {
        let said = failure.to_string();
        let (reason, remedy) = match (failure, said.as_str()) {
            (Failure::Locked(Lock::Server, _), _) => ("a password is needed", Remedy::ServerPassword),
            (Failure::Locked(Lock::Room, _), _) => ("a password is needed", Remedy::RoomPassword),
            (_, NO_SPECTATORS) if !audience.can_play() => {
                ("this room allows no spectators", Remedy::JoinAgain)
            }
            (_, NO_SPECTATORS) => ("this room allows no spectators: type a name to play", Remedy::Name),
            (_, ROOM_IS_OPEN) => ("this room is open to all", Remedy::NoPassword),
            (_, BANNED_FROM_ROOM) => ("the leader has banned you from this room", Remedy::AnotherRoom),
            (_, ROOM_HAS_ENDED) => (ROOM_HAS_ENDED, Remedy::AnotherRoom),
            (_, said @ (BANNED_ADDRESS | BANNED_IDENTITY)) => (said, Remedy::Nothing),
            (Failure::Dismissed(_), said) => (said, Remedy::JoinAgain),
            _ => ("this page and its server do not understand each other", Remedy::Reload),
        };
        Self { reason: words::capitalised(reason) + ".", remedy }
    }
}
