//! What a room's leader can choose.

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
    /// In place of the ruleset's own kicks.
    pub plain_srs: bool,
    pub previews: u8,
    pub hold: bool,
    /// A marathon level whose speed never changes, or 0 for the ruleset's own gravity.
    pub gravity: u8,
    /// In ticks.
    #[serde(rename = "garbage_delay_ticks")]
    pub garbage_delay: u8,
    pub garbage_cap: u8,
    /// Scales what is left of an attack after cancelling.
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
    /// In seconds: how far behind the round those who do not play in it see it.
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
    /// With less, ordinary jitter would make corrections that move cells.
    pub const GARBAGE_DELAY: RangeInclusive<u8> = 20..=180;
    pub const GARBAGE_CAP: RangeInclusive<u8> = 1..=20;
    pub const MULTIPLIER: RangeInclusive<u16> = 25..=400;
    pub const MESSINESS: RangeInclusive<u8> = 0..=100;
    pub const SPECTATOR_DELAY: RangeInclusive<u8> = 0..=60;

    /// About the classic game's own top speed. Above it, pieces that lock at a gravity step would be gone before
    /// anyone could steer them, and sooner than the next ones can be dealt.
    const FASTEST_WITHOUT_LOCK_DELAY: u8 = 9;

    /// The range that an option has left, if one has.
    pub fn broken_range(&self) -> Option<RangeInclusive<u16>> {
        let check = |range: RangeInclusive<u8>, value| {
            (!range.contains(&value)).then(|| (*range.start()).into()..=(*range.end()).into())
        };
        check(Self::FIRST_TO, self.first_to)
            .or(check(Self::SEATS, self.seats))
            .or(check(Self::PREVIEWS, self.previews))
            .or(check(Self::GRAVITY, self.gravity))
            .or(check(Self::GARBAGE_DELAY, self.garbage_delay))
            .or(check(Self::GARBAGE_CAP, self.garbage_cap))
            .or(check(Self::MESSINESS, self.messiness_percent))
            .or(check(Self::SPECTATOR_DELAY, self.spectator_delay))
            .or(Some(Self::MULTIPLIER).filter(|range| !range.contains(&self.multiplier_percent)))
    }

    /// The ruleset that the other options change.
    pub fn ruleset(&self) -> Rules {
        if self.is_classic { Rules::CLASSIC } else { Rules::MODERN }
    }

    pub fn rules(&self) -> Rules {
        let Self { previews, hold, garbage_delay, garbage_cap, .. } = *self;
        let mut rules = Rules { previews, hold, garbage_delay, garbage_cap, ..self.ruleset() };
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

/// A handicap: how much of a player's attack is sent, in percent. It moves along a ladder whose rungs
/// are about a quarter apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share(pub u16);

impl Share {
    pub const FULL: Self = Self(100);
    const LADDER: [u16; 17] = [15, 20, 25, 33, 40, 50, 65, 80, 100, 125, 150, 200, 250, 300, 400, 500, 650];

    /// So many rungs up or down, as far as the ladder goes; 0 gives the rung at or above it.
    pub fn stepped(self, rungs: i8) -> Self {
        let rung =
            Self::LADDER.partition_point(|&percent| percent < self.0).saturating_add_signed(rungs.into());
        Self(Self::LADDER[rung.min(Self::LADDER.len() - 1)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    Red,
    Blue,
    Green,
    Gold,
}

impl Team {
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Gold];

    pub fn name(self) -> &'static str {
        ["Red", "Blue", "Green", "Gold"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use linefeud_core::{Board, Cell, Game, Kind, Row, State, Tick};

    use super::*;

    #[test]
    fn no_options_lock_pieces_faster_than_twelve_a_second() {
        // As high as a stack can be while pieces still enter.
        let row: Row = std::array::from_fn(|x| if x == 0 { Cell::Empty } else { Cell::Garbage });
        for (is_classic, gravity) in Options::GRAVITY.flat_map(|gravity| [(false, gravity), (true, gravity)])
        {
            let state = State { board: Board::from_rows([row; 20]), ..State::default() };
            let mut game =
                Game::restore(Options { is_classic, gravity, ..Options::default() }.rules(), state).unwrap();
            game.deal(|| Some(Kind::T), &mut |_| ());
            game.advance_to(Tick(Tick::PER_SECOND / 12), &mut |_| ());
            assert!(game.piece().is_some() && game.piece_number() == 0, "{is_classic} {gravity}");
        }
    }
}
