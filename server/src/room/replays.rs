//! A room's last replay: kept for whoever asks, and handed to the shell to be written.

use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Name, Outcome, Password, REPLAY_PART_BYTES, ReplayPart, RoomName};

use super::Room;
use crate::fingerprint::is_same_password;
use crate::round::Round;

#[derive(Default)]
pub(super) struct Replays {
    last: Option<Arc<FinishedRound>>,
    is_unfiled: bool,
}

pub(crate) struct FinishedRound {
    pub(crate) room: RoomName,
    pub(crate) number: u32,
    /// In seconds since 1970.
    pub(crate) ended: u64,
    pub(crate) winners: Vec<Name>,
    pub(crate) file: ReplayFile,
    /// The room's, and whether it allowed spectators.
    pub(crate) password: Option<Password>,
    pub(crate) is_public: bool,
}

impl FinishedRound {
    /// Whether its room had this password, or like it none.
    pub(crate) fn is_under(&self, lock: Option<&Password>) -> bool {
        match (&self.password, lock) {
            (Some(own), Some(lock)) => is_same_password(own, lock),
            (own, lock) => own.is_none() && lock.is_none(),
        }
    }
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
        self.poll_round_over().then(|| self.last_replay().file)?
    }

    pub(crate) fn poll_round_over(&mut self) -> bool {
        std::mem::take(&mut self.replays.is_unfiled)
    }

    /// None if it was too long to record.
    pub(crate) fn last_round(&self) -> Option<Arc<FinishedRound>> {
        self.replays.last.clone()
    }

    pub(super) fn last_replay(&self) -> Download {
        Download { file: self.replays.last.as_ref().map(|round| round.file.clone()), offset: 0 }
    }

    pub(super) fn keep_replay(&mut self, round: &mut Round, outcome: &Outcome, now: Duration) {
        let ended = (self.founded + self.uptime.shell_time(now)).as_secs();
        let Some(file) = round.take_replay(outcome, &self.name, ended).and_then(|replay| replay.encode())
        else {
            self.replays = Replays { last: None, is_unfiled: true };
            return self.announce("That round was too long to keep as a replay.");
        };
        let round = FinishedRound {
            room: self.name.clone(),
            number: outcome.round,
            ended,
            winners: outcome.winners().map(|winner| winner.name.clone()).collect(),
            file,
            password: self.password.clone(),
            is_public: self.options.allows_spectators,
        };
        self.replays = Replays { last: Some(Arc::new(round)), is_unfiled: true };
    }
}
