//! Saves the replay that the player has asked for, and says what came of it.

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::ClientExt;
use linefeud_protocol::replay::Shelf;

use super::RoomScreen;
use crate::draw::Tone;
use crate::screens::Context;

const RECEIPT_STAYS: Duration = Duration::from_secs(3);

impl RoomScreen {
    pub(super) fn save_fetched_replay(&mut self, client: &mut Client, context: &Context, now: Duration) {
        let Some(fetched) = client.poll_replay() else { return };
        let saved = fetched.map_err(|why| why.to_string()).and_then(|replay| {
            let file = replay.encode().ok_or("it is too large")?;
            Shelf::write(context.home.data(), "saved", &file).map_err(|error| error.kind().to_string())
        });
        let notice = match saved {
            Ok(path) => {
                client.note(&format!("Saved as {}", path.display()));
                ("Replay saved: open it under Replays in the main menu".to_owned(), Tone::Good)
            }
            Err(why) => (format!("No replay is saved: {why}"), Tone::Bad),
        };
        self.receipt = Some((notice, now + RECEIPT_STAYS));
    }
}
