//! Finds each entrant among a room's members. An entrant is an identity, so they are found again after a
//! restart, or when they come back without their seat's token.

use linefeud_protocol::{Name, PlayerId};

use super::record::{Entrant, Who};
use crate::room::Room;

/// The member that each entrant is.
#[derive(Default)]
pub(super) struct Attendance(Vec<Option<PlayerId>>);

impl Attendance {
    pub(super) fn of(seats: Vec<PlayerId>) -> Self {
        Self(seats.into_iter().map(Some).collect())
    }

    pub(super) fn members(&self) -> &[Option<PlayerId>] {
        &self.0
    }

    pub(super) fn member(&self, competitor: u8) -> Option<PlayerId> {
        *self.0.get(usize::from(competitor))?
    }

    /// Looks for each entrant who is not at their seat. Someone in a round stays who they are until it ends.
    pub(super) fn follow(&mut self, entrants: &[Entrant], room: &Room) {
        self.0.resize(entrants.len(), None);
        let is_settled = |player| {
            room.seats()
                .of(player)
                .is_some_and(|seat| seat.is_present(room.now()) || room.has_playing(player))
        };
        for (index, entrant) in entrants.iter().enumerate() {
            if !self.0[index].is_some_and(is_settled) {
                self.0[index] = None;
                self.0[index] = self.find(entrant, entrants, room);
            }
        }
    }

    /// A seat whose player is here is the best match, and a spectator the worst.
    fn find(&self, entrant: &Entrant, entrants: &[Entrant], room: &Room) -> Option<PlayerId> {
        let identity = entrant.who.identity();
        let seats = room.seats().iter().filter(|seat| seat.holder.identity() == identity);
        let seats = seats.map(|seat| (1 + u8::from(seat.is_present(room.now())), seat.player, &seat.name));
        let watchers = room
            .viewers()
            .iter()
            .filter(|(_, viewer)| viewer.is_watching() && viewer.fingerprint == identity);
        let candidates = seats.chain(watchers.map(|(_, viewer)| (0, viewer.id, &viewer.name)));
        // Two entrants may be two windows of one person, and all seated bots have the same lack of identity.
        let may_be_them = |name: &Name| {
            let is_anothers =
                entrants.iter().any(|other| other.name == *name && other.who.identity() == identity);
            *name == entrant.name || !is_anothers && !matches!(entrant.who, Who::SeatedBot(_))
        };
        let free =
            candidates.filter(|&(_, player, name)| !self.0.contains(&Some(player)) && may_be_them(name));
        free.max_by_key(|&(merit, _, name)| (merit, *name == entrant.name)).map(|(_, player, _)| player)
    }
}
