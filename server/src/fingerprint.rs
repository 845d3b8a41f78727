//! Stands in for a secret. Comparing or looking up fingerprints takes a time that says nothing of the
//! secret, and a stored one does not give it away.

use linefeud_protocol::{Password, RoomName, ServerId, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fingerprint(Token);

impl Fingerprint {
    /// The circle of all the rooms that have no password.
    pub(crate) const OPEN: Self = Self(Token([0; 16]));

    fn of(parts: &[&[u8]]) -> Self {
        let digest = Sha256::digest(parts.join(&0));
        Self(Token(std::array::from_fn(|index| digest[index])))
    }

    pub(crate) fn of_identity(token: Token) -> Self {
        Self::of(&[&token.0])
    }

    /// A circle has standings of its own. A protected room is one, whenever it has this name and password.
    pub(crate) fn of_circle(server: ServerId, room: &RoomName, password: Option<&Password>) -> Self {
        password.map_or(Self::OPEN, |password| {
            Self::of(&[&server.0.0, room.as_str().as_bytes(), password.as_str().as_bytes()])
        })
    }

    pub(crate) fn within(self, circle: Self) -> Self {
        Self::of(&[&self.bytes(), &circle.bytes()])
    }

    pub(crate) fn bytes(self) -> [u8; 16] {
        self.0.0
    }
}

/// In constant time, whatever their lengths.
pub(crate) fn is_same_password(one: &Password, other: &Password) -> bool {
    let [one, other] = [one, other].map(|password| Sha256::digest(password.as_str()));
    one[..].ct_eq(&other[..]).into()
}
