//! Private: what only Linefeud's own crates need of this one. Any release may change it.

pub use crate::bot::driver::{BotDriver, BotStep};
pub use crate::rules::oldest_revision;
pub use crate::ruleset::{Ruleset, UnknownRuleset};
