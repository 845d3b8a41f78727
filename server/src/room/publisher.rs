//! Keeps a room's views up to date with the room.

use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::private::OptionSet;
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{
    BoardView, Feats, Message, OlderClients, Roster, SeatView, ServerMessage, Stage, Thumbnail,
};

use super::audience::Audience;
use super::members::{Members, Seat};
use super::rounds::{Phase, Rounds};
use super::settings::Settings;
use super::views::{DelayedViews, OVERVIEW_INTERVAL, Slot, Views};
use crate::round::Round;

/// With more boards than this, most are thumbnails on any screen.
const BIG_ROUND: usize = 16;

#[derive(Default)]
pub(super) struct Publisher {
    live: Views,
    delayed: DelayedViews,
    /// The options, the older clients, and the ids of the round and of the outcome, that were last posted.
    options: Option<OptionSet>,
    older_clients: OlderClients,
    round: Option<u32>,
    outcome: Option<u32>,
    /// For each contestant, the count of changes that their posted board includes.
    board_changes: Vec<u64>,
    next_overview: Duration,
}

impl Publisher {
    pub(super) fn live(&self) -> &Views {
        &self.live
    }

    /// The views and the stage for those who watch with a delay; `None` if the room has no delay.
    pub(super) fn delayed(&self, now: Duration) -> Option<(&Views, Stage)> {
        self.delayed.on_show(now)
    }

    /// Posts all that has changed, and returns when something that it has held back is due.
    pub(super) fn publish(
        &mut self,
        rounds: &Rounds,
        members: &Members,
        audience: &Audience,
        settings: &Settings,
        now: Duration,
    ) -> Option<Duration> {
        let phase = rounds.phase();
        self.follow_rounds(rounds);
        if members.is_empty() {
            self.delayed.forget();
        }
        self.live.post_stage(phase.stage(now));
        let options = settings.option_set();
        if self.options.replace(options) != Some(options) {
            self.live.post(Slot::Options, ServerMessage::Options(options.values()));
        }
        if self.older_clients != *audience.older_clients() {
            self.older_clients.clone_from(audience.older_clients());
            self.live.post(Slot::OlderClients, ServerMessage::OlderClients(self.older_clients.clone()));
        }
        let is_big = phase.contestants().len() > BIG_ROUND;
        let is_held_back = is_big && phase.is_playing() && now < self.next_overview;
        if !is_held_back {
            self.next_overview = now + OVERVIEW_INTERVAL;
            let roster = roster(phase, members, audience, settings, now);
            if !settings.spectator_delay().is_zero() {
                self.delayed.follow_roster(&roster);
            }
            self.live.post(Slot::Roster, ServerMessage::Roster(roster));
        }
        if let Some(round) = phase.round() {
            (0..round.contestants().len()).for_each(|board| self.post_board(round, board));
            if !is_held_back {
                self.post_overview(round, is_big);
            }
        }
        let next_copy = self.copy_for_later(phase, settings, now);
        next_copy.into_iter().chain(is_held_back.then_some(self.next_overview)).min()
    }

    /// Does the work of [`Self::publish`] when only this board can have changed.
    pub(super) fn publish_board(
        &mut self,
        board: usize,
        phase: &Phase,
        settings: &Settings,
        now: Duration,
    ) -> Option<Duration> {
        self.post_board(phase.round()?, board);
        self.copy_for_later(phase, settings, now)
    }

    /// Offers the replay of the round that has just ended, to each viewer once they see its result.
    pub(super) fn post_replay(&mut self, replay: Option<ReplayFile>) {
        self.live.replay = replay.map(Arc::new);
    }

    fn follow_rounds(&mut self, rounds: &Rounds) {
        let encoded = |message: ServerMessage| Arc::from(message.to_packet());
        let (round, outcome) = (rounds.phase().round(), rounds.outcome());
        if self.round != round.map(Round::id) {
            self.round = round.map(Round::id);
            self.live.take_down_round();
            self.live.introduction = round.map(|round| encoded(ServerMessage::Round(round.info())));
            self.board_changes = vec![0; rounds.phase().contestants().len()];
            self.next_overview = Duration::ZERO;
        }
        if self.outcome != outcome.map(|(outcome, _)| outcome.id) {
            self.outcome = outcome.map(|(outcome, _)| outcome.id);
            self.live.outcome = outcome.cloned().map(|(outcome, tallies)| {
                let mut packet = ServerMessage::Outcome(outcome).to_packet();
                ServerMessage::Tallies(tallies).write(&mut packet);
                Arc::from(packet)
            });
        }
    }

    fn post_board(&mut self, round: &Round, board: usize) {
        let contestant = &round.contestants()[board];
        if std::mem::replace(&mut self.board_changes[board], contestant.changes) != contestant.changes {
            let view = BoardView::of(contestant.participant.player, contestant.game());
            let feats = Some(Feats::of(contestant.game())).filter(|feats| *feats != Feats::default());
            self.live.post_with(
                Slot::Board(board),
                ServerMessage::Board(view),
                feats.map(ServerMessage::Feats),
            );
        }
    }

    /// Posts the views that concern all the boards.
    fn post_overview(&mut self, round: &Round, is_big: bool) {
        for (board, each) in round.contestants().iter().enumerate().filter(|_| is_big) {
            let thumbnail = Thumbnail::of(each.participant.player, each.game());
            self.live.post(Slot::Thumbnail(board), ServerMessage::Thumbnail(thumbnail));
        }
        self.live.post(Slot::Tactics, ServerMessage::Tactics(round.tactics()));
        self.live.post(Slot::Commentary, ServerMessage::Commentary(round.commentary().clone()));
    }

    /// Passes what is posted on to those who watch with a delay, and returns when that next has work.
    fn copy_for_later(&mut self, phase: &Phase, settings: &Settings, now: Duration) -> Option<Duration> {
        self.delayed.follow(&self.live, phase.stage(now), settings.spectator_delay(), now)
    }
}

fn roster(
    phase: &Phase,
    members: &Members,
    audience: &Audience,
    settings: &Settings,
    now: Duration,
) -> Roster {
    let seat_view = |seat: &Seat| {
        let contestant = phase.round().and_then(|round| round.contestant(seat.player));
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
        min_players: settings.setup().min_players,
        spectators: audience.count(),
        watchers: audience.newest().clone(),
    }
}
