//! One match, as a bracket, a list or the wall shows it.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ChartMatch};
use linefeud_client_logic::private::{TournamentExt, Wish};
use linefeud_protocol::private::{MatchId, MatchState, Watch};
use serde::Serialize;
use tsify::Tsify;

use crate::text::Text;

#[derive(PartialEq, Serialize, Tsify)]
pub(in crate::room) struct MatchCard {
    id: u16,
    round: String,
    /// The name and the score of each side. Either is empty while it is not known.
    sides: Vec<(Text, String)>,
    players: String,
    /// It is empty unless the match has been called and is not decided.
    state: Text,
    /// Who has been called to it, and is not ready yet.
    awaited: Vec<String>,
    summary: String,
    is_bye: bool,
    is_open: bool,
    is_called: bool,
    can_watch: bool,
}

impl MatchCard {
    pub(super) fn of(each: ChartMatch, client: &Client) -> Option<Self> {
        let (id, tournament) = (each.id, client.tournament()?);
        let of_bracket = tournament.get(id)?;
        Some(Self {
            id: id.0,
            round: tournament.round_title(of_bracket),
            sides: each.names.into_iter().map(Text::from).zip(each.scores).collect(),
            players: each.players,
            state: each.state.into(),
            awaited: each.awaited,
            summary: each.summary.0,
            is_bye: each.is_bye,
            is_open: of_bracket.is_open(),
            is_called: matches!(client.schedule().state(id), Some(MatchState::Called { .. })),
            can_watch: each.is_live && can_watch(id, client),
        })
    }
}

fn can_watch(id: MatchId, client: &Client) -> bool {
    tournament::choices::to_see(id, client).iter().any(|(wish, _)| *wish == Wish::Watch(Watch::Match(id)))
}
