//! The boards of a round.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, GameKeys, RoomCamera, practice_cards, round_cards};

use crate::draw::{Canvas, WatchedRound, draw_player_view, draw_spectator_view};
use crate::solo::SoloGame;

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    client: &Client,
    keys: &GameKeys,
    camera: &RoomCamera,
    solo: Option<SoloGame>,
    has_motion: bool,
) {
    if let Some([own, others @ ..]) = practice_cards(client, keys, has_motion).as_deref() {
        return draw_player_view(canvas, own, others.iter().collect());
    }
    let cards = round_cards(client, solo.map(SoloGame::rules), has_motion);
    match (cards.iter().find(|card| card.is_mine).filter(|_| !client.is_watching()), client.commentary()) {
        (Some(own), _) => draw_player_view(canvas, own, cards.iter().filter(|card| !card.is_mine).collect()),
        (None, Some(commentary)) => {
            let (focus, tick) = (camera.focus(client), client.tick());
            draw_spectator_view(canvas, &WatchedRound { cards: &cards, commentary, focus, tick, has_motion });
        }
        (None, None) => {}
    }
}
