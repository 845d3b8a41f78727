//! Plays the search's moves at a person's kind of pace. A client's bot and a server's seated bot both use
//! it. It only asks for a search, so that a server can run that on another thread.

use std::time::Duration;

use super::Level;
use crate::game::Game;
use crate::movement::Action;

pub struct BotDriver {
    level: Level,
    per_piece: Duration,
    /// When the next piece is due to be dropped; `None` while there is nothing to play.
    next_drop: Option<Duration>,
    /// The number of the piece that has a plan, and that plan.
    plan: Option<(u32, Plan)>,
}

enum Plan {
    /// The search has been asked, and its move is to be played whole.
    AwaitsDrop,
    /// The search has been asked, and its move is to be played only as far as the way down.
    AwaitsSteering,
    /// The piece is over its place, and these actions take it down.
    Steered(Vec<Action>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum BotStep {
    /// Run [`super::choose`] on the game, and bring its move to [`BotDriver::follow`]. If none is brought,
    /// the driver asks again when the next piece is due.
    Search,
    Play(Vec<Action>),
}

impl BotDriver {
    /// Without `per_piece` the pace suits the level.
    pub fn new(level: Level, per_piece: Option<Duration>) -> Self {
        let per_piece = per_piece.unwrap_or(Duration::from_secs(60) / level.pieces_per_minute());
        Self { level, per_piece, next_drop: None, plan: None }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.next_drop
    }

    /// What to do next. Call it whenever the game has changed, and at [`Self::deadline`]. `game` is `None`
    /// while the bot cannot act, and `noise` gives random numbers.
    pub fn poll(
        &mut self,
        game: Option<&Game>,
        now: Duration,
        noise: &mut impl FnMut() -> u32,
    ) -> Option<BotStep> {
        let is_due = self.is_due(game.is_some(), now, noise);
        let (game, piece) = game.map(|game| (game, game.piece_number()))?;
        if is_due {
            self.rest(now, noise);
            return Some(match self.plan.take() {
                Some((planned, Plan::Steered(descent))) if planned == piece => BotStep::Play(descent),
                _ => self.search(piece, Plan::AwaitsDrop),
            });
        }
        // At the pace of the lowest levels a fast piece would land before it had been steered.
        if self.level.number() >= Level::default().number() {
            return None;
        }
        match &mut self.plan {
            None => {}
            // Gravity has locked the last piece, which counts as its move.
            Some((planned, _)) if *planned != piece => {
                self.next_drop = None;
                self.rest(now, noise);
            }
            // A tuck cannot wait for a piece that is about to lock by itself.
            Some((_, Plan::Steered(descent))) if descent.len() > 1 && is_landing(game) => {
                return Some(BotStep::Play(descent.drain(..descent.len() - 1).collect()));
            }
            Some(_) => return None,
        }
        Some(self.search(piece, Plan::AwaitsSteering))
    }

    /// Takes the move that the search found for a piece, and returns the part of it to play now.
    pub fn follow(&mut self, piece: u32, mut actions: Vec<Action>) -> Vec<Action> {
        match &mut self.plan {
            Some((planned, Plan::AwaitsDrop)) if *planned == piece => self.plan = None,
            Some((planned, plan @ Plan::AwaitsSteering)) if *planned == piece => {
                let is_level = |action: &&Action| !matches!(action, Action::DropToFloor | Action::HardDrop);
                *plan = Plan::Steered(actions.split_off(actions.iter().take_while(is_level).count()));
            }
            _ => actions.clear(),
        }
        actions
    }

    /// Whether it is time to drop a piece. With [`Self::rest`], it paces moves that are chosen elsewhere.
    pub fn is_due(&mut self, can_act: bool, now: Duration, noise: &mut impl FnMut() -> u32) -> bool {
        if !can_act {
            (self.next_drop, self.plan) = (None, None);
        } else if self.next_drop.is_none() {
            self.rest(now, noise);
        }
        self.next_drop.is_some_and(|due| due <= now)
    }

    /// Starts the wait for the next drop, which varies by a fifth either way.
    pub fn rest(&mut self, now: Duration, noise: &mut impl FnMut() -> u32) {
        // The wait counts from when the drop was due, or late timers would slow the pace. A long delay is
        // not made up.
        let from = self.next_drop.map_or(now, |due| due.max(now.saturating_sub(self.per_piece / 2)));
        self.next_drop = Some(from + self.per_piece * (80 + noise() % 41) / 100);
    }

    fn search(&mut self, piece: u32, plan: Plan) -> BotStep {
        self.plan = Some((piece, plan));
        BotStep::Search
    }
}

fn is_landing(game: &Game) -> bool {
    game.piece().zip(game.ghost()).is_some_and(|(piece, ghost)| piece.y - ghost.y <= 2)
}
