//! Who would play if a round were dealt now, and who keeps it waiting.

use std::time::Duration;

use linefeud_protocol::PlayerId;

use crate::room::members::{Seat, Seats};
use crate::room::settings::Settings;
use crate::round::Round;

#[derive(Clone, Copy)]
pub(crate) struct Lineup<'a> {
    pub(crate) seats: &'a Seats,
    pub(crate) settings: &'a Settings,
    pub(crate) now: Duration,
}

impl<'a> Lineup<'a> {
    /// Whether these players have someone to play against.
    pub(crate) fn is_contest(self, players: &[PlayerId]) -> bool {
        let seats = players.iter().filter_map(|&player| self.seats.of(player));
        let mut teams = seats.map(|seat| self.settings.team_in_play(seat.team));
        match (teams.next(), players.len()) {
            (None, _) => false,
            (Some(_), 1) => self.settings.min_players() <= 1,
            (Some(first), _) => first.is_none() || teams.any(|team| team != first),
        }
    }

    /// The players of a new round, if there are enough and all are ready.
    pub(super) fn complete(self) -> Option<Vec<PlayerId>> {
        let is_enough = self.seats.present(self.now).count() >= self.settings.min_players();
        let all_ready = is_enough && self.expected().all(Seat::is_ready);
        all_ready.then(|| self.ready().collect::<Vec<_>>()).filter(|players| self.is_contest(players))
    }

    /// A round's players and whoever has got ready in its first countdown, if anyone has.
    pub(super) fn with_latecomers(self, round: &Round) -> Option<Vec<PlayerId>> {
        let has_place = round.contestants().len() < self.settings.places_in_a_round();
        if round.has_begun(self.now) || round.is_held() || !has_place {
            return None;
        }
        let mut latecomers = self.ready().filter(|&player| round.contestant(player).is_none()).peekable();
        latecomers.peek().is_some().then(|| round.players().chain(latecomers).collect())
    }

    /// Whoever is ready, and the leader if they ask, for a start that does not wait for the rest. `None` if
    /// they have no opponent.
    pub(crate) fn willing(self, leader: Option<PlayerId>) -> Option<Vec<PlayerId>> {
        let willing =
            self.seats.present(self.now).filter(|seat| seat.is_ready() || Some(seat.player) == leader);
        let players: Vec<_> =
            willing.map(|seat| seat.player).take(self.settings.places_in_a_round()).collect();
        self.is_contest(&players).then_some(players)
    }

    /// Whether enough are ready for a round, in a room that does not wait for idlers. Seated bots are
    /// patient, and wait for nobody.
    pub(super) fn is_impatient(self) -> bool {
        let mut ready = self.seats.present(self.now).filter(|seat| seat.is_ready());
        self.settings.benches_idlers()
            && ready.clone().count() >= self.settings.min_players()
            && ready.any(|seat| !seat.holder.is_seated_bot())
    }

    /// Those who are not ready while enough others are.
    pub(super) fn idlers(self) -> Vec<PlayerId> {
        let is_impatient = self.is_impatient();
        self.expected().filter(|seat| is_impatient && !seat.is_ready()).map(|seat| seat.player).collect()
    }

    /// The people who are here and have a seat. Bots wait for nobody.
    pub(super) fn people(self) -> impl Iterator<Item = &'a Seat> {
        self.seats.present(self.now).filter(|seat| !seat.holder.is_bot())
    }

    /// Those whom the next round waits for. Those who are away keep their seats, but nobody waits for them.
    fn expected(self) -> impl Iterator<Item = &'a Seat> {
        self.seats.present(self.now).take(self.settings.places_in_a_round())
    }

    fn ready(self) -> impl Iterator<Item = PlayerId> {
        self.expected().filter(|seat| seat.is_ready()).map(|seat| seat.player)
    }
}
