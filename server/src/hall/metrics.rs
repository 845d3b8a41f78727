//! What the server counts.

use std::time::{Duration, Instant};

use linefeud_protocol::RoomSummary;
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use tracing::info;

use crate::budget::Budget;
use crate::door::Caller;

/// Beyond this rate refusals are only counted, so that a flood cannot fill the disk.
const REFUSALS_LOGGED_PER_SECOND: u32 = 10;
/// The buckets are in seconds, and lie around one tick.
const LATENESS_BUCKETS: [f64; 8] = [0.001, 0.002, 0.004, 0.008, 0.0167, 0.05, 0.25, 1.0];

pub(crate) struct Metrics {
    started: Instant,
    log_budget: Mutex<Budget>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    pub(super) rounds: Counter,
    lateness: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            started: Instant::now(),
            log_budget: Mutex::new(Budget::per_second(REFUSALS_LOGGED_PER_SECOND)),
            refusals: Family::default(),
            rounds: Counter::default(),
            lateness: Histogram::new(LATENESS_BUCKETS),
        }
    }
}

impl Metrics {
    pub(crate) fn refused(&self, peer: Caller, cause: &'static str) {
        self.refusals.get_or_create(&[("cause", cause)]).inc();
        if self.log_budget.lock().spend(1, self.started.elapsed()) {
            info!(%peer, cause, "refused");
        }
    }

    pub(super) fn woke_late(&self, lateness: Duration) {
        self.lateness.observe(lateness.as_secs_f64());
    }

    pub(super) fn render(&self, rooms: &[RoomSummary], kept: usize) -> String {
        let sum = |count: fn(&RoomSummary) -> i64| ConstGauge::new(rooms.iter().map(count).sum::<i64>());
        let mut registry = Registry::with_prefix("linefeud");
        registry.register("rooms", "Rooms with someone in them", sum(|_| 1));
        registry.register(
            "rooms_kept",
            "Empty rooms that wait for their members",
            ConstGauge::new(kept as i64),
        );
        registry.register("rooms_playing", "Rooms in a round", sum(|room| room.is_playing.into()));
        registry.register("players", "Seats that are taken", sum(|room| room.players.into()));
        registry.register("spectators", "Connections without a seat", sum(|room| room.spectators.into()));
        registry.register("rounds", "Rounds that have ended with a result", self.rounds.clone());
        registry.register(
            "refusals",
            "Connections and requests that were turned away",
            self.refusals.clone(),
        );
        registry.register("tick_lateness_seconds", "How late rooms' timers ran", self.lateness.clone());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any text");
        text
    }
}
