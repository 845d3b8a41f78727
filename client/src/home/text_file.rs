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
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it is larger than 256 KiB"));
    }
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => from_utf8(rest),
    };
    text.map(Some).map_err(|before| {
        io::Error::other(format!("line {} is not saved as UTF-8", before.split('\n').count()))
    })
}

/// The error is the text before the first fault.
fn from_utf8(bytes: &[u8]) -> Result<String, String> {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned();
    if text.len() == bytes.len() { Ok(text) } else { Err(text) }
}

/// The error is the text before the first fault.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    if 2 * text.encode_utf16().count() == bytes.len() { Ok(text) } else { Err(text) }
}
