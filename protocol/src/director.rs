//! Follows a round and picks what is worth seeing. A server runs one for its spectators, and a replay runs
//! the same one again.

use std::cmp::Reverse;

use linefeud_core::{End, Ending, Game, Tick};

use crate::commentary::{Attack, Commentary, KnockOut, Rank};
use crate::ids::PlayerId;

/// A shot is held for at least this long.
const SHOT_TICKS: u32 = 4 * Tick::PER_SECOND;
/// How long a shot stays on a board that has gone out.
const MOURNING_TICKS: u32 = Tick::PER_SECOND;
const ATTACK_IS_NEWS: u32 = Tick::PER_SECOND;
/// A stack and its incoming garbage count as danger above this height.
const SAFE_HEIGHT: u32 = 10;
/// What one line of attack, or one row of danger, adds to a board's interest.
const LINE: u32 = 100;

#[derive(Clone)]
pub struct Director {
    subjects: Vec<Subject>,
    /// The boards in the shot, as indices of `subjects`.
    shot: Vec<usize>,
    last_cut: Tick,
    commentary: Commentary,
}

#[derive(Clone)]
struct Subject {
    rank: Rank,
    end: Option<End>,
    danger: u32,
    /// The attacks that they sent and received, which fade with each review.
    heat: u32,
    last_attacker: Option<usize>,
    /// Whom they last traded garbage with, in either direction.
    rival: Option<usize>,
}

impl Director {
    /// How often to call [`Self::review`].
    pub const REVIEW_TICKS: u32 = 12;

    pub fn new(players: impl Iterator<Item = PlayerId>) -> Self {
        let subject = |player| Subject {
            rank: Rank { player, knock_outs: 0, attack: 0 },
            end: None,
            danger: 0,
            heat: 0,
            last_attacker: None,
            rival: None,
        };
        let subjects = players.map(subject).collect();
        let mut director =
            Self { subjects, shot: Vec::new(), last_cut: Tick(0), commentary: Commentary::default() };
        director.review(Tick(0));
        director
    }

    pub fn commentary(&self) -> &Commentary {
        &self.commentary
    }

    /// `from` and `to` are indices among the round's players. Parts of one attack are joined.
    pub fn note_attack(&mut self, from: usize, to: usize, lines: u32, tick: Tick) {
        for (one, other) in [(from, to), (to, from)] {
            let subject = &mut self.subjects[one];
            subject.heat = subject.heat.saturating_add(lines.saturating_mul(LINE));
            subject.rival = Some(other);
        }
        self.subjects[to].last_attacker = Some(from);
        let (from, to) = (self.subjects[from].rank.player, self.subjects[to].rank.player);
        match self.commentary.attacks.last_mut() {
            Some(last) if (last.tick, last.from, last.to) == (tick, from, to) => {
                last.lines = last.lines.saturating_add(lines);
            }
            _ => self.commentary.attacks.push_out_oldest(Attack { tick, from, to, lines }),
        }
    }

    /// Takes in the round's boards, in their order.
    pub fn observe<'a>(&mut self, games: impl Iterator<Item = &'a Game>) {
        for (index, game) in games.enumerate() {
            self.measure(index, game);
            self.note_end(index, game);
        }
    }

    pub(crate) fn measure(&mut self, index: usize, game: &Game) {
        let (subject, state) = (&mut self.subjects[index], game.state());
        let height = state.garbage.lines().saturating_add(state.board.field().height() as u32);
        subject.danger = height.min(3 * SAFE_HEIGHT).saturating_sub(SAFE_HEIGHT) * LINE;
        subject.rank.attack = state.stats.attack;
    }

    /// Does nothing unless the game has ended since the last call.
    pub(crate) fn note_end(&mut self, index: usize, game: &Game) {
        let (subject, state) = (&mut self.subjects[index], game.state());
        let (None, Some(end)) = (subject.end, state.end) else { return };
        subject.end = Some(end);
        if end.how != Ending::ToppedOut || state.stats.risen == 0 {
            subject.last_attacker = None;
        }
        let (player, victor) = (subject.rank.player, subject.last_attacker);
        victor.into_iter().for_each(|victor| self.subjects[victor].rank.knock_outs += 1);
        if end.how != Ending::ReachedGoal {
            let by = self.knocked_out_by(index);
            self.commentary.knock_outs.push_out_oldest(KnockOut { tick: end.tick, player, by });
        }
    }

    pub fn knocked_out_by(&self, index: usize) -> Option<PlayerId> {
        let subject = &self.subjects[index];
        subject.end.and(subject.last_attacker).map(|victor| self.subjects[victor].rank.player)
    }

    pub fn knock_outs(&self, index: usize) -> u8 {
        self.subjects[index].rank.knock_outs
    }

    /// Ranks the players, and cuts to another shot if it is time.
    pub fn review(&mut self, tick: Tick) {
        let mut ranked: Vec<_> = self.subjects.iter().collect();
        ranked.sort_by_key(|each| {
            let lasted = each.end.map(|end| (end.tick, end.how));
            Reverse((lasted.is_none(), lasted, each.rank.knock_outs, each.rank.attack))
        });
        self.commentary.ranking = ranked.into_iter().map(|each| each.rank).collect();
        self.subjects.iter_mut().for_each(|each| each.heat -= each.heat.div_ceil(24));
        let recent = self.commentary.attacks.iter().filter(|attack| tick.since(attack.tick) < ATTACK_IS_NEWS);
        self.commentary.attacks = recent.copied().collect();
        if self.may_cut(tick) {
            self.cut(tick);
        }
    }

    fn living(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.subjects.len()).filter(|&index| self.subjects[index].end.is_none())
    }

    fn may_cut(&self, tick: Tick) -> bool {
        let last_end =
            self.shot.iter().filter_map(|&index| self.subjects[index].end).map(|end| end.tick).max();
        match (self.living().count(), last_end) {
            _ if self.shot.is_empty() => true,
            // The last shot stays for the result, if the winner is in it.
            (0 | 1, _) => self.living().any(|survivor| !self.shot.contains(&survivor)),
            (_, Some(end)) => tick.since(end) >= MOURNING_TICKS,
            (living, None) => living == 2 || tick.since(self.last_cut) >= SHOT_TICKS,
        }
    }

    /// Cuts to the most interesting board, and to whoever it is fighting.
    fn cut(&mut self, tick: Tick) {
        let interest = |&index: &usize| {
            let Subject { heat, danger, .. } = self.subjects[index];
            // A cut must be worth a line.
            heat.saturating_add(danger + if self.shot.contains(&index) { LINE } else { 0 })
        };
        let Some(first) = self.living().rev().max_by_key(interest) else { return };
        let rival = self.subjects[first].rival.filter(|&rival| self.subjects[rival].end.is_none());
        let second =
            rival.or_else(|| self.living().rev().filter(|&other| other != first).max_by_key(interest));
        let shot: Vec<_> = [first].into_iter().chain(second.or(self.shot.first().copied())).collect();
        if shot.iter().any(|index| !self.shot.contains(index))
            || self.shot[0] != first && self.living().count() > 2
        {
            self.commentary.focus = shot.iter().map(|&index| self.subjects[index].rank.player).collect();
            (self.shot, self.last_cut) = (shot, tick);
        }
    }
}
