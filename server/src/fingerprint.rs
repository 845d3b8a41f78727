//! A fingerprint stands in for a secret. Comparing or looking up fingerprints takes a time that says nothing
//! of the secret, and a stored one does not give it away.

use linefeud_protocol::private::normal_password;
use linefeud_protocol::{Password, RoomName, ServerId, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fingerprint(Token);

impl Fingerprint {
    /// The scope of the standings that all the rooms without a password share.
    pub(crate) const OPEN_ROOMS: Self = Self(Token([0; 16]));

    fn of(parts: &[&[u8]]) -> Self {
        let digest = Sha256::digest(parts.join(&0));
        Self(Token(std::array::from_fn(|index| digest[index])))
    }

    pub(crate) fn of_identity(token: Token) -> Self {
        Self::of(&[&token.0])
    }

    /// Names the standings that a room's rounds count in. A protected room has its own, whenever it has this
    /// name and password. The database calls a scope a `circle`.
    ///
    /// The password counts as its maker typed it, not in its normal form: stored records are found by that.
    pub(crate) fn of_scope(server: ServerId, room: &RoomName, password: Option<&Password>) -> Self {
        password.map_or(Self::OPEN_ROOMS, |password| {
            Self::of(&[&server.0.0, room.as_str().as_bytes(), password.as_str().as_bytes()])
        })
    }

    pub(crate) fn within(self, scope: Self) -> Self {
        Self::of(&[&self.bytes(), &scope.bytes()])
    }

    pub(crate) fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(Token(bytes))
    }

    pub(crate) fn bytes(self) -> [u8; 16] {
        self.0.0
    }
}

/// Compares the normal forms, so that it does not matter how a keyboard encodes an accent. Comparing their
/// hashes takes a constant time, whatever the lengths.
pub(crate) fn is_same_password(one: &Password, other: &Password) -> bool {
    let [one, other] = [one, other].map(|password| Sha256::digest(normal_password(password)));
    one[..].ct_eq(&other[..]).into()
}
