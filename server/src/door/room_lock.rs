//! A protected room's password. Only its hash is ever stored, so after a restart the lock is sealed: the
//! server does not know the password until someone has shown it.

use std::sync::OnceLock;

use argon2::{Algorithm, Argon2, Params, Version};
use linefeud_protocol::Password;
use linefeud_protocol::private::normal_password;
use subtle::ConstantTimeEq;

use crate::fingerprint::{Fingerprint, is_same_password};

/// Of the settings that OWASP gives for Argon2id, these need the least memory. Stored hashes depend on them.
const MEMORY_KIB: u32 = 7168;
const PASSES: u32 = 5;

pub(crate) type Salt = [u8; 16];

/// What is stored of a lock, besides its salt.
#[derive(Clone, Copy)]
pub(crate) struct Seal {
    pub(crate) hash: [u8; 32],
    /// The scope of the room's standings is a fast hash of the password as its maker typed it. So that it
    /// gives no shortcut, it is masked with bytes that only the slow hash yields.
    pub(crate) masked_scope: [u8; 16],
}

/// A lock always has its secrets, its seal or both.
pub(crate) struct RoomLock {
    salt: Salt,
    secrets: OnceLock<(Password, Fingerprint)>,
    seal: OnceLock<Seal>,
}

impl RoomLock {
    pub(crate) fn new(password: Password, scope: Fingerprint, salt: Salt) -> Self {
        Self { salt, secrets: (password, scope).into(), seal: OnceLock::new() }
    }

    pub(crate) fn sealed(salt: Salt, seal: Seal) -> Self {
        Self { salt, secrets: OnceLock::new(), seal: seal.into() }
    }

    pub(crate) fn salt(&self) -> Salt {
        self.salt
    }

    pub(crate) fn is_sealed(&self) -> bool {
        self.secrets.get().is_none()
    }

    /// The scope of the room's standings; `None` while the lock is sealed.
    pub(crate) fn scope(&self) -> Option<Fingerprint> {
        self.secrets.get().map(|&(_, scope)| scope)
    }

    /// A sealed lock opens for nobody.
    pub(crate) fn opens_with(&self, given: &Password) -> bool {
        self.secrets.get().is_some_and(|(password, _)| is_same_password(password, given))
    }

    /// Whether both locks are known to have the same password. A sealed one is compared by its hash.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.secrets.get().is_some_and(|(password, _)| other.opens_with(password))
            || self.seal.get().zip(other.seal.get()).is_some_and(|(ours, theirs)| ours.hash == theirs.hash)
    }

    pub(super) fn has_seal(&self) -> bool {
        self.seal.get().is_some()
    }

    /// The first call blocks for as long as hashing takes.
    pub(crate) fn seal(&self) -> Seal {
        *self.seal.get_or_init(|| {
            let (password, scope) = self.secrets.get().expect("a lock without a seal has its secrets");
            let (hash, mask) = hash_and_mask(password, self.salt);
            Seal { hash, masked_scope: masked(scope.bytes(), mask) }
        })
    }

    /// Blocks while it hashes. Returns whether that is the password, which the lock then knows.
    pub(crate) fn unseal(&self, given: Password) -> bool {
        let ((hash, mask), seal) = (hash_and_mask(&given, self.salt), self.seal());
        let is_right = bool::from(hash.ct_eq(&seal.hash));
        if is_right {
            self.secrets.get_or_init(|| (given, Fingerprint::from_bytes(masked(seal.masked_scope, mask))));
        }
        is_right
    }
}

fn hash_and_mask(password: &Password, salt: Salt) -> ([u8; 32], [u8; 16]) {
    let mut output = [0; 48];
    let params = Params::new(MEMORY_KIB, PASSES, 1, None).expect("the settings are valid");
    Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
        .hash_password_into(normal_password(password).as_bytes(), &salt, &mut output)
        .expect("the lengths are valid");
    (std::array::from_fn(|index| output[index]), std::array::from_fn(|index| output[32 + index]))
}

fn masked(bytes: [u8; 16], mask: [u8; 16]) -> [u8; 16] {
    std::array::from_fn(|index| bytes[index] ^ mask[index])
}
