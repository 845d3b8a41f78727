//! What only those without a living board do: pick the focus, and save a replay.

use std::time::Duration;

use crossterm::event::KeyCode;
use linefeud_protocol::replay::Shelf;

use super::RoomScreen;
use super::boards::is_watching;
use crate::client::Client;
use crate::draw::Tone;
use crate::screens::Context;
use crate::screens::camera::Camera;

const RECEIPT_STAYS: Duration = Duration::from_secs(3);

impl RoomScreen {
    /// Returns whether the key was one for the focus.
    pub(super) fn pan(&mut self, key: KeyCode, client: &Client) -> bool {
        let Some(commentary) = client.commentary().filter(|_| is_watching(client)) else { return false };
        let living = client.tactics().iter().filter(|tactic| tactic.target.is_some());
        let players: Vec<_> = living.map(|tactic| tactic.player).collect();
        match key {
            KeyCode::Left | KeyCode::BackTab => self.camera.pan(0, -1, &players, commentary),
            KeyCode::Right | KeyCode::Tab => self.camera.pan(0, 1, &players, commentary),
            KeyCode::Up => self.camera.pan(1, -1, &players, commentary),
            KeyCode::Down => self.camera.pan(1, 1, &players, commentary),
            KeyCode::Char(' ') => self.camera = Camera::default(),
            _ => return false,
        }
        true
    }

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
