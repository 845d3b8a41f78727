//! Holds a replay's result against the boards that playing it gave.

use linefeud_core::{Ending, Tick};

use super::Replay;
use super::log::checksum;
use super::track::Track;
use crate::from_server::Standing;

/// The error names what differs.
pub(super) fn check(replay: &Replay, boards: &[Track]) -> Result<(), &'static str> {
    let mut finishers = Vec::new();
    for ((entrant, log), track) in replay.header.round.entrants.iter().zip(&replay.logs).zip(boards) {
        let mut standings = replay.header.outcome.standings.iter();
        let standing = standings.find(|each| each.player == entrant.player).ok_or("the players differ")?;
        let state = track.core.state();
        if (&standing.name, standing.team) != (&entrant.name, entrant.team) {
            return Err("the players differ");
        } else if !track.cursor.is_at_end(log) || checksum(&track.core) != log.checksum {
            return Err("a board differs");
        } else if (state.stats, state.tick, track.sent) != (standing.stats, standing.played, standing.sent) {
            return Err("a player's figures differ");
        } else if state.end.map(|end| end.how) != standing.ending {
            return Err("a game ends in another way");
        }
        finishers
            .push((standing, state.end.map_or((state.tick, Ending::ToppedOut), |end| (end.tick, end.how))));
    }
    if have_their_places(&finishers) { Ok(()) } else { Err("the places differ") }
}

/// A side lasts as long as its last survivor, and is placed behind every side that outlasted it.
fn have_their_places(finishers: &[(&Standing, (Tick, Ending))]) -> bool {
    let side = |standing: &Standing| standing.team.ok_or(standing.player);
    let mut sides = std::collections::BTreeMap::new();
    for &(standing, lasted) in finishers {
        let longest = sides.entry(side(standing)).or_insert(lasted);
        *longest = lasted.max(*longest);
    }
    finishers.iter().all(|&(standing, _)| {
        let lasted = sides[&side(standing)];
        let better = sides.values().filter(|&&other| other > lasted).count();
        // Those who quit while the clock stands still are placed in the order in which they quit.
        let tied = if lasted.1 == Ending::Forfeited {
            sides.values().filter(|&&other| other == lasted).count()
        } else {
            1
        };
        let is_alone_in_front =
            finishers.iter().all(|(other, _)| (other.place == 1) == (side(other) == side(standing)));
        (better + 1..=better + tied).contains(&standing.place.into())
            && standing.won == (is_alone_in_front && finishers.len() > 1)
    })
}
