//! The keys that pick the focus, for those without a living board.

use crossterm::event::KeyCode;

use super::RoomScreen;
use super::boards::is_watching;
use crate::client::Client;

use crate::screens::camera::Camera;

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
}
