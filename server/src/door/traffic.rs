//! How much each address has used.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::caller::Caller;
use super::refusal::Refusal;
use crate::budget::Budget;
use crate::fingerprint::Fingerprint;
use crate::options::Limits;

/// The most addresses that are remembered although they hold nothing.
const MAX_IDLE: usize = 16 * 1024;
const REQUEST_BURST_SECONDS: u32 = 5;
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(60 * 60);

#[derive(Clone)]
pub(super) struct Traffic(Arc<Mutex<State>>);

struct State {
    limits: Limits,
    started: Instant,
    totals: [u32; 2],
    addresses: HashMap<IpAddr, Usage>,
    sweep_at: usize,
}

struct Usage {
    held: [u32; 2],
    requests: Budget,
    guesses: Budget,
    identities: BTreeSet<Fingerprint>,
    identities_until: Duration,
}

#[derive(Clone, Copy)]
pub(crate) enum Holding {
    Connection,
    Room,
}

/// A ticket counts against the limits until it is dropped.
pub(crate) struct Ticket {
    traffic: Traffic,
    holding: Holding,
    address: Option<IpAddr>,
}

impl Traffic {
    pub(super) fn new(limits: Limits) -> Self {
        let state =
            State { limits, started: Instant::now(), totals: [0; 2], addresses: HashMap::new(), sweep_at: 0 };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Whoever `passes` is counted, and never refused.
    pub(super) fn take(&self, holding: Holding, caller: Caller, passes: bool) -> Result<Ticket, Refusal> {
        let (mut state, address, index) = (self.0.lock(), caller.limited_address(), holding as usize);
        let limits = state.limits;
        let ((in_all, full), (for_each, greedy)) = match holding {
            Holding::Connection => (
                (limits.connections, Refusal::Connections),
                (limits.connections_per_address, Refusal::ConnectionsPerAddress),
            ),
            Holding::Room => {
                ((limits.rooms, Refusal::Rooms), (limits.rooms_per_address, Refusal::RoomsPerAddress))
            }
        };
        if state.totals[index] >= in_all && !passes {
            return Err(full);
        }
        if let Some((usage, _)) = address.map(|address| state.usage(address)) {
            if usage.held[index] >= for_each && !passes {
                return Err(greedy);
            }
            usage.held[index] += 1;
        }
        state.totals[index] += 1;
        Ok(Ticket { traffic: self.clone(), holding, address })
    }

    pub(super) fn request(&self, caller: Caller) -> Result<(), Refusal> {
        self.allow(caller.limited_address(), Refusal::Requests, |usage, now| usage.requests.spend(1, now))
    }

    /// Once the guesses are used up, a right one gets the same answer as a wrong one.
    pub(super) fn guess(&self, address: Option<IpAddr>, is_right: bool) -> Result<(), Refusal> {
        self.allow(address, Refusal::Guesses, |usage, now| {
            usage.guesses.covers(1, now) && usage.guesses.spend((!is_right).into(), now)
        })
    }

    pub(super) fn identify(&self, caller: Caller, identity: Fingerprint) -> Result<(), Refusal> {
        let most = self.0.lock().limits.identities_per_address as usize;
        self.allow(caller.limited_address(), Refusal::IdentitiesPerAddress, |usage, now| {
            if now >= usage.identities_until {
                (usage.identities, usage.identities_until) = (BTreeSet::new(), now + HOUR);
            }
            usage.identities.contains(&identity)
                || usage.identities.len() < most && usage.identities.insert(identity)
        })
    }

    fn allow(
        &self,
        address: Option<IpAddr>,
        refusal: Refusal,
        is_allowed: impl FnOnce(&mut Usage, Duration) -> bool,
    ) -> Result<(), Refusal> {
        let mut state = self.0.lock();
        let is_allowed =
            address.map(|address| state.usage(address)).is_none_or(|(usage, now)| is_allowed(usage, now));
        is_allowed.then_some(()).ok_or(refusal)
    }
}

impl State {
    /// Returns an address's usage, and the time that its budgets go by.
    fn usage(&mut self, address: IpAddr) -> (&mut Usage, Duration) {
        let now = self.started.elapsed();
        if self.addresses.len() >= self.sweep_at {
            self.sweep(now);
        }
        let usage = self.addresses.entry(address).or_insert_with(|| Usage {
            held: [0; 2],
            requests: Budget::new(
                self.limits.requests_per_second.saturating_mul(REQUEST_BURST_SECONDS),
                Duration::from_secs(REQUEST_BURST_SECONDS.into()),
            ),
            guesses: Budget::new(self.limits.password_guesses_per_minute, MINUTE),
            identities: BTreeSet::new(),
            identities_until: Duration::ZERO,
        });
        (usage, now)
    }

    /// Forgets the addresses that owe nothing, and beyond a bound those that hold nothing.
    fn sweep(&mut self, now: Duration) {
        let mut idle = 0;
        self.addresses.retain(|_, usage| {
            let is_settled =
                usage.requests.is_full(now) && usage.guesses.is_full(now) && now >= usage.identities_until;
            idle += usize::from(usage.held == [0; 2] && !is_settled);
            usage.held != [0; 2] || !is_settled && idle <= MAX_IDLE
        });
        self.sweep_at = self.addresses.len() + 1024;
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut state = self.traffic.0.lock();
        state.totals[self.holding as usize] -= 1;
        if let Some(usage) = self.address.and_then(|address| state.addresses.get_mut(&address)) {
            usage.held[self.holding as usize] -= 1;
        }
    }
}
