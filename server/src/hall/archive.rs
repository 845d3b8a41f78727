//! The server's latest replays, in memory for download. They outlast their rooms, but not the server: a file
//! on disk does not say how its room was protected.

use std::collections::VecDeque;
use std::sync::Arc;

use linefeud_protocol::{Password, RoomName};
use parking_lot::Mutex;

use crate::room::FinishedRound;

const MAX_ROUNDS: usize = 256;
/// This limit leaves out the newest replay, which is kept whatever its size.
const MAX_BYTES: usize = 4 * 1024 * 1024;

#[derive(Default)]
pub(super) struct Archive(Mutex<VecDeque<Archived>>);

/// A round, and the password that its room had.
pub(super) type Archived = (Arc<FinishedRound>, Option<Password>);

impl Archive {
    pub(super) fn keep(&self, round: Arc<FinishedRound>, password: Option<Password>) {
        let mut rounds = self.0.lock();
        while rounds.len() >= MAX_ROUNDS
            || rounds.iter().map(|(round, _)| round.file.bytes().len()).sum::<usize>() > MAX_BYTES
        {
            rounds.pop_back();
        }
        rounds.push_front((round, password));
    }

    /// The newest round comes first.
    pub(super) fn of_room(&self, name: &RoomName) -> Vec<Archived> {
        let rounds = self.0.lock();
        rounds.iter().filter(|(round, _)| round.room == *name).cloned().collect()
    }
}
