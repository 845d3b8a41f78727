//! What a lobby says of its tournament: the matches that are on, or how it ended.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{TournamentExt, tournament, words};
use linefeud_protocol::private::Tournament;
use serde::Serialize;
use tsify::Tsify;

use super::match_card::MatchCard;

#[derive(PartialEq, Serialize, Tsify)]
pub(in crate::room) struct Overview {
    title: String,
    /// How far it has come and who referees, or how it ended.
    state: String,
    is_running: bool,
    is_referee: bool,
    matches: Vec<MatchCard>,
    /// Each place with its name, once the last match has been played.
    places: Vec<(String, String)>,
}

impl Overview {
    pub(in crate::room) fn of(client: &Client) -> Option<Self> {
        let current = client.tournament()?;
        let (live, podium) = (tournament::live_matches(client), tournament::podium(current));
        Some(Self {
            title: tournament::title(current),
            state: state(current),
            is_running: client.is_in_tournament(),
            is_referee: client.is_referee(),
            matches: live.into_iter().filter_map(|each| MatchCard::of(each, client)).collect(),
            places: podium
                .into_iter()
                .map(|(place, name)| (words::ordinal(place), name.to_owned()))
                .collect(),
        })
    }
}

fn state(tournament: &Tournament) -> String {
    if !tournament.is_running() {
        return tournament.headline();
    }
    let played = tournament.matches.iter().filter(|each| !each.is_bye() && !each.is_open()).count();
    let count = tournament.matches.iter().filter(|each| !each.is_bye()).count();
    let referee = tournament.referee.as_ref().map_or_else(String::new, |name| format!(" · {name} referees"));
    format!("{played} of {count} matches played{referee}")
}
