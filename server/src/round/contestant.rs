//! One player's core, and all that may change it.

use std::time::Duration;

use linefeud_core::{Action, Ending, Event, Game, Garbage, Tick};
use linefeud_protocol::replay::{Log, Recorder, Step};
use linefeud_protocol::{Actions, OwnBoard, Stamp};

use super::clock::Reading;
use super::dealer::Dealer;
use super::input::Input;
use super::participant::Participant;
use super::snapshot_timer::SnapshotTimer;

/// A player has stopped playing after this many ticks without an action.
const IDLE_AFTER: u32 = 20 * Tick::PER_SECOND;

pub(crate) struct Contestant {
    pub(crate) participant: Participant,
    pub(crate) place: Option<u8>,
    pub(crate) wants_pause: bool,
    /// Whether the leader or the operator sent them out while their board lived.
    was_expelled: bool,
    has_conceded: bool,
    pub(super) is_away: bool,
    /// The tick of the player's last action, or since which one is awaited; and which of the two it is.
    quiet_since: Tick,
    has_acted: bool,
    /// How long the round has waited for this player.
    pub(super) absence: Duration,
    /// The target's index among the round's contestants.
    pub(super) target: Option<usize>,

    /// What scaling has left of earlier attacks, in ten-thousandths of a line.
    pub(super) carry: u64,
    /// The lines that have reached an opponent.
    pub(super) sent: u32,
    pub(super) best_combo: u16,
    /// This count rises whenever the core may look different.
    pub(crate) changes: u64,
    game: Game,
    dealer: Dealer,
    input: Input,
    recorder: Recorder,
    /// The latest tick that the client says it has played to.
    played_to: Tick,
    /// Attacks that are not routed yet.
    attacks: Vec<u32>,
    snapshots: SnapshotTimer,
}

impl Contestant {
    pub(super) fn new(participant: Participant, game: Game, dealer: Dealer, round: u32) -> Self {
        let mut contestant = Self {
            participant,
            was_expelled: false,
            has_conceded: false,
            place: None,
            wants_pause: false,
            is_away: false,
            quiet_since: Tick(0),
            has_acted: false,
            absence: Duration::ZERO,
            target: None,
            sent: 0,
            best_combo: 0,
            changes: 0,
            recorder: Recorder::default(),
            carry: 0,
            game,
            dealer,
            input: Input::new(round),
            played_to: Tick(0),
            attacks: Vec::new(),
            snapshots: SnapshotTimer::new(),
        };
        contestant.play(|_, _| None);
        contestant
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn is_alive(&self) -> bool {
        !self.game.is_over()
    }

    /// Whether the player had stopped playing by the time that their board did. Whoever concedes is there.
    pub(crate) fn is_idle(&self) -> bool {
        let has_topped_out = self.game.state().end.is_some_and(|end| end.how == Ending::ToppedOut);
        let is_quiet = self.game.tick().since(self.quiet_since) >= IDLE_AFTER;
        is_quiet && !self.has_conceded || has_topped_out && !self.has_acted
    }

    /// Asks the player to show again that they are playing, as they have to at the start of a round.
    pub(super) fn await_action(&mut self) {
        (self.quiet_since, self.has_acted) = (self.game.tick(), false);
    }

    pub(crate) fn was_expelled(&self) -> bool {
        self.was_expelled
    }

    /// Notes that the player is being sent out. Someone who is out already keeps their result.
    pub(crate) fn expel(&mut self) {
        self.was_expelled = self.is_alive();
    }

    /// The player has come back on a new link, so whatever is on its way from the old one is dropped.
    pub(crate) fn reconnect(&mut self, clocked: bool) {
        self.participant.clocked = clocked;
        self.start_new_epoch();
    }

    pub(super) fn submit(&mut self, actions: Actions, clock: Reading, now: Duration) {
        if self.is_alive() && self.input.push(actions, clock.tick, now).is_err() {
            self.start_new_epoch();
        }
    }

    /// Takes a seated bot's actions. It needs no epoch: its move is dropped if the piece has gone.
    pub(super) fn submit_for(&mut self, piece: u32, actions: &[Action], clock: Reading, now: Duration) {
        if !actions.is_empty() && self.game.piece_number() == piece && clock.takes(clock.tick) {
            let (epoch, sequence) = (self.input.epoch, self.input.applied + 1);
            self.submit(
                Actions { epoch, sequence, tick: None, piece, actions: actions.iter().copied().collect() },
                clock,
                now,
            );
        }
    }

    pub(super) fn hear(&mut self, stamp: Stamp, clock: Reading) {
        if stamp.epoch == self.input.epoch {
            self.played_to = stamp.tick.min(clock.tick);
        }
    }

    /// Applies the actions whose tick has come, then advances the core to `floor` if it is behind that.
    pub(super) fn catch_up(&mut self, clock: Reading, floor: Tick, now: Duration) {
        while let Some((stamp, Actions { piece, actions, .. })) = self.input.pop(clock) {
            self.advance_to(stamp);
            (self.quiet_since, self.has_acted) = (self.game.tick(), true);
            // A player without a clock predicts nothing, and is waiting to see this.
            if self.participant.clocked {
                self.snapshots.owe_soon(now)
            } else {
                self.snapshots.owe_at_once()
            }
            for &action in actions.iter() {
                if self.game.piece_number() != piece {
                    self.start_new_epoch();
                    break;
                }
                self.play(|game, mut events| game.act(action, &mut events).then_some(action));
            }
        }
        self.advance_to(if self.participant.clocked { self.played_to.max(floor) } else { clock.tick });
        while self.is_alive()
            && let Some(row) = self.dealer.next_row(&self.game)
        {
            // No round has so many boards, so a replay takes the row for nobody's attack.
            self.queue_garbage(row, u8::MAX.into());
        }

        self.snapshots.note_piece(self.game.piece_number(), now);
    }

    /// Whether no action waits for its tick, and no attack for its target.
    pub(super) fn is_settled(&self) -> bool {
        self.input.next_stamp().is_none() && self.attacks.is_empty()
    }

    /// The next tick at which [`Self::catch_up`] has work without a word from the client.
    pub(super) fn next_tick(&self, max_trail: u32) -> Tick {
        let forced = self.game.tick() + if self.participant.clocked { max_trail + 1 } else { 1 };
        self.input.next_stamp().map_or(forced, |stamp| stamp.min(forced))
    }

    pub(super) fn take_attack(&mut self) -> Option<u32> {
        (!self.attacks.is_empty()).then(|| self.attacks.remove(0))
    }

    /// `from` is the attacker's index among the round's contestants.
    pub(super) fn queue_garbage(&mut self, garbage: Garbage, from: usize) {
        self.game.queue_garbage(garbage);
        self.impose(Step::Garbage { garbage, from: from as u8 });
    }

    pub(super) fn forfeit(&mut self, tick: Tick) {
        if self.is_alive() {
            self.game.forfeit(tick);
            self.impose(Step::Forfeit(tick));
        }
    }

    pub(super) fn concede(&mut self, tick: Tick) {
        self.has_conceded = true;
        self.forfeit(tick);
    }

    /// Whether the player forfeited by their own choice, and not by leaving or staying away.
    pub(crate) fn has_conceded(&self) -> bool {
        self.has_conceded
    }

    /// `None` if the game was too long to record.
    pub(super) fn take_log(&mut self) -> Option<Log> {
        std::mem::take(&mut self.recorder).finish(&self.game)
    }

    fn start_new_epoch(&mut self) {
        self.input.raise_epoch();
        self.owe_snapshot_at_once();
    }

    pub(crate) fn snapshot_due(&self) -> Option<Duration> {
        self.snapshots.due
    }

    /// The core for its owner, if a frame that is sent now should carry it.
    pub(crate) fn take_snapshot(&mut self, now: Duration) -> Option<OwnBoard> {
        let is_owed = self.snapshots.take(self.game.piece_number(), now);
        is_owed.then(|| OwnBoard::of(&self.game, self.input.epoch, self.input.applied))
    }

    pub(crate) fn owe_snapshot_at_once(&mut self) {
        self.snapshots.owe_at_once();
    }

    /// Notes a change that the owner cannot have predicted.
    fn impose(&mut self, step: Step) {
        self.recorder.record(self.game.tick(), step);
        self.changes += 1;
        self.owe_snapshot_at_once();
    }

    fn advance_to(&mut self, tick: Tick) {
        if tick > self.game.tick() && self.is_alive() {
            self.play(|game, mut events| {
                game.advance_to(tick, &mut events);
                None
            });
        }
    }

    /// Changes the core, deals it full again, and notes what came of both. `change` returns the action that
    /// took effect, if any.
    fn play(&mut self, change: impl FnOnce(&mut Game, &mut dyn FnMut(Event)) -> Option<Action>) {
        let mut events = |event| match event {
            Event::Attacked(lines) => self.attacks.push(lines),
            Event::Ended(_) => self.snapshots.owe_at_once(),
            Event::Cleared(clear) => self.best_combo = self.best_combo.max(clear.combo),
            _ => {}
        };
        let action = change(&mut self.game, &mut events);
        let tick = self.game.tick();
        action.into_iter().for_each(|action| self.recorder.record(tick, Step::Act(action)));
        let next = || {
            let kind = self.dealer.next();
            self.recorder.record(tick, Step::Deal(kind));
            Some(kind)
        };
        self.game.deal(next, &mut events);
        self.changes += 1;
    }
}
