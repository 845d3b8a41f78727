//! Works the menus of a room.

use super::{DOWN, ESC, Term, UP};

/// Picks an entry of the menu that is open.
#[track_caller]
pub(crate) fn pick<'a>(term: &'a Term, entry: &str) -> &'a Term {
    let steps = term.wait_until(entry, |text| {
        let row = |words: &str| text.lines().position(|line| line.contains(words));
        let (from, to) = (row("| > ")?, row(&format!("|   {entry}")).or(row(&format!("| > {entry}")))?);
        Some(if to < from { UP } else { DOWN }.repeat(to.abs_diff(from)))
    });
    term.send(&steps).wait_for(&format!("> {entry}")).send("\r")
}

#[track_caller]
pub(crate) fn menu<'a>(term: &'a Term, entry: &str) -> &'a Term {
    pick(term.send(ESC).wait_for("Back to the game"), entry)
}
