//! Numbers a room's rounds. Its own rounds and those of its courts are counted together, so that no two share an
//! id or a number.

use std::time::Duration;

use linefeud_protocol::{Options, Outcome};
use rand::SeedableRng;
use rand::rngs::ChaCha12Rng;

use crate::room::members::Seats;
use crate::room::settings::Settings;
use crate::round::{Participant, Round};

#[derive(Default)]
pub(super) struct RoundCounter {
    dealt: u32,
    finished: u32,
}

impl RoundCounter {
    /// Makes a round with the next id. Its countdown ends at `starts`.
    pub(super) fn next_round(
        &mut self,
        participants: Vec<Participant>,
        options: Options,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        starts: Duration,
    ) -> Round {
        let rng =
            settings.setup().seed.map_or_else(|| ChaCha12Rng::from_rng(rng), ChaCha12Rng::seed_from_u64);
        self.dealt += 1;
        Round::new(self.dealt, participants, settings.setup(), settings.rules(), options, rng, starts)
    }

    /// Plays a round up to `now`. If that ends it, this returns its outcome, which has the next number.
    pub(super) fn play(&mut self, round: &mut Round, seats: &Seats, now: Duration) -> Option<Outcome> {
        round.update(now, |player| seats.of(player).is_none_or(|seat| !seat.is_present(now)));
        let outcome = round.outcome(self.finished + 1)?;
        round.close();
        self.finished += 1;
        Some(outcome)
    }
}
