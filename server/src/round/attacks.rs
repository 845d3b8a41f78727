//! Whom each player aims at, and what becomes of their attacks.

use std::cmp::Reverse;

use linefeud_core::{Garbage, Tick, WIDTH};
use linefeud_protocol::{Aim, PlayerId, Tactic, Tactics};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Round;
use super::contestant::Contestant;

/// How often aims that follow the state of the round are taken again, besides at each attack.
const AIMING_TICKS: u32 = 30;

/// One line, times a full share and a plain multiplier, which are both in percent.
const WHOLE_LINE: u64 = 100 * 100;

impl Round {
    pub(crate) fn aim(&mut self, player: PlayerId, aim: Aim) {
        if let Some(index) = self.contestants.iter().position(|each| each.participant.player == player) {
            self.contestants[index].participant.aim = aim;
            self.pick_target(index);
        }
    }

    pub(crate) fn tactics(&self) -> Tactics {
        let player = |index: usize| self.contestants[index].participant.player;
        let tactic = |(index, each): (usize, &Contestant)| Tactic {
            player: each.participant.player,
            aim: each.participant.aim,
            target: each.target.filter(|_| each.is_alive()).map(player),
            knocked_out_by: self.director.knocked_out_by(index),
        };
        self.contestants.iter().enumerate().map(tactic).collect()
    }

    /// Whom a living player aims at.
    pub(crate) fn target_of(&self, contestant: &Contestant) -> Option<PlayerId> {
        contestant.target.map(|target| self.contestants[target].participant.player)
    }

    /// A target that is out is replaced at once.
    pub(super) fn review_targets(&mut self, tick: Tick) {
        let is_time = tick >= self.next_aiming;
        if is_time {
            self.next_aiming = tick + AIMING_TICKS;
        }
        for index in 0..self.contestants.len() {
            let contestant = &self.contestants[index];
            if contestant.is_alive()
                && (is_time || contestant.target.is_some_and(|target| !self.contestants[target].is_alive()))
            {
                self.pick_target(index);
            }
        }
    }

    /// Scales an attack and queues it on the attacker's target. Without a living one it is discarded.
    pub(super) fn route(&mut self, attacker: usize, lines: u32, tick: Tick) {
        self.pick_target(attacker);
        let contestant = &mut self.contestants[attacker];
        contestant.carry += u64::from(lines)
            * u64::from(contestant.participant.share.0)
            * u64::from(self.options.multiplier_percent);
        let mut left = u32::try_from(contestant.carry / WHOLE_LINE).unwrap_or(u32::MAX);
        contestant.carry %= WHOLE_LINE;
        let Some(target) = contestant.target.filter(|_| left > 0) else { return };

        contestant.sent = contestant.sent.saturating_add(left);
        self.director.note_attack(attacker, target, left, tick);
        let (due, messiness) =
            (tick + self.rules.garbage_delay.into(), self.options.messiness_percent.into());
        let mut hole = self.rng.random_range(0..WIDTH as u8);
        while left > 0 {
            let lines = (1..left).find(|_| self.rng.random_ratio(messiness, 100)).unwrap_or(left);
            self.contestants[target].queue_garbage(Garbage { lines, hole, due }, attacker);
            hole = (hole + self.rng.random_range(1..WIDTH as u8)) % WIDTH as u8;
            left -= lines;
        }

        self.contestants[attacker].target = None;
        self.pick_target(attacker);
    }

    /// Keeps the present target if none suits the aim better.
    fn pick_target(&mut self, index: usize) {
        let me = &self.contestants[index];
        let appeal = |other: &Contestant| {
            let state = other.game().state();
            match me.participant.aim {
                Aim::Random => 0,
                Aim::Even => -i64::from(state.stats.received),
                Aim::Attackers => i64::from(other.is_alive() && other.target == Some(index)),
                Aim::Weakest => state.board.field().height() as i64 + i64::from(state.garbage.lines()),
                Aim::Player(player) => i64::from(other.participant.player == player),
            }
        };
        let opponents = self
            .contestants
            .iter()
            .enumerate()
            .filter(|(_, each)| each.is_alive() && each.participant.side() != me.participant.side());
        let order = |&(other, each): &(usize, &Contestant)| Reverse((appeal(each), me.target == Some(other)));
        let best = opponents.clone().map(|opponent| order(&opponent)).min();
        let target = opponents
            .filter(|opponent| Some(order(opponent)) == best)
            .choose(&mut self.rng)
            .map(|(other, _)| other);

        let chosen = target.map(|target| Aim::Player(self.contestants[target].participant.player));
        let me = &mut self.contestants[index];
        me.target = target;
        if matches!(me.participant.aim, Aim::Player(_)) && chosen != Some(me.participant.aim) {
            me.participant.aim = Aim::Random;
        }
    }
}
