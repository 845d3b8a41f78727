//! The options that only a tournament has.

use std::time::Duration;

use super::set::OptionSet;
use crate::tournament::TournamentFormat;

/// An estimate takes each round to last this long with its countdown and its result.
const USUAL_ROUND: Duration = Duration::from_secs(100);
const USUAL_TIME_TO_GET_READY: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TournamentOptions {
    /// `None` in a room that plays by one of the released formats.
    pub format: Option<TournamentFormat>,
    /// The wins that a final takes, if that is more than the other matches take.
    pub final_first_to: u8,
    pub seeding: Seeding,
    /// How long a player has to get ready for a match.
    pub ready_seconds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    Rating,
    Chance,
    /// Seeds follow the order of the seats, which the leader can change.
    LeadersOrder,
}

impl Default for TournamentOptions {
    fn default() -> Self {
        Self { format: None, final_first_to: 0, seeding: Seeding::Rating, ready_seconds: 90 }
    }
}

impl OptionSet {
    pub fn first_to_in_a_final(&self) -> u8 {
        self.released.first_to.max(self.tournament.final_first_to)
    }

    /// How long a tournament of so many players is likely to take. Only the matches that have to follow each
    /// other count, as the rest are played beside them.
    pub fn tournament_length(&self, players: usize) -> Option<Duration> {
        let rounds_of_a_knockout = players.max(2).next_power_of_two().ilog2();
        let (matches, finals) = match self.tournament.format? {
            TournamentFormat::Knockout => (rounds_of_a_knockout - 1, 1),
            TournamentFormat::DoubleKnockout => (2 * rounds_of_a_knockout - 1, 1),
            TournamentFormat::RoundRobin => (players.max(2).next_multiple_of(2) as u32 - 1, 0),
        };
        // Of matches that are played side by side, one is likely to go the whole distance.
        let length = |first_to: u8| {
            USUAL_TIME_TO_GET_READY + USUAL_ROUND * (2 * u32::from(first_to)).saturating_sub(1)
        };
        Some(length(self.released.first_to) * matches + length(self.first_to_in_a_final()) * finals)
    }
}
