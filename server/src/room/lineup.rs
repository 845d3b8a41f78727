//! Who plays next, and what one round passes on to it: wins, the set, the queue and handicaps.

use std::cmp::Ordering;
use std::time::Duration;

use linefeud_core::Ending;
use linefeud_protocol::{Format, Outcome, PlayerId};

use super::Room;
use super::phase::Phase;
use super::seat::Seat;

impl Room {
    /// Those whom the next round waits for. Those who are away keep their seats, but nobody waits for them.
    pub(super) fn expected(&self, now: Duration) -> impl Iterator<Item = &Seat> + Clone {
        self.seats.iter().filter(move |seat| seat.is_present(now)).take(self.places_in_a_round())
    }

    pub(super) fn places_in_a_round(&self) -> usize {
        if self.options.format == Format::WinnerStaysOn { 2 } else { usize::MAX }
    }

    /// Whether these players have someone to play against.
    pub(super) fn is_contest(&self, players: &[PlayerId]) -> bool {
        let mut teams = players.iter().filter_map(|&player| self.seat(player)).map(|seat| self.team_of(seat));
        match (teams.next(), players.len()) {
            (None, _) => false,
            (Some(_), 1) => self.setup.min_players <= 1,
            (Some(first), _) => first.is_none() || teams.any(|team| team != first),
        }
    }

    /// The players of a round that should be dealt now.
    pub(super) fn next_lineup(&mut self, now: Duration) -> Option<Vec<PlayerId>> {
        let ready = |room: &Self| {
            room.expected(now).filter(|seat| seat.is_ready()).map(|seat| seat.player).collect::<Vec<_>>()
        };
        match (&self.phase, &self.set) {
            _ if self.is_closing => None,
            (Phase::Lobby, Some(set)) if set.len() > 1 && self.is_contest(set) => Some(set.clone()),
            (Phase::Lobby, Some(_)) => {
                self.set = None;
                self.announce("The set is over: too few of its players are left.");
                self.next_lineup(now)
            }
            // The server's bots do not start without someone who is just taking a seat.
            (Phase::Lobby, None)
                if self.seats.iter().all(|seat| seat.house_bot.is_some())
                    && self.viewers.values().any(|viewer| viewer.wants_seat && viewer.identity.is_none()) =>
            {
                None
            }
            (Phase::Lobby, None) => {
                let is_enough = self.seats.iter().filter(|seat| seat.is_present(now)).count()
                    >= self.setup.min_players.into();
                let all_ready = is_enough && self.expected(now).all(Seat::is_ready);
                all_ready.then(|| ready(self)).filter(|players| self.is_contest(players))
            }
            // Whoever gets ready in the first countdown is dealt in.
            (Phase::Playing(round), None)
                if !round.has_begun(now)
                    && !round.is_held()
                    && round.contestants().len() < self.places_in_a_round() =>
            {
                let mut players = ready(self);
                players.retain(|&player| round.contestant(player).is_none());
                let entrants = round.contestants().iter().map(|each| each.entry.player);
                (!players.is_empty()).then(|| entrants.chain(players).collect())
            }
            _ => None,
        }
    }

    pub(super) fn carry_over(&mut self, outcome: &Outcome) {
        let adjusts = self.options.automatic_handicaps;
        for standing in outcome.standings.iter() {
            let Some(seat) = self.seat_mut(standing.player) else { continue };
            seat.wins += u32::from(standing.won);
            seat.set_wins = standing.set_wins;
            // Against the places of those who played it out: a forfeit says nothing of anyone's skill.
            let finishers = outcome.standings.iter().filter(|each| each.ending != Some(Ending::Forfeited));
            let balance: i32 = finishers.map(|other| other.place.cmp(&standing.place) as i32).sum();
            if adjusts && standing.ending != Some(Ending::Forfeited) {
                seat.share = seat.share.stepped(0.cmp(&balance) as i8);
            }
        }

        let is_decided = outcome.first_to == 1 || outcome.ends_set();
        let players = outcome.standings.iter().map(|standing| standing.player);
        self.set = (!is_decided).then(|| players.filter(|&player| self.seat(player).is_some()).collect());
        if is_decided && self.options.format == Format::WinnerStaysOn {
            // The winner first, then the queue as it was, then the loser. After a draw both go to the end.
            self.seats.sort_by_key(|seat| {
                match outcome.standings.iter().find(|each| each.player == seat.player) {
                    Some(standing) if standing.won => Ordering::Less,
                    Some(_) => Ordering::Greater,
                    None => Ordering::Equal,
                }
            });
        }
    }
}
