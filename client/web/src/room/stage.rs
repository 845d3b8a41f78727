//! The boards that a room's page shows: those of the round, or the practice board.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{
    BoardCard, ClientExt, GameKeys, RoomCamera, practice_cards, round_cards,
};
use linefeud_protocol::{Aim, PlayerId, Stage};

use crate::boards::{BoardChanges, Boards, Ranking, Shot};

pub(super) struct RoomStage {
    pub(super) camera: RoomCamera,
    boards: Boards,
    pub(super) has_motion: bool,
}

impl RoomStage {
    pub(super) fn new(has_motion: bool) -> Self {
        Self { camera: RoomCamera::default(), boards: Boards::default(), has_motion }
    }

    pub(super) fn changes(&mut self, client: &Client, keys: &GameKeys) -> Option<BoardChanges> {
        let practising = practice_cards(client, keys, self.has_motion).filter(|_| client.failure().is_none());
        let practising = practising.map(|cards| Shot { cards, ..Shot::default() });
        let shot = practising.or_else(|| round(client, &self.camera, self.has_motion)).unwrap_or_else(|| {
            let practice = keys.practice_card(client, self.has_motion).filter(|_| client.failure().is_none());
            Shot {
                cards: practice.map(|card| BoardCard { is_mine: true, ..card }).into_iter().collect(),
                ..Shot::default()
            }
        });
        self.boards.changes(&shot)
    }

    pub(super) fn ranking(&self, client: &Client) -> Option<Ranking> {
        Ranking::of(&round(client, &self.camera, self.has_motion)?)
    }

    /// A player aims at an opponent. A spectator brings a small board into focus, and with any other click leaves
    /// that to the director.
    pub(super) fn click(&mut self, slot: Option<usize>, is_large: bool, client: &mut Client) {
        match slot.and_then(|slot| self.boards.player_in(slot)) {
            Some(player) if client.is_opponent(player) && client.is_in_play() => {
                client.aim(Aim::Player(player))
            }
            Some(player) if client.is_watching() && !is_large => self.pick(player, client),
            _ => self.camera.release(),
        }
    }

    pub(super) fn pick(&mut self, player: PlayerId, client: &Client) {
        self.camera.pick(player, client);
    }
}

fn round<'a>(client: &'a Client, camera: &'a RoomCamera, has_motion: bool) -> Option<Shot<'a>> {
    let commentary = client.commentary().filter(|_| client.failure().is_none())?;
    Some(Shot {
        cards: round_cards(client, None, has_motion),
        watched: client.is_watching().then(|| (commentary, camera.focus(client))),
        tick: matches!(client.stage(), Stage::Round { .. }).then(|| client.tick()),
    })
}
