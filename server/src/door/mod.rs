//! The one place that checks passwords, bans and limits, for every way in.

mod bans;
mod caller;
mod errand;
mod refusal;
mod traffic;

use linefeud_protocol::{Lock, Password, Token};

pub use self::bans::BadBans;
pub(crate) use self::bans::{Ban, Bans, Target};
pub(crate) use self::caller::Caller;
pub use self::errand::Errand;
pub(crate) use self::refusal::Refusal;
use self::traffic::Traffic;
pub(crate) use self::traffic::{Holding, Ticket};
use crate::fingerprint::{Fingerprint, is_same_password};
use crate::options::ServerOptions;

pub(crate) struct Door {
    password: Option<Password>,
    operator_secret: Option<Password>,
    pub(crate) bans: Bans,
    traffic: Traffic,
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

impl Visitor<'_> {
    pub(crate) fn new(caller: Caller) -> Self {
        Self { caller, password: None, room_password: None, operator_secret: None, has_seat: false }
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
            operator_secret: options.operator_secret.clone(),
            bans: options.home.as_deref().map(Bans::load).transpose()?.unwrap_or_default(),
            traffic: Traffic::new(options.limits),
        })
    }

    /// `room_password` is that of the room which they ask about, if it has one.
    pub(crate) fn admit(
        &self,
        visitor: &Visitor<'_>,
        room_password: Option<&Password>,
    ) -> Result<(), Refusal> {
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
        for (lock, wanted, given) in [
            (Lock::Server, self.password.as_ref(), visitor.password),
            (Lock::Room, room_password, visitor.room_password),
        ] {
            let Some(wanted) = wanted else { continue };
            let is_right = is_same_password(wanted, given.ok_or(Refusal::NoPassword(lock))?);
            self.traffic.guess(visitor.caller.address().filter(|_| !visitor.has_seat), is_right)?;
            is_right.then_some(()).ok_or(Refusal::WrongPassword(lock))?;
        }
        Ok(())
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
}
