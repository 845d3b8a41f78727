//! What a tournament looks like and what can be done about it, for the terminal and the page alike.

mod chart;
pub mod choices;
mod score_form;
pub mod steps;
mod table;

pub use self::chart::{
    ChartMatch, ChartRound, ChartSection, chart, live_matches, most_urgent_call, podium, title,
};
pub use self::score_form::ScoreForm;
pub use self::table::{TIE_RULE, TableCell, TableRow, table};
