//! One round: step the boards, route their attacks, settle places.

mod attacks;
mod clock;
mod contestant;
mod dealer;
mod heights;
mod input;
mod participant;
mod pause;
mod places;
mod snapshot_timer;

use std::time::Duration;

use linefeud_core::{Action, Game, Rules, State, Tick};
use linefeud_protocol::replay::{Header, Replay};
use linefeud_protocol::{
    Actions, Commentary, Director, Entrant, Flow, MAX_TRAIL, Name, Options, Outcome, PlayerId, RoomName,
    RoundInfo, Rows, Stage, Stamp,
};
use rand::Rng;
use rand::rngs::ChaCha12Rng;

use self::clock::Clock;
pub(crate) use self::contestant::Contestant;
use self::dealer::Dealer;
use self::heights::Heights;
pub(crate) use self::participant::Participant;
use self::pause::Pause;
use crate::options::RoomOptions;

/// The time that the server leaves itself to read waiting input after a stall of its own.
const CATCH_UP: Duration = Tick(6).time();

pub(crate) struct Round {
    id: u32,
    rules: Rules,
    options: Options,
    /// When targets are next picked again.
    next_aiming: Tick,
    countdown: Duration,
    is_local: bool,
    clock: Clock,
    pause: Option<Pause>,
    catching_up_until: Duration,
    contestants: Vec<Contestant>,
    first_rows: Rows,
    director: Director,
    next_review: Tick,
    heights: Heights,
    /// This generator picks targets and holes.
    rng: ChaCha12Rng,
}

impl Round {
    pub(crate) fn new(
        id: u32,
        participants: Vec<Participant>,
        setup: &RoomOptions,
        rules: Rules,
        options: Options,
        mut rng: ChaCha12Rng,
        starts: Duration,
    ) -> Self {
        let mut seed = [0; 32];
        rng.fill_bytes(&mut seed);
        let first_deal = || {
            let mut dealer = Dealer::new(rules.randomizer, seed);
            (dealer.first_board(rules.goal), dealer)
        };
        let contestant = |participant| {
            let (board, dealer) = first_deal();
            let game = Game::restore(rules, State { board, ..State::default() });
            Contestant::new(participant, game.expect("rows with holes make a possible board"), dealer, id)
        };
        Self {
            id,
            options,
            next_aiming: Tick(0),
            rules,
            countdown: setup.countdown,
            is_local: setup.is_local,
            clock: Clock::starting_at(starts),
            pause: None,
            catching_up_until: Duration::ZERO,
            first_rows: Rows::pack(&first_deal().0),
            director: Director::new(participants.iter().map(|each| each.player)),
            next_review: Tick(0),
            heights: Heights::new(participants.len()),
            contestants: participants.into_iter().map(contestant).collect(),
            rng,
        }
    }

    pub(crate) fn info(&self) -> RoundInfo {
        let entrant = |each: &Contestant| {
            let Participant { player, ref name, team, share, .. } = each.participant;
            Entrant { player, name: name.clone(), team, share }
        };
        RoundInfo { id: self.id, entrants: self.contestants.iter().map(entrant).collect() }
    }

    pub(crate) fn id(&self) -> u32 {
        self.id
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn contestants(&self) -> &[Contestant] {
        &self.contestants
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.contestants.iter().map(|each| each.participant.player)
    }

    pub(crate) fn contestant(&self, player: PlayerId) -> Option<&Contestant> {
        self.contestants.iter().find(|each| each.participant.player == player)
    }

    pub(crate) fn contestant_mut(&mut self, player: PlayerId) -> Option<&mut Contestant> {
        self.contestants.iter_mut().find(|each| each.participant.player == player)
    }

    pub(crate) fn stage(&self, now: Duration) -> Stage {
        let flow = match (self.pause, self.clock.starts_in(now)) {
            (Some(pause), _) => Flow::Paused { at: pause.at, cause: self.pause_cause(pause, now) },
            (None, Some(left)) => Flow::Countdown { left_ms: millis(left) },
            (None, None) => Flow::Running,
        };
        Stage::Round { tick: self.clock.read(now).tick, flow }
    }

    /// Whether it is too late to deal the round again or call it off. Either would undo a concession, so one
    /// in the first countdown begins the round as its first tick does.
    pub(crate) fn has_begun(&self, now: Duration) -> bool {
        self.clock.read(now).barrier != Some(Tick(0)) || self.contestants.iter().any(Contestant::has_conceded)
    }

    pub(crate) fn submit(&mut self, player: PlayerId, actions: Actions, now: Duration) {
        let clock = self.clock.read(now);
        if let Some(contestant) = self.contestant_mut(player) {
            contestant.submit(actions, clock, now);
        }
    }

    pub(crate) fn submit_for(&mut self, player: PlayerId, piece: u32, actions: &[Action], now: Duration) {
        let clock = self.clock.read(now);
        if let Some(contestant) = self.contestant_mut(player) {
            contestant.submit_for(piece, actions, clock, now);
        }
    }

    pub(crate) fn hear(&mut self, player: PlayerId, stamp: Stamp, now: Duration) {
        let clock = self.clock.read(now);
        if let Some(contestant) = self.contestant_mut(player) {
            contestant.hear(stamp, clock);
        }
    }

    pub(crate) fn forfeit(&mut self, player: PlayerId) {
        let tick = self.forfeit_tick();
        if let Some(contestant) = self.contestant_mut(player) {
            contestant.forfeit(tick);
        }
    }

    /// Returns the player's name, unless they had no living board to give up.
    pub(crate) fn concede(&mut self, player: PlayerId) -> Option<&Name> {
        let tick = self.forfeit_tick();
        let contestant = self.contestant_mut(player).filter(|each| each.is_alive())?;
        contestant.concede(tick);
        Some(&contestant.participant.name)
    }

    /// The server is late, and input may be waiting: force nobody on before it has been read.
    pub(crate) fn hold_off_forcing(&mut self, now: Duration) {
        self.catching_up_until = now + CATCH_UP;
    }

    pub(crate) fn update(&mut self, now: Duration, is_away: impl Fn(PlayerId) -> bool) {
        self.charge_absences(now);
        let clock = self.clock.read(now);
        let floor = if clock.barrier.is_none() { clock.tick.back(self.max_trail(now)) } else { Tick(0) };
        for index in 0..self.contestants.len() {
            let contestant = &mut self.contestants[index];
            let is_away = is_away(contestant.participant.player);
            let has_returned = std::mem::replace(&mut contestant.is_away, is_away) && !is_away;
            contestant.catch_up(clock, floor, now);
            while let Some(lines) = self.contestants[index].take_attack() {
                self.route(index, lines, clock.tick);
            }
            if has_returned {
                self.charge_return(index);
            }
        }
        self.review_targets(clock.tick);
        self.settle_places();
        self.end_without_people();
        self.review_pause(now);
        self.commentate(clock.tick);
    }

    /// Plays one player's input, and returns the index of their board. `None` if it takes [`Self::update`] to
    /// finish the job, which a round that `is_watched` also needs for its commentary.
    pub(crate) fn update_alone(
        &mut self,
        player: PlayerId,
        is_watched: bool,
        now: Duration,
    ) -> Option<usize> {
        let clock = self.clock.read(now);
        if clock.barrier.is_some() || is_watched && clock.tick >= self.next_review {
            return None;
        }
        let index = self.contestants.iter().position(|each| each.participant.player == player)?;
        let piece = self.contestants[index].game().piece_number();
        self.contestants[index].catch_up(clock, Tick(0), now);
        if self.contestants[index].game().piece_number() != piece {
            self.heights.measure(&self.contestants, clock.tick);
        }
        let awaits_place = |each: &Contestant| !each.is_alive() && each.place.is_none();
        (self.contestants[index].is_settled() && !self.contestants.iter().any(awaits_place)).then_some(index)
    }

    /// Nobody stays to watch the bots finish a solo game.
    fn end_without_people(&mut self) {
        let is_done = |each: &Contestant| each.participant.holder.is_bot() || each.place.is_some();
        if self.is_local && self.contestants.iter().all(is_done) {
            let tick = self.forfeit_tick();
            self.contestants
                .iter_mut()
                .filter(|each| each.place.is_none())
                .for_each(|each| each.forfeit(tick));
            self.settle_places();
        }
    }

    fn commentate(&mut self, tick: Tick) {
        self.heights.measure(&self.contestants, tick);
        self.director.observe(self.contestants.iter().map(Contestant::game));
        if tick >= self.next_review || self.contestants.iter().all(|each| each.place.is_some()) {
            self.director.review(tick);
            self.next_review = tick + Director::REVIEW_TICKS;
        }
    }

    pub(crate) fn commentary(&self) -> &Commentary {
        self.director.commentary()
    }

    /// The replay of a round that has ended with `outcome`; `None` if it was too long to record.
    pub(crate) fn take_replay(&mut self, outcome: &Outcome, room: &RoomName, ended: u64) -> Option<Replay> {
        let logs = self.contestants.iter_mut().map(Contestant::take_log).collect::<Option<_>>()?;
        let (room, first_rows, outcome) = (room.clone(), self.first_rows.clone(), outcome.clone());
        Some(Replay {
            header: Header { room, ended, rules: self.rules, round: self.info(), first_rows, outcome },
            logs,
        })
    }

    /// Sends each player their core once more, so that they see it as it ended.
    pub(crate) fn close(&mut self) {
        self.contestants.iter_mut().for_each(Contestant::owe_snapshot_at_once);
    }

    /// When [`Self::update`] next has work without a word from any client.
    pub(crate) fn deadline(&self, now: Duration) -> Option<Duration> {
        if let Some(left) = self.clock.starts_in(now) {
            return Some(now + left);
        }
        let max_trail = self.max_trail(now);
        let steps = self.living().filter_map(|each| self.clock.time_of(each.next_tick(max_trail)));
        steps.chain([self.catching_up_until]).chain(self.forfeit_time()).filter(|&time| time > now).min()
    }

    fn max_trail(&self, now: Duration) -> u32 {
        // The trail is still bounded, or a server that is always late would never force anyone on.
        if now < self.catching_up_until { 2 * MAX_TRAIL } else { MAX_TRAIL }
    }

    fn living(&self) -> impl Iterator<Item = &Contestant> {
        self.contestants.iter().filter(|each| each.is_alive())
    }
}

pub(crate) fn millis(duration: Duration) -> u32 {
    u32::try_from(duration.as_millis()).unwrap_or(u32::MAX)
}
