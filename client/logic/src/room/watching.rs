//! The focus of someone in a room who has no living board.

use linefeud_core::Tick;
use linefeud_protocol::PlayerId;

use crate::client::{Client, ClientExt};
use crate::keys::Key;
use crate::show::Camera;

/// How long a chosen board stays in focus once it is out.
const LAST_LOOK_TICKS: u32 = Tick::PER_SECOND;

/// A camera that starts anew with each round, keeps to the living, and tells the server what it looks at.
#[derive(Default)]
pub struct RoomCamera {
    camera: Camera,
    round: Option<u32>,
}

impl RoomCamera {
    pub fn update(&mut self, client: &mut Client) {
        let round = client.round().map(|round| round.id);
        if std::mem::replace(&mut self.round, round) != round {
            self.release();
        }
        if let Some(commentary) = client.commentary() {
            let ended = |player| client.board(player)?.end;
            let is_gone =
                |player| ended(player).is_some_and(|end| client.tick().since(end.tick) >= LAST_LOOK_TICKS);
            self.camera.drop_gone(is_gone, commentary);
        }
        client.focus(self.camera.chosen());
    }

    /// Moves the camera by a key, and returns whether the key was one for that.
    pub fn press(&mut self, key: Key, client: &Client) -> bool {
        let Some(commentary) = client.commentary().filter(|_| client.is_watching()) else { return false };
        let living = client.tactics().iter().filter(|tactic| tactic.target.is_some());
        let players: Vec<_> = living.map(|tactic| tactic.player).collect();
        match key {
            Key::Left | Key::BackTab => self.camera.pan(0, -1, &players, commentary),
            Key::Right | Key::Tab => self.camera.pan(0, 1, &players, commentary),
            Key::Up => self.camera.pan(1, -1, &players, commentary),
            Key::Down => self.camera.pan(1, 1, &players, commentary),
            Key::Char(' ') => self.release(),
            _ => return false,
        }
        true
    }

    pub fn pick(&mut self, player: PlayerId, client: &Client) {
        if let Some(commentary) = client.commentary() {
            self.camera.pick(player, commentary);
        }
    }

    /// Leaves the focus to the director.
    pub fn release(&mut self) {
        self.camera = Camera::default();
    }

    pub fn is_steered(&self) -> bool {
        !self.camera.chosen().is_empty()
    }

    pub fn focus<'a>(&'a self, client: &'a Client) -> &'a [PlayerId] {
        client.commentary().map_or(&[], |commentary| self.camera.focus(commentary))
    }
}
