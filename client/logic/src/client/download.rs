//! Fetches the replay of a room's last round, or of a round of its tournament.

use linefeud_protocol::replay::{BadReplay, MAX_FILE_BYTES};
use linefeud_protocol::{ClientMessage, ReplayPart};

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
    /// A tournament lists the round, but its file was lost in a crash or has made way for newer ones.
    #[error("that round's file is no longer on the server")]
    Gone,
    /// In a room with a delay, the server's answer does not say which of the two it is.
    #[error("that round is still behind the spectator delay, or gone")]
    DelayedOrGone,
}

impl NoReplay {
    /// What it means that the server has no file for this request.
    pub(super) fn answering(request: &ClientMessage, has_delay: bool) -> Self {
        match request {
            ClientMessage::WantMatchReplay(_) if has_delay => Self::DelayedOrGone,
            ClientMessage::WantMatchReplay(_) => Self::Gone,
            _ => Self::None,
        }
    }
}

impl Download {
    pub(super) fn receive(&mut self, part: &ReplayPart, if_empty: NoReplay) {
        let Self::UnderWay(bytes) = self else { return };
        if part.offset == 0 {
            bytes.clear();
        }
        bytes.extend_from_slice(&part.bytes);
        if part.length == 0 {
            *self = Self::Done(Err(if_empty));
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
