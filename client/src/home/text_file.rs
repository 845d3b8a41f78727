//! Reads a file that a person has written.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const MAX_BYTES: u64 = 256 * 1024;

/// Reads UTF-8 or, after a byte order mark, UTF-16. Returns `None` if there is no such file.
pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        file => _ = file?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?,
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        _ if bytes.len() as u64 > MAX_BYTES => Err(io::Error::other("it is larger than 256 KiB")),
        (text, _, false) => Ok(Some(text.into_owned())),
        (text, _, true) => {
            let line =
                1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
            Err(io::Error::other(format!("line {line} is not saved as UTF-8")))
        }
    }
}
