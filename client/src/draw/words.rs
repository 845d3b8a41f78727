//! Numbers and names as the screens write them.

use std::borrow::Cow;

use linefeud_core::{Stats, Tick};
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

/// Breaks text into lines of at most `columns`.
pub(crate) fn wrapped(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, usize::from(columns.max(1)))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn ordinal(place: u8) -> String {
    let suffix = match (place % 10, place % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn minutes(time: Tick) -> String {
    let seconds = time.0 / Tick::PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn exact_minutes(time: Tick) -> String {
    format!("{}.{:02}", minutes(time), time.0 % Tick::PER_SECOND * 100 / Tick::PER_SECOND)
}

pub(crate) fn pieces_per_second(pieces: u32, time: Tick) -> String {
    let pace = per_second(pieces, time);
    format!("{pace:.*}", if pace < 9.995 { 2 } else { 1 })
}

pub(crate) fn attack_per_minute(stats: &Stats, time: Tick) -> String {
    format!("{:.0}", 60.0 * per_second(stats.attack, time))
}

/// Lists the first few names, and counts the rest.
pub(crate) fn some_of<'a>(names: impl Iterator<Item = &'a str>, count: u32) -> String {
    let mut names: Vec<_> = names.take(2).map(|name| shortened(name, 8)).collect();
    names.extend(
        count.checked_sub(names.len() as u32).filter(|&more| more > 0).map(|more| format!("+{more}")),
    );
    names.join(", ")
}

/// The rate is taken over a second at least, or the first piece would show an absurd pace.
fn per_second(count: u32, time: Tick) -> f64 {
    f64::from(count) / time.time().as_secs_f64().max(1.0)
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

    #[test]
    fn places_and_times_read_as_people_write_them() {
        assert_eq!([1, 2, 3, 4, 11, 22].map(ordinal), ["1st", "2nd", "3rd", "4th", "11th", "22nd"]);
        assert_eq!(exact_minutes(Tick(67 * 60 + 30)), "1:07.50");
    }
}
