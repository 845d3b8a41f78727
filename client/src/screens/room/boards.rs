//! The boards of a room's screen.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, practice_cards, round_cards};
use linefeud_protocol::Stage;

use super::RoomScreen;
use crate::draw::{BoardCard, Canvas, WatchedRound, draw_player_view, draw_spectator_view};
use crate::solo::SoloGame;

/// In a larger round the boards are too small for a hard drop's trail, except for one's own.
const MOST_TRAILS: usize = 8;

impl RoomScreen {
    pub(super) fn draw_boards(&self, canvas: &mut Canvas<'_>, client: &Client, has_motion: bool) {
        let cards: Vec<_> =
            self.cards(client, has_motion).into_iter().map(|card| self.drops.marked(card)).collect();
        let own = cards
            .iter()
            .find(|card| card.is_mine)
            .filter(|_| self.keys.is_practising() || !client.is_watching());
        match (own, client.commentary()) {
            (Some(own), _) => {
                draw_player_view(canvas, own, cards.iter().filter(|card| !card.is_mine).collect())
            }
            (None, Some(commentary)) => {
                let (focus, tick) = (self.camera.focus(client), client.tick());
                draw_spectator_view(
                    canvas,
                    &WatchedRound { cards: &cards, commentary, focus, tick, has_motion },
                );
            }
            (None, None) => {}
        }
    }

    pub(super) fn follow_drops(&mut self, client: &Client) {
        let mut cards = self.cards(client, true);
        let is_small = cards.len() <= MOST_TRAILS;
        cards.retain(|card| is_small || card.is_mine);
        self.drops.follow(&cards);
    }

    fn cards<'a>(&self, client: &'a Client, has_motion: bool) -> Vec<BoardCard<'a>> {
        if client.stage() == Stage::Lobby {
            return self.keys.practice_card(client, has_motion).into_iter().collect();
        }
        let solo = self.joined_as.solo().and_then(SoloGame::scored_rules);
        practice_cards(client, &self.keys, has_motion)
            .unwrap_or_else(|| round_cards(client, solo, has_motion))
    }
}
