//! Keeps a room's views up to date with the room.

mod broadcast;
mod courts;

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::private::{Glimpses, MatchId, OlderClients, OptionSet};
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{PlayerId, Roster, SeatView, ServerMessage};

pub(super) use self::broadcast::Broadcast;
use self::courts::CourtBroadcasts;
use super::audience::Audience;
use super::members::{Members, Seat};
use super::rounds::Arena;
use super::settings::Settings;
use super::views::Slot;

const GLIMPSE_INTERVAL: Duration = Tick(3).time();

#[derive(Default)]
pub(super) struct Publisher {
    /// The room's own rounds. What is about the room is posted here, and shared with the courts.
    own: Broadcast,
    courts: CourtBroadcasts,
    /// The options and the older clients that were last posted.
    options: Option<OptionSet>,
    older_clients: OlderClients,
    /// `None` while no glimpses are posted.
    next_glimpses: Option<Duration>,
}

impl Publisher {
    pub(super) fn own(&self) -> &Broadcast {
        &self.own
    }

    pub(super) fn of_court(&self, id: MatchId) -> Option<&Broadcast> {
        self.courts.of(id)
    }

    /// The court that is most worth watching.
    pub(super) fn featured(&self) -> Option<MatchId> {
        self.courts.featured()
    }

    /// Posts a view that is about the room.
    pub(super) fn post(&mut self, slot: Slot, message: ServerMessage) {
        self.own.live.post(slot, message);
    }

    pub(super) fn post_replay(&mut self, replay: Option<ReplayFile>) {
        self.own.post_replay(replay);
    }

    /// Posts all that has changed, and returns when something that it has held back is due.
    pub(super) fn publish(
        &mut self,
        arena: &Arena,
        members: &Members,
        audience: &Audience,
        settings: &Settings,
        now: Duration,
    ) -> Option<Duration> {
        let (phase, delay) = (arena.own.phase(), settings.spectator_delay());
        if members.is_empty() {
            self.own.forget_the_past();
        }
        let options = settings.option_set();
        if self.options.replace(options) != Some(options) {
            self.post(Slot::Options, ServerMessage::Options(options.values()));
        }
        if self.older_clients != *audience.older_clients() {
            self.older_clients.clone_from(audience.older_clients());
            self.post(Slot::OlderClients, ServerMessage::OlderClients(self.older_clients.clone()));
        }
        let (held_back_until, mut for_courts) = (self.own.post_round(phase, arena.own.outcome(), now), None);
        if held_back_until.is_none() {
            let roster = roster(arena, members, audience, settings, now);
            let for_the_delay = (!delay.is_zero()).then(|| roster.clone());
            self.post(Slot::Roster, ServerMessage::Roster(roster));
            for_the_delay.iter().for_each(|roster| self.own.follow_roster(roster));
            for_courts = self.courts.publish(arena, (&self.own.live, for_the_delay.as_ref()), delay, now);
        }
        // Under a delay, whoever asks for glimpses needs those from before they asked.
        self.post_glimpses(arena, audience.wants_glimpses() || !delay.is_zero(), now);
        let next_copy = self.own.copy_for_later(phase, delay, now);
        [held_back_until, for_courts, self.next_glimpses, next_copy].into_iter().flatten().min()
    }

    /// Does the work of [`Self::publish`] when only this player's board, at that index, can have changed.
    pub(super) fn publish_board(
        &mut self,
        (player, board): (PlayerId, usize),
        arena: &Arena,
        settings: &Settings,
        now: Duration,
    ) -> Option<Duration> {
        let (broadcast, phase) = match arena.court_of(Some(player)) {
            Some((id, court)) => (self.courts.of_mut(id)?, court.phase()),
            None => (&mut self.own, arena.own.phase()),
        };
        broadcast.post_board(phase.round()?, board);
        broadcast.copy_for_later(phase, settings.spectator_delay(), now)
    }

    fn post_glimpses(&mut self, arena: &Arena, may_be_seen: bool, now: Duration) {
        let is_wanted = may_be_seen && arena.courts.values().any(|court| court.phase().round().is_some());
        if is_wanted && self.next_glimpses.is_none_or(|due| due <= now) {
            self.next_glimpses = Some(now + GLIMPSE_INTERVAL);
            self.post(Slot::Glimpses, ServerMessage::Glimpses(courts::glimpses(arena, now)));
        } else if !is_wanted && self.next_glimpses.take().is_some() {
            self.post(Slot::Glimpses, ServerMessage::Glimpses(Glimpses::default()));
        }
    }
}

fn roster(
    arena: &Arena,
    members: &Members,
    audience: &Audience,
    settings: &Settings,
    now: Duration,
) -> Roster {
    let seat_view = |seat: &Seat| {
        let contestant =
            arena.phase_of(Some(seat.player)).round().and_then(|round| round.contestant(seat.player));
        SeatView {
            player: seat.player,
            name: seat.name.clone(),
            is_bot: seat.holder.is_bot(),
            wins: seat.wins,
            set_wins: seat.set_wins,
            team: settings.team_in_play(seat.team),
            share: seat.share,
            ready: seat.is_ready(),
            is_warned: seat.is_warned(now),
            presence: seat.presence(now),
            wants_pause: contestant.is_some_and(|each| each.wants_pause),
            place: contestant.and_then(|each| each.place),
        }
    };
    Roster {
        seats: members.seats().iter().map(seat_view).collect(),
        leader: members.leader(),
        options: *settings.options(),
        min_players: settings.min_players() as u8,
        spectators: audience.count(),
        watchers: audience.newest().clone(),
    }
}
