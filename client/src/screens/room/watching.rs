//! The keys that pick the focus, for those without a living board.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::Key;

use super::boards::is_watching;
use crate::screens::camera::Camera;

/// Moves the camera by a key, and returns whether the key was one for that.
pub(super) fn pan(camera: &mut Camera, key: Key, client: &Client) -> bool {
    let Some(commentary) = client.commentary().filter(|_| is_watching(client)) else { return false };
    let living = client.tactics().iter().filter(|tactic| tactic.target.is_some());
    let players: Vec<_> = living.map(|tactic| tactic.player).collect();
    match key {
        Key::Left | Key::BackTab => camera.pan(0, -1, &players, commentary),
        Key::Right | Key::Tab => camera.pan(0, 1, &players, commentary),
        Key::Up => camera.pan(1, -1, &players, commentary),
        Key::Down => camera.pan(1, 1, &players, commentary),
        Key::Char(' ') => *camera = Camera::default(),
        _ => return false,
    }
    true
}
