//! The rules of the game and the bot's search. Nothing here reads a clock, does I/O, uses floats or
//! draws random numbers, so the same inputs give the same [`Game`] on every machine.

mod attack;
mod bag;
mod board;
pub mod bot;
mod clear;
mod falling;
mod field;
mod finesse;
mod game;
mod game_ext;
mod garbage;
mod gravity;
mod movement;
mod piece;
#[doc(hidden)]
pub mod private;
mod reach;
mod rotation;
mod rules;
mod ruleset;
mod score;
mod state;
mod terms;
mod tick;

pub use bag::{Bag, Randomizer};
pub use board::{Board, Cell, Row};
pub use clear::{Clear, Spin, Streak};
pub use falling::Falling;
pub use field::{Field, HEIGHT, WIDTH};
pub use game::{Event, Game};
pub use garbage::{Garbage, GarbageQueue, MAX_QUEUED_ATTACKS};
pub use gravity::Gravity;
pub use movement::{Action, LastMove};
pub use piece::{Facing, Kind, Piece};
pub use reach::{Descent, Placement, Reach};
pub use rotation::Rotation;
pub use rules::{Goal, Locking, MAX_PREVIEWS, RULES_REVISION, Rules, Scoring};
pub use state::{DEALT_AHEAD, End, Ending, Impossible, State, Stats};
pub use tick::Tick;
