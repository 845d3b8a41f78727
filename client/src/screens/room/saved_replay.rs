//! Says for a few seconds what came of saving a replay.

use std::path::PathBuf;
use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Phrase};

use crate::draw::Tone;

const SHOWN_FOR: Duration = Duration::from_secs(3);

pub(super) struct SavedReplay {
    pub(super) text: Phrase,
    pub(super) shown_until: Duration,
}

impl SavedReplay {
    /// `saved` is the file's path or why there is no file. The path goes in the chat, where it stays.
    pub(super) fn report(saved: Result<PathBuf, String>, client: &mut Client, now: Duration) -> Self {
        let text = match saved {
            Ok(path) => {
                client.note(&format!("Saved as {}", path.display()));
                ("Replay saved: open it under Replays in the main menu".to_owned(), Tone::Good)
            }
            Err(why) => (format!("No replay is saved: {why}"), Tone::Bad),
        };
        Self { text, shown_until: now + SHOWN_FOR }
    }
}
