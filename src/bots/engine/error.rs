//! The ways in which an engine fails. The text of each follows the words "the engine".

use std::fmt;
use std::time::Duration;

/// The most characters of an engine's own output that a message quotes.
pub(super) const MAX_QUOTED_CHARS: usize = 200;

pub(super) enum EngineError {
    CannotRun(std::io::Error),
    /// The engine ended, with its exit status if it has one, and the end of its standard error.
    Ended(Option<std::process::ExitStatus>, String),
    NoAnswer(Duration),
    NotReading,
    LongLine(u64),
    Garbled(serde_json::Error),
    Refused(String),
    NoMove,
    Impossible,
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotRun(error) => write!(f, "cannot be run: {error}"),
            Self::Ended(status, stderr_tail) => {
                match status {
                    Some(status) => write!(f, "ended ({status})")?,
                    None => f.write_str("closed its output")?,
                }
                let stderr_tail = printable(stderr_tail);
                if stderr_tail.is_empty() { Ok(()) } else { write!(f, " after saying \"{stderr_tail}\"") }
            }
            Self::NoAnswer(time) => write!(f, "did not answer within {} s", time.as_secs()),
            Self::NotReading => f.write_str("has stopped reading its input"),
            Self::LongLine(limit) => write!(f, "wrote a line of more than {} KiB", limit / 1024),
            Self::Garbled(error) => {
                write!(f, "sent a message that is not TBP ({})", printable(&error.to_string()))
            }
            Self::Refused(reason) => write!(f, "reported the error \"{}\"", printable(reason)),
            Self::NoMove => f.write_str("has no move to suggest"),
            Self::Impossible => f.write_str("suggested only moves that cannot be played"),
        }
    }
}

/// Reduces text to one short line that cannot steer a terminal.
pub(super) fn printable(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let safe = |each: char| {
        if each.is_ascii_graphic() || each == ' ' || each.is_alphanumeric() { each } else { '?' }
    };
    words.chars().take(MAX_QUOTED_CHARS).map(safe).collect()
}
