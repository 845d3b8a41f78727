//! Fetches the replay of a room's last round.

use linefeud_protocol::replay::{BadReplay, MAX_FILE_BYTES, Replay};
use linefeud_protocol::{ClientMessage, ReplayPart};

use super::Client;

#[derive(Default)]
pub(super) enum Download {
    #[default]
    Idle,
    UnderWay(Vec<u8>),
    Done(Result<Box<Replay>, NoReplay>),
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
            *self = Self::Done(Replay::decode(bytes).map(Box::new).map_err(NoReplay::Bad));
        }
    }
}

impl Client {
    pub fn want_replay(&mut self) {
        self.download = Download::UnderWay(Vec::new());
        self.send(ClientMessage::WantReplay(()));
    }

    /// The answer to [`Self::want_replay`]; each comes once.
    pub fn poll_replay(&mut self) -> Option<Result<Replay, NoReplay>> {
        match std::mem::take(&mut self.download) {
            Download::Done(result) => Some(result.map(|replay| *replay)),
            other => {
                self.download = other;
                None
            }
        }
    }

    /// A new link has to ask again.
    pub(super) fn resume_download(&mut self) {
        if matches!(self.download, Download::UnderWay(_)) {
            self.want_replay();
        }
    }
}
