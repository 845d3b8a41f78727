//! Private: what only Linefeud's own crates need of this one. Any release may change it.

pub use crate::board::count_garbage_rows;
pub use crate::bot::driver::{BotDriver, BotStep};
pub use crate::finesse::{Way, shortest_way};
pub use crate::game_ext::GameExt;
pub use crate::rules::{DEEP_DIG_ROWS, oldest_revision, rows_to_dig};
pub use crate::ruleset::{Ruleset, UnknownRuleset};
