//! A room's latest replays: kept for whoever asks, and handed to the shell to be written.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Outcome, REPLAY_PART_BYTES, ReplayPart};

use super::Room;
use crate::round::Round;

/// Besides the last, which is kept whatever its size.
const MAX_KEPT: usize = 10;
const MAX_KEPT_BYTES: usize = 128 * 1024;

#[derive(Default)]
pub(super) struct Replays {
    /// By the number of the round, oldest first.
    kept: VecDeque<(u32, ReplayFile)>,
    unwritten: Option<ReplayFile>,
}

/// What is left to send of a replay.
pub(super) struct Download {
    file: Option<ReplayFile>,
    offset: usize,
}

impl Download {
    /// Returns the next part, and whether more follow.
    pub(super) fn next_part(&mut self) -> (ReplayPart, bool) {
        let bytes = self.file.as_ref().map_or(&[][..], ReplayFile::bytes);
        let (length, offset) = (bytes.len() as u32, self.offset as u32);
        let part = ReplayPart { length, offset, bytes: bytes[self.offset..].iter().copied().collect() };
        self.offset += REPLAY_PART_BYTES;
        (part, self.offset < bytes.len())
    }
}

impl Room {
    /// The replay of a round that has just ended.
    pub fn poll_replay(&mut self) -> Option<ReplayFile> {
        self.replays.unwritten.take()
    }

    pub(super) fn last_replay(&self) -> Download {
        let last = self.replays.kept.back().filter(|(round, _)| *round == self.rounds_finished);
        Download { file: last.map(|(_, file)| file.clone()), offset: 0 }
    }

    pub(super) fn keep_replay(&mut self, round: &mut Round, outcome: &Outcome, now: Duration) {
        let ended = (self.founded + self.uptime.shell_time(now)).as_secs();
        let Some(file) = round.take_replay(outcome, &self.name, ended).and_then(|replay| replay.encode())
        else {
            return self.announce("That round was too long to keep as a replay.");
        };
        let kept = &mut self.replays.kept;
        while kept.len() >= MAX_KEPT
            || kept.iter().map(|(_, file)| file.bytes().len()).sum::<usize>() > MAX_KEPT_BYTES
        {
            kept.pop_front();
        }
        kept.push_back((outcome.round, file.clone()));
        self.replays.unwritten = Some(file);
    }
}
