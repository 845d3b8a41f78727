//! Keeps the views of one place up to date: of the room's own rounds, or of one court.

use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{
    BoardView, Feats, Message, Outcome, Roster, ServerMessage, Stage, Tallies, Thumbnail,
};

use crate::room::rounds::Phase;
use crate::room::views::{DelayedViews, OVERVIEW_INTERVAL, Slot, Views};
use crate::round::Round;

/// With more boards than this, most are thumbnails on any screen.
const BIG_ROUND: usize = 16;

#[derive(Default)]
pub(crate) struct Broadcast {
    /// No two broadcasts of a room have the same number, so a viewer's channel notices a change of place.
    pub(crate) number: u32,
    pub(crate) live: Views,
    delayed: DelayedViews,
    /// The ids of the round and of the outcome that were last posted.
    round: Option<u32>,
    outcome: Option<u32>,
    /// For each contestant, the count of changes that their posted board includes.
    board_changes: Vec<u64>,
    next_overview: Duration,
}

impl Broadcast {
    pub(super) fn numbered(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    /// The views and the stage for those who watch with a delay; `None` if the room has no delay.
    pub(crate) fn delayed(&self, now: Duration) -> Option<(&Views, Stage)> {
        self.delayed.on_show(now)
    }

    /// The round that spectators are shown, as its encoded introduction.
    pub(super) fn watched_round(&self, now: Duration) -> Option<&Arc<[u8]>> {
        self.delayed(now).map_or(&self.live, |(views, _)| views).introduction.as_ref()
    }

    pub(super) fn forget_the_past(&mut self) {
        self.delayed.forget();
    }

    /// Offers the replay of the round that has just ended, to each viewer once they see its result.
    pub(super) fn post_replay(&mut self, replay: Option<ReplayFile>) {
        self.live.replay = replay.map(Arc::new);
    }

    /// Whether that is another result than the one that is posted.
    pub(super) fn is_new(&self, outcome: &Outcome) -> bool {
        self.outcome != Some(outcome.id)
    }

    /// Posts the phase and the boards. In a big round the views that concern all the boards are held back, and
    /// this returns until when.
    pub(super) fn post_round(
        &mut self,
        phase: &Phase,
        outcome: Option<&(Outcome, Tallies)>,
        now: Duration,
    ) -> Option<Duration> {
        self.follow_rounds(phase, outcome);
        self.live.post_stage(phase.stage(now));
        let is_big = phase.contestants().len() > BIG_ROUND;
        let is_held_back = is_big && phase.is_playing() && now < self.next_overview;
        let round = phase.round()?;
        (0..round.contestants().len()).for_each(|board| self.post_board(round, board));
        if !is_held_back {
            self.next_overview = now + OVERVIEW_INTERVAL;
            self.post_overview(round, is_big);
        }
        is_held_back.then_some(self.next_overview)
    }

    pub(super) fn post_board(&mut self, round: &Round, board: usize) {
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

    pub(super) fn follow_roster(&mut self, roster: &Roster) {
        self.delayed.follow_roster(roster);
    }

    /// Passes what is posted on to those who watch with a delay, and returns when that next has work.
    pub(super) fn copy_for_later(
        &mut self,
        phase: &Phase,
        delay: Duration,
        now: Duration,
    ) -> Option<Duration> {
        if delay.is_zero() {
            self.delayed.forget();
            return None;
        }
        self.delayed.follow(&self.live, phase.stage(now), delay, now)
    }

    fn follow_rounds(&mut self, phase: &Phase, outcome: Option<&(Outcome, Tallies)>) {
        let round = phase.round();
        if self.round != round.map(Round::id) {
            self.round = round.map(Round::id);
            self.live.take_down_round();
            self.live.introduction = round.map(|round| ServerMessage::Round(round.info()).to_packet().into());
            self.board_changes = vec![0; phase.contestants().len()];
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

    /// Posts the views that concern all the boards.
    fn post_overview(&mut self, round: &Round, is_big: bool) {
        for (board, each) in round.contestants().iter().enumerate().filter(|_| is_big) {
            let thumbnail = Thumbnail::of(each.participant.player, each.game());
            self.live.post(Slot::Thumbnail(board), ServerMessage::Thumbnail(thumbnail));
        }
        self.live.post(Slot::Tactics, ServerMessage::Tactics(round.tactics()));
        self.live.post(Slot::Commentary, ServerMessage::Commentary(round.commentary().clone()));
    }
}
