//! The bot's choice of a move: a beam search over the pieces that a player can see.

pub(crate) mod driver;
mod judge;
mod threat;

use std::cmp::Reverse;

use self::threat::Threat;
use crate::clear::{Lock, Streak};
use crate::field::{Field, rows_from_top, without_row};
use crate::game::Game;
use crate::movement::Action;
use crate::piece::{Kind, Piece};
use crate::reach::{Descent, Placement, Reach};
use crate::rules::Rules;

/// How well a bot thinks, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl Level {
    pub const HIGHEST: u8 = 5;

    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::HIGHEST).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The pace that suits this level.
    pub fn pieces_per_minute(self) -> u32 {
        30 * u32::from(self.0)
    }

    fn skill(self, rules: &Rules) -> Skill {
        let plain = Skill {
            attacks: true,
            holds: false,
            builds_quads: false,
            builds_spins: false,
            keeps_run: false,
            depth: 1,
            beam: 1,
            error: 8,
        };
        let attacker = Skill { holds: true, builds_quads: true, ..plain };
        let terms = rules.scoring.terms();
        match self.0 {
            1 => Skill { attacks: false, error: 450, ..plain },
            2 => plain,
            3 => attacker,
            4 => Skill { depth: 3, beam: 6, ..attacker },
            _ => Skill {
                depth: 5,
                beam: 24,
                builds_spins: terms.counts_feats,
                keeps_run: terms.attack.has_surge(),
                ..attacker
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Skill {
    /// A bot that does not attack would rather clear its lines one at a time.
    attacks: bool,
    holds: bool,
    builds_quads: bool,
    builds_spins: bool,
    /// Whether the bot charges a surge: it clears with any spin, and holds the run until it is in danger.
    keeps_run: bool,
    /// How many pieces the bot plans for, and how many plans it keeps after each.
    depth: usize,
    beam: usize,
    /// The most that noise adds to a first move's worth.
    error: u32,
}

/// The state of the game after the placements that the search has tried so far.
#[derive(Clone, Copy)]
struct Plan {
    field: Field,
    /// The rows that hold garbage, as a bit mask.
    garbage_rows: u64,
    streak: Streak,
    threat: Threat,
    hold: Option<Kind>,
    previews_used: usize,
    /// What the plan's clears were worth.
    earned: i32,
    /// `earned`, plus what the field that is left is worth.
    worth: i32,
    first_move: usize,
}

struct Search<'a> {
    game: &'a Game,
    skill: Skill,
}

/// The actions that place the piece in play, ending in a hard drop; none if there is no piece.
/// `noise` gives random numbers, which keep two bots from playing the same game.
pub fn choose(game: &Game, level: Level, noise: &mut impl FnMut() -> u32) -> Vec<Action> {
    let Some(piece) = game.piece() else { return Vec::new() };
    let state = game.state();
    let search = Search { game, skill: level.skill(game.rules()) };
    let root = Plan {
        field: *state.board.field(),
        garbage_rows: state.board.garbage_rows(),
        streak: state.streak,
        threat: Threat::of(game),
        hold: state.hold,
        previews_used: 0,
        earned: 0,
        worth: 0,
        first_move: 0,
    };

    let held = search.after_hold(&root, piece.kind).filter(|_| !state.hold_used);
    let starts = [Some((root, piece)), held]
        .map(|start| start.map(|(plan, piece)| (plan, search.reach(&plan, piece))));
    let mut first_moves = Vec::new();
    let mut plans = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        let Some((plan, reach)) = start else { continue };
        for placement in reach.placements() {
            let error = (noise() % search.skill.error) as i32;
            let plan = Plan { first_move: first_moves.len(), earned: error, ..*plan };
            plans.push(search.after_placing(&plan, &placement));
            first_moves.push((index == 1, reach, placement));
        }
    }

    let Some(best) = search.best(plans) else { return Vec::new() };
    let (holds, reach, placement) = &first_moves[best.first_move];
    holds.then_some(Action::Hold).into_iter().chain(reach.path(placement)).collect()
}

impl Search<'_> {
    fn best(&self, mut plans: Vec<Plan>) -> Option<Plan> {
        for _ in 1..self.skill.depth {
            plans.sort_unstable_by_key(|plan| Reverse(plan.worth));
            plans.dedup_by(|a, b| a.field == b.field && a.hold == b.hold);
            plans.truncate(self.skill.beam);
            let mut longer = Vec::new();
            plans.iter().for_each(|plan| self.extend(plan, &mut longer));
            if longer.is_empty() {
                break;
            }
            plans = longer;
        }
        plans.into_iter().max_by_key(|plan| plan.worth)
    }

    fn extend(&self, plan: &Plan, longer: &mut Vec<Plan>) {
        let starts = match self.game.previews().get(plan.previews_used) {
            Some(&kind) => {
                let Some(piece) = self.entry(plan, kind) else { return };
                let plan = Plan { previews_used: plan.previews_used + 1, ..*plan };
                [Some((plan, piece)), self.after_hold(&plan, kind)]
            }
            // Whatever comes next can be swapped for the held piece. Without this, a plan that fills
            // the hold would be a piece shorter than the rest, and never chosen.
            None => {
                let held = plan.hold.and_then(|kind| self.entry(plan, kind));
                [held.map(|piece| (Plan { hold: None, ..*plan }, piece)), None]
            }
        };
        for (plan, piece) in starts.into_iter().flatten() {
            longer.extend(
                self.reach(&plan, piece).placements().map(|placed| self.after_placing(&plan, &placed)),
            );
        }
    }

    fn entry(&self, plan: &Plan, kind: Kind) -> Option<Piece> {
        plan.field.entry(kind, plan.streak, self.game.rules().scoring)
    }

    fn reach(&self, plan: &Plan, piece: Piece) -> Reach {
        Reach::explore_under(&plan.field, piece, self.game.rules(), Descent::ToFloor)
    }

    fn after_hold(&self, plan: &Plan, current: Kind) -> Option<(Plan, Piece)> {
        let next = plan.hold.or_else(|| self.game.previews().get(plan.previews_used).copied())?;
        let piece = self.entry(plan, next).filter(|_| self.skill.holds && self.game.rules().hold)?;
        let previews_used = plan.previews_used + usize::from(plan.hold.is_none());
        Some((Plan { hold: Some(current), previews_used, ..*plan }, piece))
    }

    fn after_placing(&self, plan: &Plan, placement: &Placement) -> Plan {
        let mut plan = *plan;
        let style = judge::Style::for_field(&plan.field, plan.threat.rows(), self.skill);
        let rows = plan.field.place(placement.piece);
        let lock =
            Lock { rows, garbage_rows: plan.garbage_rows, spin: placement.spin, tick: self.game.tick() };
        plan.garbage_rows = rows_from_top(rows).fold(plan.garbage_rows, without_row);
        let run_before = plan.streak.hard_clears;
        let clear = plan.streak.judge(lock, &plan.field, self.game.rules().scoring);
        plan.earned +=
            style.of_lock(placement.piece, &clear) + style.of_run(run_before, plan.streak.hard_clears);
        // A surge is also a shield, and only a bot that follows the queue can tell when to spend it.
        if self.skill.keeps_run {
            plan.threat.follow(&clear);
            plan.earned -= judge::TOPPING_OUT * i32::from(plan.threat.has_buried(&plan.field));
        }
        plan.worth = plan.earned + style.of_field(&plan.field, plan.threat.rows());
        plan
    }
}
