//! A password that a running server gets when its host opens it to other networks. The guests who were let
//! in before have never heard it, and must still be able to reconnect and to change rooms.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::OnceLock;

use linefeud_protocol::Password;
use parking_lot::Mutex;

use super::Caller;

/// The most addresses of earlier guests that are remembered. Further ones need the password.
const MAX_EARLIER_GUESTS: usize = 1024;

#[derive(Default)]
pub(super) struct LatePassword {
    password: OnceLock<Password>,
    earlier_guests: Mutex<HashSet<IpAddr>>,
}

impl LatePassword {
    /// Only the first password counts.
    pub(super) fn set(&self, password: Password) {
        self.password.get_or_init(|| password);
    }

    pub(super) fn note_guest(&self, caller: Caller) {
        if let (Caller::Loopback(ip) | Caller::Remote(ip), None) = (caller, self.password.get()) {
            let mut guests = self.earlier_guests.lock();
            if guests.len() < MAX_EARLIER_GUESTS {
                guests.insert(ip);
            }
        }
    }

    pub(super) fn wanted_of(&self, caller: Caller) -> Option<&Password> {
        self.password.get().filter(|_| match caller {
            Caller::ThisProcess => false,
            Caller::Loopback(ip) | Caller::Remote(ip) => !self.earlier_guests.lock().contains(&ip),
        })
    }
}
