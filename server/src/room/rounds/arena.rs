//! Everywhere that rounds are played in a room: its own succession of them, and any courts. The room has one
//! or the other at a time, so a player is in at most one round.

use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_protocol::private::MatchId;
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Options, PlayerId};
use rand::rngs::ChaCha12Rng;

use super::Rounds;
use super::counter::RoundCounter;
use super::court::Court;
use super::ending::EndedRound;
use super::phase::Phase;
use crate::room::members::{Members, Seats};
use crate::room::settings::Settings;
use crate::round::{Contestant, Round};

#[derive(Default)]
pub(crate) struct Arena {
    pub(crate) own: Rounds,
    /// A court has the number of the match that is played on it.
    pub(crate) courts: BTreeMap<MatchId, Court>,
    counter: RoundCounter,
}

impl Arena {
    pub(crate) fn court_of(&self, player: Option<PlayerId>) -> Option<(MatchId, &Court)> {
        let (&id, court) =
            self.courts.iter().find(|(_, court)| player.is_some() && court.players.contains(&player))?;
        Some((id, court))
    }

    /// The phase of the player's court, or else the room's own.
    pub(crate) fn phase_of(&self, player: Option<PlayerId>) -> &Phase {
        self.court_of(player).map_or(self.own.phase(), |(_, court)| court.phase())
    }

    pub(crate) fn phases(&self) -> impl Iterator<Item = &Phase> {
        [self.own.phase()].into_iter().chain(self.courts.values().map(Court::phase))
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.phases().any(Phase::is_playing)
    }

    /// Whether this seat has a living board in a round that is being played.
    pub(crate) fn has_living(&self, seat: Option<PlayerId>) -> bool {
        self.phase_of(seat).has_living(seat)
    }

    /// Whether this player is in a round that is being played, alive or not.
    pub(crate) fn has_playing(&self, player: PlayerId) -> bool {
        self.phase_of(Some(player)).has_playing(player)
    }

    /// The round on show that this player would be in.
    pub(crate) fn round_mut(&mut self, player: PlayerId) -> Option<&mut Round> {
        court_mut(&mut self.courts, player).map_or(self.own.phase.round_mut(), Court::round_mut)
    }

    /// The same round, while it is being played.
    pub(crate) fn playing_mut(&mut self, player: PlayerId) -> Option<&mut Round> {
        court_mut(&mut self.courts, player).map_or(self.own.phase.playing_mut(), Court::playing_mut)
    }

    pub(crate) fn each_playing_mut(&mut self) -> impl Iterator<Item = &mut Round> {
        self.own
            .phase
            .playing_mut()
            .into_iter()
            .chain(self.courts.values_mut().filter_map(Court::playing_mut))
    }

    pub(crate) fn contestant_mut(&mut self, seat: Option<PlayerId>) -> Option<&mut Contestant> {
        self.round_mut(seat?)?.contestant_mut(seat?)
    }

    pub(crate) fn may_pause(&self, player: PlayerId, members: &Members, now: Duration) -> bool {
        self.court_of(Some(player))
            .map_or_else(|| self.own.may_pause(members, now), |(_, court)| court.may_pause())
    }

    /// Takes a player who has gone out of their round, and out of the room's set.
    pub(crate) fn withdraw(
        &mut self,
        player: PlayerId,
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) {
        match court_mut(&mut self.courts, player) {
            Some(court) => court.withdraw(player, seats, now),
            None => self.own.withdraw(player, &mut self.counter, seats, settings, rng, now),
        }
    }

    /// Starts the countdown of a round of the room's own.
    pub(crate) fn deal_own(
        &mut self,
        players: &[PlayerId],
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) {
        self.own.deal(players, &mut self.counter, seats, settings, rng, now);
    }

    /// Plays the room's own round up to `now`, and returns it if it has just ended.
    pub(crate) fn play_own(
        &mut self,
        seats: &mut Seats,
        settings: &Settings,
        now: Duration,
    ) -> Option<EndedRound<'_>> {
        self.own.play(&mut self.counter, seats, settings, now)
    }

    /// Starts the countdown of a court's next round, if both its players have seats.
    pub(crate) fn deal_at(
        &mut self,
        (id, first_to): (MatchId, u8),
        seats: &mut Seats,
        settings: &Settings,
        rng: &mut ChaCha12Rng,
        now: Duration,
    ) -> Option<()> {
        let court = self.courts.get_mut(&id)?;
        let players = [court.players[0]?, court.players[1]?];
        let participants =
            players.iter().map(|&player| Some(seats.of(player)?.participant(None))).collect::<Option<_>>()?;
        seats.set_ready(&players, false);
        let options = Options { first_to, ..*settings.options() };
        court.begin(self.counter.next_round(
            participants,
            options,
            settings,
            rng,
            now + settings.setup().countdown,
        ));
        Some(())
    }

    /// Plays each court's round up to `now`. `report` makes the replay of one that ends.
    pub(crate) fn play_courts(
        &mut self,
        seats: &mut Seats,
        now: Duration,
        mut report: impl FnMut(EndedRound<'_>) -> Option<ReplayFile>,
    ) {
        for court in self.courts.values_mut() {
            court.play(&mut self.counter, seats, now, &mut report);
        }
    }

    /// When time alone next changes something.
    pub(crate) fn deadline(&self, now: Duration) -> Option<Duration> {
        self.courts.values().filter_map(|court| court.deadline(now)).chain(self.own.deadline(now)).min()
    }
}

fn court_mut(courts: &mut BTreeMap<MatchId, Court>, player: PlayerId) -> Option<&mut Court> {
    courts.values_mut().find(|court| court.players.contains(&Some(player)))
}
