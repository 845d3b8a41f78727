//! The keys that pick the focus, for those without a living board.

use super::RoomScreen;
use super::boards::is_watching;
use linefeud_client_logic::Client;
use linefeud_client_logic::private::Key;

use crate::screens::camera::Camera;

impl RoomScreen {
    /// Returns whether the key was one for the focus.
    pub(super) fn pan(&mut self, key: Key, client: &Client) -> bool {
        let Some(commentary) = client.commentary().filter(|_| is_watching(client)) else { return false };
        let living = client.tactics().iter().filter(|tactic| tactic.target.is_some());
        let players: Vec<_> = living.map(|tactic| tactic.player).collect();
        match key {
            Key::Left | Key::BackTab => self.camera.pan(0, -1, &players, commentary),
            Key::Right | Key::Tab => self.camera.pan(0, 1, &players, commentary),
            Key::Up => self.camera.pan(1, -1, &players, commentary),
            Key::Down => self.camera.pan(1, 1, &players, commentary),
            Key::Char(' ') => self.camera = Camera::default(),
            _ => return false,
        }
        true
    }
}
