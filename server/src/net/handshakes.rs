//! The connections that are not in a room yet. At the limit the oldest makes way, so a flood of silent ones
//! cannot keep a player out.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::options::Limits;

pub(super) struct Handshakes {
    limits: Limits,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    begun: u64,
    /// The handshakes under way, oldest first. Dropping a sender ends its handshake.
    open: BTreeMap<u64, (Option<IpAddr>, oneshot::Sender<()>)>,
}

pub(super) struct Slot {
    handshakes: Arc<Handshakes>,
    number: u64,
    dropped: oneshot::Receiver<()>,
}

impl Handshakes {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, state: Mutex::default() }
    }

    /// An address at its own limit pushes out only its own.
    pub(super) fn begin(self: &Arc<Self>, address: Option<IpAddr>) -> Slot {
        let mut state = self.state.lock();
        let mut own =
            state.open.iter().rev().filter(|(_, (other, _))| address.is_some() && *other == address);
        if let Some((&oldest, _)) = own.nth(self.limits.connections_per_address.saturating_sub(1) as usize) {
            state.open.remove(&oldest);
        } else if state.open.len() >= self.limits.handshakes as usize {
            state.open.pop_first();
        }
        state.begun += 1;
        let (number, (sender, dropped)) = (state.begun, oneshot::channel());
        state.open.insert(number, (address, sender));
        Slot { handshakes: self.clone(), number, dropped }
    }

    pub(super) fn drop_oldest(&self) {
        self.state.lock().open.pop_first();
    }
}

impl Slot {
    /// The error is the cause, for the metrics.
    pub(super) async fn run<T>(mut self, handshake: impl Future<Output = T>) -> Result<T, &'static str> {
        let time = Duration::from_secs(self.handshakes.limits.handshake_seconds.into());
        tokio::select! {
            biased;
            done = timeout(time, handshake) => done.map_err(|_| "handshake_seconds"),
            _ = &mut self.dropped => Err("handshakes"),
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.handshakes.state.lock().open.remove(&self.number);
    }
}
