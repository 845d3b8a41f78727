//! The one place that checks passwords, bans and limits, for every way in.

mod bans;
mod caller;
mod errand;
mod late_password;
mod refusal;
mod room_lock;
mod traffic;

use std::net::IpAddr;
use std::sync::Arc;

use linefeud_protocol::{Join, Lock, Password, Token};

pub use self::bans::BadBans;
pub(crate) use self::bans::{Ban, Bans, Target};
pub(crate) use self::caller::Caller;
pub use self::errand::Errand;
use self::late_password::LatePassword;
pub(crate) use self::refusal::Refusal;
pub(crate) use self::room_lock::{RoomLock, Seal};
use self::traffic::Traffic;
pub(crate) use self::traffic::{Holding, Ticket};
use crate::fingerprint::{Fingerprint, is_same_password};
use crate::options::ServerOptions;

pub(crate) struct Door {
    password: Option<Password>,
    late_password: LatePassword,
    operator_secret: Option<Password>,
    pub(crate) bans: Arc<Bans>,
    traffic: Traffic,
    /// Visitors take turns at hashing, so that they can use no more than a core for it.
    hashing: Arc<tokio::sync::Mutex<()>>,
}

/// What someone shows at the door.
#[derive(Clone, Copy)]
pub(crate) struct Visitor<'a> {
    pub(crate) caller: Caller,
    pub(crate) password: Option<&'a Password>,
    pub(crate) room_password: Option<&'a Password>,
    pub(crate) operator_secret: Option<&'a Password>,
    /// Whether they hold the token of a seat in the room, so no limit keeps them out.
    pub(crate) has_seat: bool,
}

impl<'a> Visitor<'a> {
    pub(crate) fn new(caller: Caller) -> Self {
        Self { caller, password: None, room_password: None, operator_secret: None, has_seat: false }
    }

    pub(crate) fn joining(caller: Caller, join: &'a Join) -> Self {
        Self {
            password: join.password.as_ref(),
            room_password: join.room_password.as_ref(),
            operator_secret: join.operator_secret.as_ref(),
            ..Self::new(caller)
        }
    }

    /// Whether no limit applies to a visitor who has been admitted.
    fn passes_limits(&self) -> bool {
        self.has_seat || self.operator_secret.is_some() || self.caller == Caller::ThisProcess
    }
}

impl Door {
    pub(crate) fn new(options: &ServerOptions) -> Result<Self, BadBans> {
        Ok(Self {
            password: options.password.clone(),
            late_password: LatePassword::default(),
            operator_secret: options.operator_secret.clone(),
            bans: options.home.as_deref().map(Bans::load).transpose()?.unwrap_or_default().into(),
            traffic: Traffic::new(options.limits),
            hashing: Arc::default(),
        })
    }

    pub(crate) fn add_password(&self, password: Password) {
        self.late_password.set(password);
    }

    /// `room_lock` is that of the room which they ask about, if it has one. A sealed one must go through
    /// [`Self::unseal`] first.
    pub(crate) fn admit(&self, visitor: &Visitor<'_>, room_lock: Option<&RoomLock>) -> Result<(), Refusal> {
        if let Some(given) = visitor.operator_secret {
            // This comes before the bans, so that an operator can lift one of their own address.
            let is_right =
                self.operator_secret.as_ref().is_some_and(|secret| is_same_password(secret, given));
            self.traffic.guess(visitor.caller.address(), is_right)?;
            return is_right.then_some(()).ok_or(Refusal::WrongSecret);
        }
        self.check_address(visitor.caller)?;
        if !visitor.has_seat {
            self.traffic.request(visitor.caller)?;
        }
        let check = |lock, is_right: Option<bool>| {
            let is_right = is_right.ok_or(Refusal::NoPassword(lock))?;
            self.traffic.guess(visitor.caller.address().filter(|_| !visitor.has_seat), is_right)?;
            is_right.then_some(()).ok_or(Refusal::WrongPassword(lock))
        };
        // A seat's token shows an earlier guest too, whose address may have changed.
        let late_password = self.late_password.wanted_of(visitor.caller).filter(|_| !visitor.has_seat);
        if let Some(wanted) = self.password.as_ref().or(late_password) {
            check(Lock::Server, visitor.password.map(|given| is_same_password(wanted, given)))?;
        }
        room_lock.map_or(Ok(()), |lock| {
            check(Lock::Room, visitor.room_password.map(|given| lock.opens_with(given)))
        })
    }

    /// Tries a visitor's password on a lock that is sealed. Only someone who passes all the other checks, and
    /// has a guess left, can make the server hash.
    pub(crate) async fn unseal(&self, visitor: &Visitor<'_>, lock: &Arc<RoomLock>) -> Result<(), Refusal> {
        let Some(given) = visitor.room_password.filter(|_| lock.is_sealed()).cloned() else { return Ok(()) };
        self.admit(visitor, None)?;
        let (lock, traffic, address) = (lock.clone(), self.traffic.clone(), visitor.caller.address());
        // The guess is counted within the turn, so that it counts for the next in line, and for a visitor who
        // has gone by then.
        let try_it = move || {
            traffic.guess(address, true)?;
            let is_right = if lock.is_sealed() { lock.unseal(given) } else { lock.opens_with(&given) };
            traffic.guess(address, is_right)?;
            is_right.then_some(()).ok_or(Refusal::WrongPassword(Lock::Room))
        };
        let tried = self.in_turn(try_it).await.unwrap_or(Err(Refusal::Guesses));
        tried.or_else(|refusal| visitor.operator_secret.map(drop).ok_or(refusal))
    }

    /// Gives a lock its seal, by which it can be compared with sealed ones.
    pub(crate) async fn seal(&self, lock: &Arc<RoomLock>) {
        if !lock.has_seal() {
            let lock = lock.clone();
            self.in_turn(move || lock.seal()).await;
        }
    }

    /// `None` if the runtime is stopping.
    async fn in_turn<T: Send + 'static>(&self, hash: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let turn = self.hashing.clone().lock_owned().await;
        tokio::task::spawn_blocking(move || (hash(), turn).0).await.ok()
    }

    /// This is the only check for the page itself, which holds nothing of any room.
    pub(crate) fn check_address(&self, caller: Caller) -> Result<(), Refusal> {
        let is_banned = caller.address().is_some_and(|address| self.bans.holds(Target::Address(address)));
        if is_banned { Err(Refusal::BannedAddress) } else { Ok(()) }
    }

    /// Checks an admitted client that says who it is.
    pub(crate) fn check_identity(
        &self,
        caller: Caller,
        scope: Fingerprint,
        token: Token,
    ) -> Result<(), Refusal> {
        let identity = Fingerprint::of_identity(token);
        if self.bans.holds(Target::Identity(identity)) {
            return Err(Refusal::BannedIdentity);
        }
        // The standings hold a record for each scope that the identity plays in.
        self.traffic.identify(caller, identity.within(scope))
    }

    pub(crate) fn connect(&self, admitted: &Visitor<'_>) -> Result<Ticket, Refusal> {
        self.late_password.note_guest(admitted.caller);
        self.traffic.take(Holding::Connection, admitted.caller, admitted.passes_limits())
    }

    pub(crate) fn found_room(&self, admitted: &Visitor<'_>) -> Result<Ticket, Refusal> {
        if admitted.room_password.is_some() {
            // A new room shows the standings of an earlier one with that name and password, so this is a
            // guess.
            self.traffic.guess(admitted.caller.limited_address(), false)?;
        }
        self.traffic.take(Holding::Room, admitted.caller, admitted.passes_limits())
    }

    /// Counts a stored room against the limits again.
    pub(crate) fn restore_room(&self, founder: Option<IpAddr>) -> Result<Ticket, Refusal> {
        self.traffic.take(Holding::Room, founder.map_or(Caller::ThisProcess, Caller::Remote), false)
    }
}
