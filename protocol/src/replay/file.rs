//! The bytes of a replay: a preamble, the header, the logs, and a checksum of all those.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use chrono::DateTime;
use linefeud_core::RULES_REVISION;
use linefeud_core::private::oldest_revision;

use super::log::Log;
use super::{Header, MAX_TICKS, Replay};
use crate::wire::{append, take};

pub const MAX_FILE_BYTES: usize = 16 * 1024 * 1024;
/// How a file's name gives the time, in UTC.
pub(super) const TIME_FORMAT: &str = "%Y%m%d-%H%M%S";
const MAGIC: &[u8; 8] = b"LFREPLAY";
const VERSION: u16 = 1;
/// The preamble holds the magic word, the version, the oldest revision of the rules that can play the file,
/// and the file's length.
const PREAMBLE_BYTES: usize = 16;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BadReplay {
    #[error("{0}; check the path")]
    Unreadable(io::Error),
    #[error("the file is empty; get another copy")]
    Empty,
    #[error("it is not a Linefeud replay; those end in .replay")]
    Foreign,
    #[error("it is from a later version of Linefeud; upgrade to open it")]
    TooNew,
    #[error("the file is cut short; get another copy")]
    CutShort,
    #[error("the file is damaged; get another copy")]
    Damaged,
    #[error("playing it again does not give its result ({0}), so it has been altered; get another copy")]
    Untrue(&'static str),
}

/// An encoded replay, which is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayFile {
    stem: String,
    bytes: Arc<[u8]>,
}

impl ReplayFile {
    /// A name for the file, from its time, its room and its checksum. It is safe in a path.
    pub fn stem(&self) -> &str {
        &self.stem
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The file of a replay that was encoded earlier, with the stem that it had then.
pub fn stored_replay(stem: &str, bytes: &[u8]) -> ReplayFile {
    ReplayFile { stem: stem.to_owned(), bytes: bytes.into() }
}

impl AsRef<[u8]> for ReplayFile {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Header {
    pub(super) fn time_and_room(&self) -> String {
        let time = DateTime::from_timestamp_secs(self.ended as i64).unwrap_or_default();
        format!("{}-{}", time.format(TIME_FORMAT), self.room)
    }
}

impl Replay {
    /// `None` if the file would be too large to open.
    pub fn encode(&self) -> Option<ReplayFile> {
        let revision = oldest_revision(&self.header.rules);
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &revision.to_le_bytes(), &[0; 4]].concat();
        append(&self.header, &mut bytes);
        for log in &self.logs {
            append(&(log.checksum, log.bytes.len() as u32), &mut bytes);
            bytes.extend(&log.bytes);
        }
        let length = Some(bytes.len() + 4).filter(|&length| length <= MAX_FILE_BYTES)? as u32;
        bytes[PREAMBLE_BYTES - 4..PREAMBLE_BYTES].copy_from_slice(&length.to_le_bytes());
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        let stem = format!("{}-{checksum:08x}", self.header.time_and_room());
        Some(ReplayFile { stem, bytes: bytes.into() })
    }

    pub fn open(path: &Path) -> Result<Self, BadReplay> {
        // A pipe or a device could keep us waiting for ever.
        if !path.metadata().map_err(BadReplay::Unreadable)?.is_file() {
            return Err(BadReplay::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(BadReplay::Unreadable)?;
        Self::decode(&bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, BadReplay> {
        let Some((preamble, rest)) =
            bytes.split_first_chunk::<PREAMBLE_BYTES>().filter(|_| bytes.starts_with(MAGIC))
        else {
            return Err(match bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
                _ if bytes.is_empty() => BadReplay::Empty,
                true => BadReplay::CutShort,
                false => BadReplay::Foreign,
            });
        };
        let [.., version_0, version_1, rules_0, rules_1, a, b, c, d] = *preamble;
        let (version, revision) =
            (u16::from_le_bytes([version_0, version_1]), u16::from_le_bytes([rules_0, rules_1]));
        if version > VERSION || revision > RULES_REVISION {
            return Err(BadReplay::TooNew);
        }
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        match rest.split_last_chunk() {
            _ if length > MAX_FILE_BYTES => Err(BadReplay::Damaged),
            _ if bytes.len() < length => Err(BadReplay::CutShort),
            Some((body, &checksum))
                if bytes.len() == length
                    && crc32fast::hash(&bytes[..length - 4]) == u32::from_le_bytes(checksum) =>
            {
                Self::read_body(body).ok_or(BadReplay::Damaged)
            }
            _ => Err(BadReplay::Damaged),
        }
    }

    fn read_body(mut body: &[u8]) -> Option<Self> {
        let header: Header = take(&mut body)?;
        let mut logs = Vec::new();
        for _ in header.round.entrants.iter() {
            let (checksum, length): (u32, u32) = take(&mut body)?;
            logs.push(Log { bytes: body.split_off(..length as usize)?.to_vec(), checksum });
        }
        (body.is_empty() && header.length() <= MAX_TICKS).then_some(Self { header, logs })
    }
}
