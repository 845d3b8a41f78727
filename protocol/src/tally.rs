//! The counts behind a result's rates, which the released `Outcome` has no room for.

use linefeud_core::{Cell, Game, Row, Tick};
use serde::{Deserialize, Serialize};

use crate::MAX_PLAYERS;
use crate::ids::PlayerId;
use crate::list::List;
use crate::rows::Rows;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tallies {
    /// The id of the outcome that they belong to.
    pub id: u32,
    /// What each player did in that round.
    pub round: List<Tally, MAX_PLAYERS>,
    /// What each of them has done in the set, with that round. It is empty unless the room plays sets.
    pub set: List<Tally, MAX_PLAYERS>,
}

/// What one player did in a round, or in several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    pub player: PlayerId,
    pub played: Tick,
    pub pieces: u32,
    /// The lines of attack, before cancelling.
    pub attack: u32,
    /// The cleared rows that had garbage in them.
    pub garbage_cleared: u32,
}

/// The tallies of one round, whose games all began with `first_rows`.
pub fn tally_round<'a>(
    id: u32,
    first_rows: &Rows,
    games: impl Iterator<Item = (PlayerId, &'a Game)>,
) -> Tallies {
    let has_garbage = |row: &Row| row.contains(&Cell::Garbage);
    let at_first = first_rows.iter().filter(has_garbage).count() as u32;
    let tally = |(player, game): (PlayerId, &Game)| {
        let (stats, rows) = (game.state().stats, game.state().board.rows());
        // A row leaves a board only by being cleared, so the core need not count these as it plays.
        let left = rows.iter().filter(|row| has_garbage(row)).count() as u32;
        let garbage_cleared = at_first.saturating_add(stats.risen).saturating_sub(left);
        Tally { player, played: game.tick(), pieces: stats.pieces, attack: stats.attack, garbage_cleared }
    };
    Tallies { id, round: games.map(tally).collect(), set: List::default() }
}

/// Fills in the set's tallies, from the round's and from those that the set had before it.
pub fn tally_set(tallies: &mut Tallies, earlier: &[Tally]) {
    let sum = |&tally: &Tally| match earlier.iter().find(|each| each.player == tally.player) {
        None => tally,
        Some(before) => Tally {
            player: tally.player,
            played: before.played + tally.played.0,
            pieces: before.pieces.saturating_add(tally.pieces),
            attack: before.attack.saturating_add(tally.attack),
            garbage_cleared: before.garbage_cleared.saturating_add(tally.garbage_cleared),
        },
    };
    tallies.set = tallies.round.iter().map(sum).collect();
}
