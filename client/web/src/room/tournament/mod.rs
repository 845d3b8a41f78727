//! What a page shows of a tournament. The words and the choices are those of the terminal.

mod bar;
mod bracket;
mod match_card;
mod overview;
pub(super) mod sheets;
mod wall;

pub(super) use self::bar::{TournamentBar, bar_buttons};
pub(super) use self::bracket::Bracket;
pub(super) use self::match_card::MatchCard;
pub(super) use self::overview::Overview;
pub(super) use self::wall::Wall;
