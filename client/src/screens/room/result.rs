//! How a round ended.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::steps;
use linefeud_client_logic::private::{ClientExt, ResultPhase, scores};
use linefeud_protocol::Outcome;
use ratatui::text::Line;

use crate::draw::{Canvas, Tone};
use crate::screens::figures;
use crate::screens::scoresheet::Scoresheet;

/// The width of a set's table, which is enough for the longest name.
const SET_COLUMNS: usize = 54;
/// The rows for the frame, the headline and the table's heads.
const SET_OTHER_ROWS: usize = 7;
const MOST_STARS: u8 = 8;

pub(super) fn sheet<'a>(client: &'a Client, outcome: &'a Outcome) -> Scoresheet<'a> {
    Scoresheet {
        outcome,
        title: steps::match_title(client),
        tallies: client.tallies(),
        me: client.me(),
        roster: Some(client.roster()),
    }
}

/// Draws the result, or returns false while the boards should still be shown.
pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome, left_ms: u32) -> bool {
    match ResultPhase::of(outcome, left_ms) {
        ResultPhase::Boards => return false,
        ResultPhase::Table => sheet(client, outcome).draw(canvas),
        ResultPhase::Set => draw_set(canvas, client, outcome),
    }
    true
}

/// Draws the set that `outcome` has ended: each player's wins, and their averages if the server has sent them.
pub(super) fn draw_set(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome) {
    let (me, tallies) = (client.me(), client.tallies());
    let standings =
        scores::fitting(scores::by_set_wins(outcome), usize::from(canvas.body().height) - SET_OTHER_ROWS, me);
    let heads = [&["wins"][..], tallies.map_or(&[][..], |_| scores::rate_heads(tallies))].concat();
    let rows: Vec<_> = standings
        .iter()
        .map(|each| {
            (
                each.name.as_str(),
                [vec![each.set_wins.to_string()], scores::set_averages(each, tallies)].concat(),
            )
        })
        .collect();
    let most_stars = outcome.first_to.min(MOST_STARS);
    let width = if tallies.is_some() { SET_COLUMNS } else { SET_COLUMNS / 2 };
    let table = figures::lines(
        &heads,
        &rows,
        width.min(usize::from(canvas.body().width - 5) - usize::from(most_stars)),
    );
    let mut lines = vec![
        canvas.line(format!("★ {} the set ★", scores::headline(outcome)), Tone::Good).centered(),
        Line::default(),
        canvas.line(format!("{} {}", " ".repeat(most_stars.into()), table[0]), Tone::Quiet),
    ];
    for (standing, row) in standings.iter().zip(&table[1..]) {
        let stars = "★".repeat(standing.set_wins.min(most_stars).into());
        lines.push(
            canvas.line(format!("{stars:>0$} {row}", usize::from(most_stars)), scores::tone(standing, me)),
        );
    }
    let averages = if tallies.is_some() { " · averages of the set" } else { "" };
    canvas.dialog(&format!("First to {}{averages}", outcome.first_to), lines);
}
