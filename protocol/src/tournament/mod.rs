//! What is said about a tournament. A server tells its bracket and its schedule, and a referee rules on it.

mod ruling;
mod schedule;
mod view;
mod words;

pub use self::ruling::{Act, Question, Ruling};
pub use self::schedule::{Glimpse, Glimpses, LiveMatch, MAX_GLIMPSES, MatchState, Schedule, Watch};
pub use self::view::{
    Competitor, MAX_COMPETITORS, Match, MatchId, Progress, Section, Side, Tournament, TournamentFormat,
};
pub use self::words::Prospect;
