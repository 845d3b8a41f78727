//! Whether teams are of the same size.

use linefeud_protocol::{SeatView, Team};

/// The sizes of these players' teams, as in "3 against 1", unless they are all the same.
pub(super) fn uneven_sizes<'a>(seats: impl Iterator<Item = &'a SeatView> + Clone) -> Option<String> {
    let sizes = Team::ALL.map(|team| seats.clone().filter(|seat| seat.team == Some(team)).count());
    let sizes: Vec<_> = sizes.into_iter().filter(|&size| size > 0).map(|size| size.to_string()).collect();
    sizes.iter().any(|size| *size != sizes[0]).then(|| sizes.join(" against "))
}
