//! The boards of a round.

use linefeud_protocol::{Entrant, Flow, Presence, Stage};

use crate::client::Client;
use crate::draw::{Canvas, Card, draw_arena};
use crate::home::Settings;
use crate::mode::Mode;

pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, solo: Option<Mode>, settings: &Settings) {
    let Some(round) = client.round() else { return };
    let (tick, flow) = match client.stage() {
        Stage::Round { tick, flow } => (tick, Some(flow)),
        Stage::Lobby | Stage::Result { .. } => (client.tick(), None),
    };
    let is_paused = matches!(flow, Some(Flow::Paused { at, .. }) if tick >= at);
    let is_playing = client.game().is_some_and(|game| !game.is_over());
    let countdown = match flow {
        Some(Flow::Countdown { left_ms }) => Some(left_ms.div_ceil(1000).max(1)),
        _ => None,
    };

    let card = |entrant: &'_ Entrant| -> Option<_> {
        let is_mine = client.me() == Some(entrant.player);
        let seat = client.seat(entrant.player);
        let standing = client
            .outcome()
            .and_then(|outcome| outcome.standings.iter().find(|each| each.player == entrant.player));
        Some(Card {
            wins: seat.filter(|_| solo.is_none()).map(|seat| seat.wins),
            presence: seat.map_or(Presence::Here, |seat| seat.presence),
            place: standing.map(|standing| standing.place).or(seat.and_then(|seat| seat.place)),
            has_won: standing.is_some_and(|standing| standing.won),
            is_mine,
            is_hidden: is_paused && is_playing,
            countdown,
            solo: solo.filter(|_| is_mine).map(Mode::rules),
            has_motion: settings.motion,
            ..Card::new(client.board(entrant.player)?, "", tick)
        })
    };
    let cards = round
        .entrants
        .iter()
        .filter_map(|entrant| Some(Card { name: entrant.name.as_str(), ..card(entrant)? }));
    let (own, others): (Vec<_>, Vec<_>) = cards.partition(|card| card.is_mine);
    draw_arena(canvas, own.first(), &others);
}
