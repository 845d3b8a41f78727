//! How a round ended.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::steps;
use linefeud_client_logic::private::{ClientExt, scores, ticks_of_the_phase};
use linefeud_protocol::{Outcome, Standing};
use ratatui_core::layout::Rect;

use crate::draw::{Banner, Canvas, Tone};
use crate::screens::figures;
use crate::screens::scoresheet::Scoresheet;
use crate::screens::verdict::Verdict;

/// The width of a set's table, which is enough for the longest name.
const SET_COLUMNS: usize = 54;
const MOST_STARS: u8 = 8;

pub(super) fn sheet<'a>(client: &'a Client, outcome: &'a Outcome, has_motion: bool) -> Scoresheet<'a> {
    let ticks = ticks_of_the_phase(client).filter(|_| has_motion);
    Scoresheet {
        outcome,
        title: steps::match_title(client),
        ticks,
        tallies: client.tallies(),
        me: client.me(),
        roster: Some(client.roster()),
    }
}

/// Names the winner across the top of the boards, as they ended.
pub(super) fn draw_banner(canvas: &mut Canvas<'_>, outcome: &Outcome) {
    let (body, headline) = (canvas.body(), scores::headline(outcome));
    if let Some(banner) =
        Banner::fitting(canvas, (&headline, scores::headline_tone(outcome)), (body.height / 7).max(3))
    {
        let area = Rect { height: banner.height(), ..body };
        canvas.clear(area);
        banner.draw(canvas, area);
    }
}

/// Draws the set that `outcome` has ended: each player's wins, and their averages if the server has sent them.
pub(super) fn draw_set(canvas: &mut Canvas<'_>, client: &Client, outcome: &Outcome, has_motion: bool) {
    let (me, tallies) = (client.me(), client.tallies());
    let verdict = Verdict {
        title: steps::match_title(client).unwrap_or_else(|| format!("First to {}", outcome.first_to)),
        headline: format!(
            "{} the {}",
            scores::headline(outcome),
            if steps::match_title(client).is_some() { "match" } else { "set" }
        ),
        tone: scores::headline_tone(outcome),
        ticks: ticks_of_the_phase(client).filter(|_| has_motion),
    };
    verdict.draw(canvas, 2 + outcome.standings.len(), |canvas, rows| {
        let standings = scores::fitting(scores::by_set_wins(outcome), rows - 2, me);
        let heads = [&["wins"][..], tallies.map_or(&[][..], |_| scores::rate_heads(tallies))].concat();
        let figures =
            |each: &Standing| [vec![each.set_wins.to_string()], scores::set_averages(each, tallies)].concat();
        let cells: Vec<_> = standings.iter().map(|&each| (each.name.as_str(), figures(each))).collect();
        let most_stars = usize::from(outcome.first_to.min(MOST_STARS));
        let width = if tallies.is_some() { SET_COLUMNS } else { SET_COLUMNS / 2 };
        let table =
            figures::lines(&heads, &cells, width.min(usize::from(canvas.body().width - 5) - most_stars));
        let mut lines = vec![canvas.line(format!("{} {}", " ".repeat(most_stars), table[0]), Tone::Quiet)];
        for (standing, row) in standings.iter().zip(&table[1..]) {
            let stars = "★".repeat(usize::from(standing.set_wins).min(most_stars));
            lines.push(canvas.line(format!("{stars:>most_stars$} {row}"), scores::tone(standing, me)));
        }
        lines.extend(
            tallies.map(|_| canvas.line("These are the averages of the set.", Tone::Quiet).right_aligned()),
        );
        lines
    });
}
