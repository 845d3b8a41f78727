//! The present round, as this client knows it.

use std::time::Duration;

use linefeud_core::{Action, Impossible, Rules, Tick};
use linefeud_protocol::{
    Actions, BoardView, Commentary, Feats, Flow, Focus, OwnBoard, PlayerId, RoundInfo, Stage, Stamp, Tactic,
    Tactics,
};

use super::clock::Clock;
use super::prediction::Prediction;

pub(super) struct Round {
    pub(super) info: RoundInfo,
    /// The rules are told only to those who play.
    pub(super) rules: Option<Rules>,
    /// A map would add a kilobyte to the page's download.
    boards: Vec<(BoardView, Feats)>,
    /// Whose board came last, and so is the one that feats belong to.
    last_shown: Option<PlayerId>,
    prediction: Option<Prediction>,
    tactics: Tactics,
    pub(super) commentary: Commentary,
    /// The focus that the server was last told.
    focus: Focus,
    /// The latest knock-out: who went out, who did it, and when this client heard of it.
    knock_out: Option<(PlayerId, PlayerId, Tick)>,
    clock: Clock,
    /// The tick at which the clock stands or will stand still.
    stop: Option<Tick>,
    is_over: bool,
}

impl Round {
    pub(super) fn new(info: RoundInfo) -> Self {
        Self {
            info,
            rules: None,
            boards: Vec::new(),
            last_shown: None,
            prediction: None,
            tactics: Tactics::default(),
            commentary: Commentary::default(),
            focus: Focus::default(),
            knock_out: None,
            clock: Clock::default(),
            stop: Some(Tick(0)),
            is_over: false,
        }
    }

    pub(super) fn show(&mut self, board: BoardView) {
        self.last_shown = Some(board.player);
        if let Some(index) = self.index_of(board.player) {
            self.boards[index] = (board, Feats::default());
        } else if self.info.entrants.iter().any(|entrant| entrant.player == board.player) {
            self.boards.push((board, Feats::default()));
        }
    }

    pub(super) fn add_feats(&mut self, feats: Feats) {
        if let Some(index) = self.last_shown.and_then(|player| self.index_of(player)) {
            self.boards[index].1 = feats;
        }
    }

    pub(super) fn follow_tactics(&mut self, tactics: Tactics) {
        let fresh = tactics.iter().zip(self.tactics.iter()).filter(|(_, old)| old.knocked_out_by.is_none());
        let latest =
            fresh.filter_map(|(new, _)| Some((new.player, new.knocked_out_by?, self.tick()))).next_back();
        self.knock_out = latest.or(self.knock_out);
        self.tactics = tactics;
    }

    pub(super) fn confirm(&mut self, snapshot: &OwnBoard) -> Result<(), Impossible> {
        let Some(rules) = self.rules else { return Ok(()) };
        let confirmed = snapshot.restore(rules)?;
        match &mut self.prediction {
            Some(prediction) => prediction.confirm(snapshot, confirmed),
            None => self.prediction = Some(Prediction::new(snapshot, confirmed)),
        }
        Ok(())
    }

    /// Takes the frame that ends a packet.
    pub(super) fn follow(&mut self, stage: Stage, now: Duration) {
        let Stage::Round { tick, flow } = stage else {
            self.stop = Some(self.tick());
            self.is_over = true;
            self.prediction.iter_mut().for_each(Prediction::settle);
            return;
        };
        let stop = match flow {
            Flow::Running => None,
            Flow::Countdown { .. } => Some(tick),
            Flow::Paused { at, .. } => Some(at),
        };
        // Samples from before a stop say nothing of the time after it.
        if self.stop.is_some() && self.stop != stop || stop == Some(tick) {
            self.clock = Clock::starting_from(tick, now);
        } else {
            self.clock.hear(tick, now);
        }
        self.stop = stop;
        self.prediction.iter_mut().for_each(Prediction::rebuild);
    }

    pub(super) fn advance(&mut self, now: Duration) {
        self.clock.advance(now);
        let tick = self.tick();
        if let Some(prediction) = self.prediction.as_mut().filter(|_| !self.is_over) {
            prediction.advance_to(tick);
        }
    }

    /// Plays actions on the player's own board, and returns those that did something, for sending.
    pub(super) fn act(&mut self, actions: &[Action]) -> Option<Actions> {
        self.prediction.as_mut()?.act(actions)
    }

    /// Returns whether the focus is new, so that the server must be told.
    pub(super) fn change_focus(&mut self, focus: &Focus) -> bool {
        std::mem::replace(&mut self.focus, focus.clone()) != *focus
    }

    pub(super) fn prediction(&self) -> Option<&Prediction> {
        self.prediction.as_ref()
    }

    /// How far the player's own board has been played.
    pub(super) fn played_to(&self) -> Option<Stamp> {
        Some(Stamp { epoch: self.prediction()?.epoch(), tick: self.tick() })
    }

    pub(super) fn board(&self, player: PlayerId) -> Option<&BoardView> {
        Some(&self.boards[self.index_of(player)?].0)
    }

    pub(super) fn feats(&self, player: PlayerId) -> Option<Feats> {
        Some(self.boards[self.index_of(player)?].1)
    }

    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.boards.iter().position(|(board, _)| board.player == player)
    }

    pub(super) fn tactics(&self) -> &[Tactic] {
        &self.tactics
    }

    /// The latest knock-out: who went out, who did it, and how many ticks ago.
    pub(super) fn knock_out(&self) -> Option<(PlayerId, PlayerId, u32)> {
        self.knock_out.map(|(victim, victor, tick)| (victim, victor, self.tick().since(tick)))
    }

    pub(super) fn tick(&self) -> Tick {
        self.stop.map_or(self.clock.tick(), |stop| stop.min(self.clock.tick()))
    }

    pub(super) fn is_moving(&self) -> bool {
        self.stop.is_none_or(|stop| self.clock.tick() < stop)
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.is_moving().then(|| self.clock.next_tick())
    }
}
