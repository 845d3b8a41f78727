//! What is shown of the boards of a round.

use linefeud_core::Rules;
use linefeud_protocol::{Flow, Presence, Stage};

use super::game_keys::GameKeys;
use super::result::ticks_of_the_result;
use crate::client::{Client, ClientExt, Health, TournamentExt};
use crate::show::BoardCard;

/// The boards for someone who practises during a round: theirs first, and then those of the others.
pub fn practice_cards<'a>(
    client: &'a Client,
    keys: &GameKeys,
    has_motion: bool,
) -> Option<Vec<BoardCard<'a>>> {
    let own = keys.practice_card(client, has_motion).filter(|_| keys.is_practising())?;
    let mut cards = round_cards(client, None, has_motion);
    cards.retain(|card| !card.is_mine);
    cards.insert(0, BoardCard { is_mine: true, ..own });
    Some(cards)
}

/// The boards in the order of the entrants. `solo` has the rules of a solo game.
pub fn round_cards(client: &Client, solo: Option<Rules>, has_motion: bool) -> Vec<BoardCard<'_>> {
    let Some(round) = client.round() else { return Vec::new() };
    let (tick, flow) = match client.stage() {
        Stage::Round { tick, flow } => (tick, Some(flow)),
        Stage::Lobby | Stage::Result { .. } => (client.tick(), None),
    };
    let since_the_end = ticks_of_the_result(client).unwrap_or(0);
    let is_paused = matches!(flow, Some(Flow::Paused { at, .. }) if tick >= at);
    let countdown = match flow {
        Some(Flow::Countdown { left_ms }) => Some(left_ms.div_ceil(1000).max(1)),
        _ => None,
    };

    // In a duel there is only one thing to aim at.
    let is_in_play = client.is_in_play();
    let aimer = client.me().filter(|_| round.entrants.len() > 2 && is_in_play);
    let target = aimer.and_then(|me| client.tactic(me)?.target);
    let my_team = client.me().and_then(|me| client.entrant(me)?.team);
    let is_set = client.first_to() > 1 || client.is_in_tournament();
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
            is_target: target == Some(player),
            is_attacker: aimer.is_some() && tactic.and_then(|tactic| tactic.target) == aimer,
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
            final_figures: standing.map(|standing| (standing.stats, standing.played)),
            is_mine,
            is_hidden: is_paused && is_in_play,
            countdown,
            solo: solo.filter(|_| is_mine),
            has_motion,
            since_the_end,
            feats: client.feats(player),
            ..BoardCard::new(client.board(player)?, entrant.name.as_str(), tick)
        })
    });
    cards.collect()
}
