//! Asks for a secret on one line, for a command that has no screen.

use std::io::{self, IsTerminal, Write};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use linefeud_client_logic::private::{Key, KeyPhase};

use super::reading::{BlockingReader, Event};

/// The most bytes that a line keeps. That is more than any password has, so a longer one is still refused.
const MAX_BYTES: usize = 4096;

/// Blocks until a line is typed, and shows none of it. Gives `None` if there is nobody to ask, or they give
/// up.
pub fn ask_for_secret(question: &str) -> io::Result<Option<String>> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(None);
    }
    // The echo goes off first, so that nothing which is typed at once shows.
    enable_raw_mode()?;
    let line = write!(io::stderr(), "{question}").and_then(|()| read_line());
    disable_raw_mode()?;
    writeln!(io::stderr())?;
    line
}

fn read_line() -> io::Result<Option<String>> {
    let (mut line, mut reader) = (String::new(), BlockingReader::default());
    loop {
        for event in reader.read()? {
            let typed = match event {
                Event::Key(event) if event.stroke.phase != KeyPhase::Release => {
                    match (event.stroke.key, event.command()) {
                        (Key::Enter, _) | (_, Some('j')) => return Ok(Some(line)),
                        (Key::Esc, _) | (_, Some('c' | 'd')) => return Ok(None),
                        (Key::Backspace, _) | (_, Some('h')) => {
                            line.pop();
                            continue;
                        }
                        (_, Some('u')) => {
                            line.clear();
                            continue;
                        }
                        _ => event.stroke.text.into_iter().collect(),
                    }
                }
                Event::Paste(text) => text,
                _ => continue,
            };
            let end = typed.find(['\r', '\n']);
            line.push_str(&typed[..end.unwrap_or(typed.len())]);
            line.truncate(line.floor_char_boundary(MAX_BYTES));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}
