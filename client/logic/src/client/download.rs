//! Fetches the replay of a room's last round.

use linefeud_protocol::ReplayPart;
use linefeud_protocol::replay::{BadReplay, MAX_FILE_BYTES};

#[derive(Default)]
pub(super) enum Download {
    #[default]
    Idle,
    UnderWay(Vec<u8>),
    Done(Result<Vec<u8>, NoReplay>),
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NoReplay {
    #[error("this room has none of a last round")]
    None,
    #[error(transparent)]
    Bad(#[from] BadReplay),
}

impl Download {
    pub(super) fn receive(&mut self, part: &ReplayPart) {
        let Self::UnderWay(bytes) = self else { return };
        if part.offset == 0 {
            bytes.clear();
        }
        bytes.extend_from_slice(&part.bytes);
        if part.length == 0 {
            *self = Self::Done(Err(NoReplay::None));
        } else if bytes.len() >= MAX_FILE_BYTES.min(part.length as usize) {
            *self = Self::Done(Ok(std::mem::take(bytes)));
        }
    }

    /// Gives the result of a finished download, once.
    pub(super) fn poll(&mut self) -> Option<Result<Vec<u8>, NoReplay>> {
        match std::mem::take(self) {
            Self::Done(result) => Some(result),
            other => {
                *self = other;
                None
            }
        }
    }
}
