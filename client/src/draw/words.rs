//! Fits text into columns. The words that the page shares come through here too.

use std::borrow::Cow;

pub(crate) use linefeud_client_logic::private::words::*;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Cuts text to at most `columns`, between whole glyphs. A short number at the end stays, since it is all
/// that tells some names apart.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let number = &text[text.trim_end_matches(|character: char| character.is_ascii_digit()).len()..];
    let number = if number.len() < columns.min(4) { number } else { "" };
    let mut used = 1 + number.len();
    let fits = |glyph: &&str| {
        used += glyph.width();
        used <= columns
    };
    text.graphemes(true).take_while(fits).chain(["…", number]).collect()
}

/// Cuts or pads text to exactly `columns`.
pub(crate) fn column(text: &str, columns: usize) -> String {
    let text = shortened(text, columns);
    let padding = " ".repeat(columns.saturating_sub(text.width()));
    text + &padding
}

/// As many whole glyphs as fit, with no mark that more follow.
pub(crate) fn first_cells(text: &str, columns: usize) -> String {
    let ends = text.grapheme_indices(true).map(|(start, glyph)| &text[..start + glyph.len()]);
    ends.take_while(|start| start.width() <= columns).last().unwrap_or_default().to_owned()
}

/// Breaks text into lines of at most `columns`.
pub(crate) fn wrapped(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, usize::from(columns.max(1)))
}

/// Lists the first few names, and counts the rest.
pub(crate) fn some_of<'a>(names: impl Iterator<Item = &'a str>, count: u32) -> String {
    let mut names: Vec<_> = names.take(2).map(|name| shortened(name, 8)).collect();
    names.extend(
        count.checked_sub(names.len() as u32).filter(|&more| more > 0).map(|more| format!("+{more}")),
    );
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_combining_glyphs_keep_their_column() {
        assert_eq!(column("李小龍李小龍", 6), "李小… ");
        assert_eq!(column("ze\u{301}e\u{301}e\u{301}e", 4), "ze\u{301}e\u{301}…");
        assert_eq!(column("player-12", 7), "play…12");
        assert_eq!(column("e\u{301}", 3), "e\u{301}  ");
    }
}
