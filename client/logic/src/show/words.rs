//! Numbers and names as the screens write them. They use no floats, whose formatting would add a tenth to
//! the page's download.

use linefeud_core::{Stats, Tick};

/// The rules for a newcomer, a paragraph at a time.
pub const HOW_TO_WIN: [&str; 4] = [
    "Fill rows to clear them. Clearing two or more at once sends garbage to an opponent, and the last player \
     standing wins.",
    "Four rows at once, T-spins, and clears in a row send the most.",
    "The left wall shows garbage on its way to you. Attack to cancel it; otherwise it rises when you next drop a \
     piece without clearing.",
    "The faint shape shows where your piece will land. Hold keeps a piece for later.",
];
pub const HOW_TO_WATCH: &str =
    "Watching, arrows pick the boards in focus, and Space leaves that to the director.";

/// It is for our own sentences, which are English.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().map(|first| first.to_ascii_uppercase()).chain(letters).collect()
}

pub fn ordinal(place: u8) -> String {
    let suffix = match (place % 10, place % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn minutes(time: Tick) -> String {
    let seconds = time.0 / Tick::PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn exact_minutes(time: Tick) -> String {
    format!("{}.{:02}", minutes(time), time.0 % Tick::PER_SECOND * 100 / Tick::PER_SECOND)
}

pub fn pieces_per_second(pieces: u32, time: Tick) -> String {
    match rate(pieces, 100, time) {
        hundredths @ ..1000 => format!("{}.{:02}", hundredths / 100, hundredths % 100),
        _ => format!("{}.{}", rate(pieces, 10, time) / 10, rate(pieces, 10, time) % 10),
    }
}

pub fn attack_per_minute(stats: &Stats, time: Tick) -> String {
    rate(stats.attack, 60, time).to_string()
}

pub fn attack_per_piece(attack: u32, pieces: u32) -> String {
    let pieces = u64::from(pieces.max(1));
    let hundredths = (u64::from(attack) * 100 + pieces / 2) / pieces;
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// The lines of attack and the rows of garbage cleared, for each 100 seconds.
pub fn versus_score(attack: u32, garbage_cleared: u32, time: Tick) -> String {
    rate(attack.saturating_add(garbage_cleared), 100, time).to_string()
}

/// The rounded count in so many seconds. The rate is taken over a second at least, or the first piece would
/// show an absurd pace.
fn rate(count: u32, seconds: u64, time: Tick) -> u64 {
    let ticks = u64::from(time.0.max(Tick::PER_SECOND));
    (u64::from(count) * seconds * u64::from(Tick::PER_SECOND) + ticks / 2) / ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_and_times_read_as_people_write_them() {
        assert_eq!([1, 2, 3, 4, 11, 22].map(ordinal), ["1st", "2nd", "3rd", "4th", "11th", "22nd"]);
        assert_eq!(exact_minutes(Tick(67 * 60 + 30)), "1:07.50");
    }

    #[test]
    fn attack_is_rounded_for_each_piece_and_with_the_garbage_for_each_100_seconds() {
        let each =
            [(0, 0), (2, 3), (45, 120), (21, 2)].map(|(attack, pieces)| attack_per_piece(attack, pieces));
        assert_eq!(each, ["0.00", "0.67", "0.38", "10.50"]);
        assert_eq!([versus_score(45, 12, Tick(60 * 60)), versus_score(0, 0, Tick(0))], ["95", "0"]);
    }

    #[test]
    fn a_pace_is_rounded_to_three_digits() {
        let paces =
            [(1, 1), (2, 180), (1999, 12_000), (25, 120)].map(|(n, ticks)| pieces_per_second(n, Tick(ticks)));
        assert_eq!(paces, ["1.00", "0.67", "10.0", "12.5"]);
    }
}
