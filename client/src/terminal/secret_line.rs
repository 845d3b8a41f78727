//! Asks for a secret on one line, for a command that has no screen.

use std::io::{self, IsTerminal, Write};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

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
    let mut line = String::new();
    loop {
        let Event::Key(key) = event::read()? else { continue };
        match key.code {
            _ if key.is_release() => {}
            KeyCode::Enter => return Ok(Some(line)),
            KeyCode::Esc => return Ok(None),
            KeyCode::Backspace => _ = line.pop(),
            // Windows reports AltGr as Ctrl with Alt, so only Ctrl alone makes a command.
            KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
                'c' | 'd' => return Ok(None),
                'j' => return Ok(Some(line)),
                'h' => _ = line.pop(),
                'u' => line.clear(),
                _ => {}
            },
            KeyCode::Char(letter) if line.len() < MAX_BYTES => line.push(letter),
            _ => {}
        }
    }
}
