//! The boards of a round.

use linefeud_client_logic::private::ClientExt;
use linefeud_client_logic::{Client, Health};
use linefeud_protocol::{Flow, Presence, Stage};

use crate::draw::{BoardCard, Canvas, WatchedRound, draw_player_view, draw_spectator_view};
use crate::home::Settings;
use crate::mode::Mode;
use crate::screens::camera::Camera;

/// How long a player who is out still sees their own board large.
const LAST_LOOK_TICKS: u32 = 120;

/// Whether this screen shows a round as a spectator's does.
pub(super) fn is_watching(client: &Client) -> bool {
    let Some(game) = client.game() else { return client.round().is_some() };
    let out_for = || Some(client.tick().since(client.board(client.me()?)?.end?.tick));
    game.is_over() && client.tactics().len() > 2 && out_for().is_some_and(|ticks| ticks > LAST_LOOK_TICKS)
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    client: &Client,
    camera: &Camera,
    solo: Option<Mode>,
    settings: &Settings,
) {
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

    // In a duel there is only one thing to aim at.
    let me = client.me().filter(|_| round.entrants.len() > 2 && is_playing && flow.is_some());
    let my_team = client.me().and_then(|me| client.entrant(me)?.team);
    let is_set = client.roster().options.first_to > 1;
    let is_cut_off = matches!(client.health(), Health::Reconnecting { .. });

    let cards = round.entrants.iter().filter_map(|entrant| {
        let (player, seat, tactic) =
            (entrant.player, client.seat(entrant.player), client.tactic(entrant.player));
        let is_mine = client.me() == Some(player);
        let standing =
            client.outcome().and_then(|outcome| outcome.standings.iter().find(|each| each.player == player));
        Some(BoardCard {
            wins: seat
                .filter(|_| solo.is_none())
                .map(|seat| if is_set { seat.set_wins.into() } else { seat.wins }),
            team: entrant.team,
            share: entrant.share,
            is_ally: !is_mine && my_team.is_some() && entrant.team == my_team,
            is_target: me.and_then(|me| client.tactic(me)?.target) == Some(player),
            is_attacker: me.is_some() && tactic.and_then(|tactic| tactic.target) == me,
            knocked_out_by: tactic
                .and_then(|tactic| client.entrant(tactic.knocked_out_by?))
                .map(|victor| victor.name.as_str()),
            presence: if is_mine && is_cut_off {
                Presence::Away
            } else {
                seat.map_or(Presence::Here, |seat| seat.presence)
            },
            place: standing.map(|standing| standing.place).or(seat.and_then(|seat| seat.place)),
            has_won: standing.is_some_and(|standing| standing.won),
            is_mine,
            is_hidden: is_paused && is_playing,
            countdown,
            solo: solo.filter(|_| is_mine).map(Mode::rules),
            has_motion: settings.motion,
            ..BoardCard::new(client.board(player)?, entrant.name.as_str(), tick)
        })
    });
    let cards: Vec<_> = cards.collect();
    match (cards.iter().find(|card| card.is_mine).filter(|_| !is_watching(client)), client.commentary()) {
        (Some(own), _) => draw_player_view(canvas, own, cards.iter().filter(|card| !card.is_mine).collect()),
        (None, Some(commentary)) => draw_spectator_view(
            canvas,
            &WatchedRound {
                cards: &cards,
                commentary,
                focus: camera.focus(commentary),
                tick,
                has_motion: settings.motion,
            },
        ),
        (None, None) => {}
    }
}
