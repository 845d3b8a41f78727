//! Lays out a table that has a name and some figures in each row.

use unicode_width::UnicodeWidthStr;

use crate::draw::words;

/// A longer name is cut short before any figure is left out.
const LEAST_NAME_COLUMNS: usize = 10;
/// The most space between two figures.
const WIDEST_GAP: usize = 3;

/// The line of heads, and then a line for each row, all `width` wide. A narrow table keeps the first figures.
pub(super) fn lines(heads: &[&str], rows: &[(&str, Vec<String>)], width: usize) -> Vec<String> {
    let heads = ("", heads.iter().map(|&head| head.to_owned()).collect::<Vec<_>>());
    let all = || [&heads].into_iter().chain(rows);
    let widest = |column| all().filter_map(|(_, figures)| figures.get(column)).map(String::len).max();
    let mut widths: Vec<_> = (0..heads.1.len()).filter_map(widest).collect();
    let longest_name = rows.iter().map(|(name, _)| name.width()).max();
    let longest_name = longest_name.unwrap_or(0);
    let taken = |widths: &[usize], gap| widths.iter().map(|width| width + gap).sum::<usize>();
    while taken(&widths, 1) + longest_name.min(LEAST_NAME_COLUMNS) > width && widths.pop().is_some() {}
    let gap = (2..=WIDEST_GAP).rfind(|&gap| taken(&widths, gap) + longest_name <= width).unwrap_or(1);
    let line = |(name, figures): &(&str, Vec<String>)| {
        let figure = |(column, width): (usize, &usize)| {
            format!("{:>1$}", figures.get(column).map_or("", String::as_str), width + gap)
        };
        words::column(name, width - taken(&widths, gap))
            + &widths.iter().enumerate().map(figure).collect::<String>()
    };
    all().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_table_gives_up_its_gaps_then_the_ends_of_names_and_then_its_last_figures() {
        let rows = [("ada lovelace", vec!["1.25".to_owned(), "1200".to_owned(), "7".to_owned()])];
        let at = |width| lines(&["pps", "apm", "sent"], &rows, width);
        assert_eq!(at(33), ["                pps    apm   sent", "ada lovelace   1.25   1200      7"]);
        assert_eq!(at(27)[1], "ada lovelace 1.25 1200    7");
        assert_eq!(at(25)[1], "ada lovel… 1.25 1200    7");
        assert_eq!(at(24), ["               pps   apm", "ada lovelace  1.25  1200"]);
    }
}
