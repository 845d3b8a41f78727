//! The boards of a room's screen: which are in focus, and what has just happened on them.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{
    ClientExt, Drops, GameKeys, Key, RoomCamera, practice_cards, round_cards,
};
use linefeud_core::Rules;
use linefeud_protocol::Stage;

use crate::draw::{BoardCard, Canvas, WatchedRound, draw_player_view, draw_spectator_view};

/// In a larger round the boards are too small for a hard drop's trail, except for one's own.
const MOST_TRAILS: usize = 8;

pub(super) struct Boards {
    camera: RoomCamera,
    drops: Drops,
    /// The rules of a solo game whose board shows a score.
    scored_rules: Option<Rules>,
    has_motion: bool,
}

impl Boards {
    pub(super) fn new(scored_rules: Option<Rules>) -> Self {
        Self { camera: RoomCamera::default(), drops: Drops::default(), scored_rules, has_motion: false }
    }

    /// Moves a spectator's focus. Returns whether the key was for that.
    pub(super) fn press(&mut self, key: Key, client: &Client) -> bool {
        self.camera.press(key, client)
    }

    pub(super) fn update(&mut self, client: &mut Client, keys: &GameKeys, has_motion: bool) {
        self.has_motion = has_motion;
        self.camera.update(client);
        if has_motion {
            let mut cards = self.cards(client, keys);
            let is_small = cards.len() <= MOST_TRAILS;
            cards.retain(|card| is_small || card.is_mine);
            self.drops.follow(&cards);
        }
    }

    /// The boards of the round, or in the lobby the one to practise on.
    pub(super) fn cards<'a>(&self, client: &'a Client, keys: &GameKeys) -> Vec<BoardCard<'a>> {
        let cards = if client.stage() == Stage::Lobby {
            keys.practice_card(client, self.has_motion).into_iter().collect()
        } else {
            practice_cards(client, keys, self.has_motion)
                .unwrap_or_else(|| round_cards(client, self.scored_rules, self.has_motion))
        };
        cards.into_iter().map(|card| self.drops.marked(card)).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, keys: &GameKeys) {
        let cards = self.cards(client, keys);
        let own =
            cards.iter().find(|card| card.is_mine).filter(|_| keys.is_practising() || !client.is_watching());
        if let Some(own) = own {
            draw_player_view(canvas, own, cards.iter().filter(|card| !card.is_mine).collect());
        } else if let Some(commentary) = client.commentary() {
            let (focus, tick, has_motion) = (self.camera.focus(client), client.tick(), self.has_motion);
            draw_spectator_view(canvas, &WatchedRound { cards: &cards, commentary, focus, tick, has_motion });
        }
    }
}
