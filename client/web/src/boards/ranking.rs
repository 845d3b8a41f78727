//! The panel beside a crowd: who leads, and who has just gone out.

use linefeud_client_logic::private::Tone;
use linefeud_protocol::{KnockOut, Rank};
use serde::Serialize;
use tsify::Tsify;

use super::Shot;
use crate::text::Text;

/// More than any screen has room for.
const MAX_ROWS: usize = 30;
const MAX_KNOCK_OUTS: usize = 5;

#[derive(PartialEq, Serialize, Tsify)]
pub(crate) struct Ranking {
    living: u32,
    rows: Vec<RankingRow>,
    /// Who went out and by whom, the latest first.
    knock_outs: Vec<(String, Option<String>)>,
}

#[derive(PartialEq, Serialize, Tsify)]
struct RankingRow {
    player: u32,
    name: Text,
    knock_outs: u8,
    attack: u32,
    is_in_focus: bool,
    is_out: bool,
}

impl Ranking {
    /// A duel has none, and neither has someone who plays.
    pub(crate) fn of(shot: &Shot<'_>) -> Option<Self> {
        let (commentary, focus) = shot.watched.filter(|(commentary, _)| commentary.ranking.len() > 2)?;
        let card = |player| shot.cards.iter().find(|card| card.view.player == player);
        let name = |player| card(player).map_or("", |card| card.name).to_owned();
        let row = |&Rank { player, knock_outs, attack }: &Rank| {
            let card = card(player)?;
            Some(RankingRow {
                player: player.0,
                name: Text::new(card.name, card.team.map_or(Tone::Strong, Tone::from)),
                knock_outs,
                attack,
                is_in_focus: focus.contains(&player),
                is_out: card.is_out(),
            })
        };
        let knock_out = |each: &KnockOut| (name(each.player), each.by.map(name));
        Some(Self {
            living: shot.cards.iter().filter(|card| !card.is_out()).count() as u32,
            rows: commentary.ranking.iter().take(MAX_ROWS).filter_map(row).collect(),
            knock_outs: commentary.knock_outs.iter().rev().take(MAX_KNOCK_OUTS).map(knock_out).collect(),
        })
    }
}
