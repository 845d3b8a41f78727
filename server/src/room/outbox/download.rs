//! A replay on its way to one viewer, in parts.

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{REPLAY_PART_BYTES, ReplayPart};

pub(super) struct Download {
    /// Without a file, one empty part says that the room has no replay.
    file: Option<ReplayFile>,
    offset: usize,
}

impl Download {
    pub(super) fn new(file: Option<ReplayFile>) -> Self {
        Self { file, offset: 0 }
    }

    /// Returns the next part, and whether more follow.
    pub(super) fn next_part(&mut self) -> (ReplayPart, bool) {
        let bytes = self.file.as_ref().map_or(&[][..], ReplayFile::bytes);
        let (length, offset) = (bytes.len() as u32, self.offset as u32);
        let part = ReplayPart { length, offset, bytes: bytes[self.offset..].iter().copied().collect() };
        self.offset += REPLAY_PART_BYTES;
        (part, self.offset < bytes.len())
    }
}
