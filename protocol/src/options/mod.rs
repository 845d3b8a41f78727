//! What a room's leader can choose. [`Options`] holds the options of the first release and cannot grow.
//! [`OptionSet`] holds them all, and [`OPTIONS`] describes each one to whatever shows, edits or reads it.

mod by_key;
mod released;
mod row;
mod set;
mod table;
#[cfg(test)]
mod tests;
mod tournament;

pub use self::released::{Format, Options};
pub use self::row::{BadOption, OptionChoice, OptionRange, OptionRow};
pub use self::set::OptionSet;
pub use self::table::OPTIONS;
pub use self::tournament::{Seeding, TournamentOptions};
