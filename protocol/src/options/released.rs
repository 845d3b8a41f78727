//! The options of the first release. Released messages carry them, so these types never change.

use std::ops::RangeInclusive;

use linefeud_core::{Gravity, MAX_PREVIEWS, Rotation, Rules};
use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub format: Format,
    /// The wins that end a set.
    pub first_to: u8,
    pub seats: u8,
    #[serde(rename = "classic")]
    pub is_classic: bool,
    /// Whether plain SRS replaces the ruleset's own kicks.
    pub plain_srs: bool,
    pub previews: u8,
    pub hold: bool,
    /// A marathon level whose speed never changes, or 0 for the ruleset's own gravity.
    pub gravity: u8,
    /// The ticks from an attack's arrival until it may rise.
    #[serde(rename = "garbage_delay_ticks")]
    pub garbage_delay: u8,
    pub garbage_cap: u8,
    /// The multiplier scales what is left of an attack after cancelling.
    pub multiplier_percent: u16,
    /// The chance that each further row of an attack has its hole elsewhere.
    pub messiness_percent: u8,
    pub automatic_handicaps: bool,
    /// Whether players who keep the others waiting are moved to the spectators.
    #[serde(rename = "bench_idlers")]
    pub benches_idlers: bool,
    pub unlisted: bool,
    #[serde(rename = "allow_spectators")]
    pub allows_spectators: bool,
    /// The seconds by which spectators see the round late.
    #[serde(rename = "spectator_delay_seconds")]
    pub spectator_delay: u8,
    /// Whether living players get the others' chat only once they are out, or the round is over.
    #[serde(rename = "hold_chat")]
    pub holds_chat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    FreeForAll,
    Teams,
    /// The first two in the order of the seats play, and the loser goes to the end.
    WinnerStaysOn,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: Format::FreeForAll,
            first_to: 1,
            seats: 8,
            is_classic: false,
            plain_srs: false,
            previews: Rules::MODERN.previews,
            hold: true,
            gravity: 0,
            garbage_delay: Rules::MODERN.garbage_delay,
            garbage_cap: Rules::MODERN.garbage_cap,
            multiplier_percent: 100,
            messiness_percent: 0,
            automatic_handicaps: false,
            benches_idlers: true,
            unlisted: false,
            allows_spectators: true,
            spectator_delay: 0,
            holds_chat: false,
        }
    }
}

impl Options {
    pub const FIRST_TO: RangeInclusive<u8> = 1..=20;
    pub const SEATS: RangeInclusive<u8> = 2..=MAX_PLAYERS as u8;
    pub const PREVIEWS: RangeInclusive<u8> = 0..=MAX_PREVIEWS as u8;
    pub const GRAVITY: RangeInclusive<u8> = 0..=19;
    /// With a shorter delay, ordinary jitter would make corrections that move cells.
    pub const GARBAGE_DELAY: RangeInclusive<u8> = 20..=180;
    pub const GARBAGE_CAP: RangeInclusive<u8> = 1..=20;
    pub const MULTIPLIER: RangeInclusive<u16> = 25..=400;
    pub const MESSINESS: RangeInclusive<u8> = 0..=100;
    pub const SPECTATOR_DELAY: RangeInclusive<u8> = 0..=60;

    /// This level is about the classic game's own top speed. Above it, pieces that lock at a gravity step
    /// would be gone before anyone could steer them, and sooner than the next ones can be dealt.
    const FASTEST_WITHOUT_LOCK_DELAY: u8 = 9;

    /// The ruleset that the other options change.
    pub fn ruleset(&self) -> Rules {
        if self.is_classic { Rules::CLASSIC } else { Rules::MODERN }
    }

    pub fn rules(&self) -> Rules {
        self.applied_to(self.ruleset())
    }

    pub(super) fn applied_to(&self, ruleset: Rules) -> Rules {
        let Self { previews, hold, garbage_delay, garbage_cap, .. } = *self;
        let mut rules = Rules { previews, hold, garbage_delay, garbage_cap, ..ruleset };
        if self.plain_srs {
            rules.rotation = Rotation::Srs;
        }
        if self.gravity > 0 {
            (rules.gravity, rules.first_level) = (Gravity::Steady, self.gravity);
        }
        if self.gravity > Self::FASTEST_WITHOUT_LOCK_DELAY {
            rules.locking = Rules::MODERN.locking;
        }
        rules
    }
}
