//! The seats in their order, with what they carry from round to round: ready marks, teams, handicaps and
//! wins. Only `Members` adds, removes or links a seat.

use std::cmp::Ordering;
use std::ops::Deref;
use std::time::Duration;

use linefeud_core::Ending;
use linefeud_protocol::{Aim, Outcome, PlayerId, Share, Standing, Team, Token};

use super::balance::even_teams;
use super::seat::Seat;

/// Where the winner stays on, the order is the queue.
#[derive(Default)]
pub(crate) struct Seats(Vec<Seat>);

impl Deref for Seats {
    type Target = [Seat];

    fn deref(&self) -> &[Seat] {
        &self.0
    }
}

impl Seats {
    pub(crate) fn of(&self, player: PlayerId) -> Option<&Seat> {
        self.0.iter().find(|seat| seat.player == player)
    }

    pub(super) fn of_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.0.iter_mut().find(|seat| seat.player == player)
    }

    pub(crate) fn present(&self, now: Duration) -> impl Iterator<Item = &Seat> + Clone {
        self.0.iter().filter(move |seat| seat.is_present(now))
    }

    pub(crate) fn has_only_seated_bots(&self) -> bool {
        self.0.iter().all(|seat| seat.holder.is_seated_bot())
    }

    /// When time alone next changes something for a seat.
    pub(crate) fn deadline(&self, now: Duration) -> Option<Duration> {
        self.0.iter().filter_map(|seat| seat.deadline(now)).min()
    }

    /// Adds a seat at the end of the queue, and in the smaller of the first two teams.
    pub(super) fn add(&mut self, mut seat: Seat) {
        let size = |team| self.0.iter().filter(|seat| seat.team == team).count();
        seat.team = if size(Team::Blue) < size(Team::Red) { Team::Blue } else { Team::Red };
        self.0.push(seat);
    }

    pub(super) fn remove(&mut self, player: PlayerId) -> Option<Seat> {
        Some(self.0.remove(self.0.iter().position(|seat| seat.player == player)?))
    }

    /// Whether this token opens a seat, and has not been shown so often that it is a flood of its own.
    pub(crate) fn accept_token(&mut self, token: Token, time: Duration) -> bool {
        self.0.iter_mut().any(|seat| seat.opens_with(token) && seat.passes.spend(1, time))
    }

    pub(crate) fn hear(&mut self, player: PlayerId, now: Duration) {
        self.change(player, |seat| seat.hear(now));
    }

    /// Starts the time for which each seat is kept again.
    pub(crate) fn keep_all(&mut self, now: Duration) {
        self.0.iter_mut().for_each(|seat| seat.keep(now));
    }

    pub(crate) fn set_ready(&mut self, players: &[PlayerId], is_ready: bool) {
        let seats = self.0.iter_mut().filter(|seat| players.contains(&seat.player));
        seats.for_each(|seat| seat.marked_ready = is_ready);
    }

    /// Starts the clock of those who keep the others waiting, unless it runs, and stops everyone else's.
    pub(crate) fn set_idlers(&mut self, idlers: &[PlayerId], now: Duration) {
        for seat in &mut self.0 {
            seat.idle_since = idlers.contains(&seat.player).then(|| seat.idle_since.unwrap_or(now));
        }
    }

    /// A chosen player is a target for one round only, so the seat does not keep that aim.
    pub(crate) fn set_aim(&mut self, player: PlayerId, aim: Aim) {
        self.change(player, |seat| seat.aim = if matches!(aim, Aim::Player(_)) { Aim::Random } else { aim });
    }

    /// `None` if the player has no seat.
    pub(crate) fn set_share(&mut self, player: PlayerId, share: Share) -> Option<()> {
        self.change(player, |seat| seat.share = share.stepped(0))
    }

    /// `None` if the player has no seat.
    pub(crate) fn set_team(&mut self, player: PlayerId, team: Team) -> Option<()> {
        self.change(player, |seat| seat.team = team)
    }

    pub(crate) fn clear_ready_marks(&mut self) {
        self.0.iter_mut().for_each(|seat| (seat.marked_ready, seat.idle_since) = (false, None));
    }

    pub(crate) fn clear_handicaps(&mut self) {
        self.0.iter_mut().for_each(|seat| seat.share = Share::FULL);
    }

    pub(crate) fn clear_set_wins(&mut self) {
        self.0.iter_mut().for_each(|seat| seat.set_wins = 0);
    }

    /// Returns whether that changes anything.
    pub(crate) fn set_set_wins(&mut self, player: PlayerId, wins: u8) -> bool {
        self.of_mut(player).is_some_and(|seat| std::mem::replace(&mut seat.set_wins, wins) != wins)
    }

    /// Shares the seats among the teams that are in use, which are at least two. `ratings` follow the seats.
    pub(crate) fn balance_teams(&mut self, ratings: &[i32]) {
        let mut teams = Team::ALL.to_vec();
        teams.retain(|&team| self.0.iter().any(|seat| seat.team == team));
        if teams.len() < 2 {
            teams = vec![Team::Red, Team::Blue];
        }
        self.0
            .iter_mut()
            .zip(even_teams(ratings, teams.len()))
            .for_each(|(seat, team)| seat.team = teams[team]);
    }

    /// `None` if the player has no seat.
    pub(crate) fn move_to(&mut self, player: PlayerId, place: usize) -> Option<()> {
        let seat = self.remove(player)?;
        self.0.insert(place.min(self.0.len()), seat);
        Some(())
    }

    pub(crate) fn count_wins(&mut self, outcome: &Outcome) {
        for standing in outcome.standings.iter() {
            self.change(standing.player, |seat| {
                seat.wins += u32::from(standing.won);
                seat.set_wins = standing.set_wins;
            });
        }
    }

    /// Lowers the shares of the better half by a rung, and raises the others. Only those who played the round
    /// out count: a forfeit says nothing of anyone's skill.
    pub(crate) fn adjust_handicaps(&mut self, outcome: &Outcome) {
        let finishers = outcome.standings.iter().filter(|each| each.ending != Some(Ending::Forfeited));
        let merits: Vec<_> = finishers.map(|each| (each.player, self.merit(each))).collect();
        for &(player, merit) in &merits {
            let balance: i32 = merits.iter().map(|(_, other)| merit.cmp(other) as i32).sum();
            self.change(player, |seat| seat.share = seat.share.stepped(0.cmp(&balance) as i8));
        }
    }

    /// How well a player did. A team's place says little of any one member, so there it is the pace of their
    /// attack after its share, which the handicaps then even out.
    fn merit(&self, standing: &Standing) -> i64 {
        if standing.team.is_none() {
            return -i64::from(standing.place);
        }
        let share = self.of(standing.player).map_or(Share::FULL, |seat| seat.share);
        i64::from(standing.stats.attack) * i64::from(share.0) * 3600 / i64::from(standing.played.0.max(1))
    }

    pub(crate) fn send_to_the_back(&mut self, player: PlayerId) {
        self.0.sort_by_key(|seat| seat.player == player);
    }

    /// Puts the winner first, then the queue as it was, then the loser. After a draw both go to the end.
    pub(crate) fn requeue(&mut self, outcome: &Outcome) {
        self.0.sort_by_key(|seat| match outcome.standings.iter().find(|each| each.player == seat.player) {
            Some(standing) if standing.won => Ordering::Less,
            Some(_) => Ordering::Greater,
            None => Ordering::Equal,
        });
    }

    fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut Seat)) -> Option<()> {
        self.of_mut(player).map(change)
    }
}
