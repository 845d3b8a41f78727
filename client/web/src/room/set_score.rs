//! How a set stands, for a screen that shows it large.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::steps;
use linefeud_client_logic::private::{Tone, TournamentExt};
use linefeud_protocol::{Name, Team};
use serde::Serialize;
use tsify::Tsify;

use crate::text::Text;

/// The most that can be read across a room.
const MAX_SIDES: usize = 4;

#[derive(PartialEq, Serialize, Tsify)]
pub(super) struct SetScore {
    /// The wins that it takes, and in a tournament the name of the round.
    title: String,
    /// Each player or team, with its wins. They keep their order, unless only the leaders fit.
    sides: Vec<(Text, u8)>,
}

impl SetScore {
    pub(super) fn of(client: &Client) -> Option<Self> {
        // Once a tournament is over, the last match that was watched is no news, and may have been corrected.
        if client.tournament().is_some() {
            return Self::of_match(client).filter(|_| client.is_in_tournament());
        }
        let first_to = client.outcome().map_or(client.roster().options.first_to, |outcome| outcome.first_to);
        // The seats' wins start again once a set is over, and its outcome keeps them.
        let mut players: Vec<_> = match (client.outcome(), client.round()) {
            _ if first_to <= 1 => return None,
            (Some(outcome), _) => outcome
                .standings
                .iter()
                .map(|each| (each.player, side(&each.name, each.team), each.set_wins))
                .collect(),
            (None, round) => {
                let wins = |player| client.seat(player).map_or(0, |seat| seat.set_wins);
                round?
                    .entrants
                    .iter()
                    .map(|each| (each.player, side(&each.name, each.team), wins(each.player)))
                    .collect()
            }
        };
        let mut sides: Vec<(Text, u8)> = Vec::new();
        // They go by who came first to the room, so that the sides do not swap with each round. A real sort
        // would add more to the download than all this file.
        while let Some(first) = (0..players.len()).min_by_key(|&index| players[index].0) {
            let (_, side, wins) = players.swap_remove(first);
            match sides.iter_mut().find(|(other, _)| *other == side) {
                Some((_, most)) => *most = wins.max(*most),
                None => sides.push((side, wins)),
            }
        }
        while sides.len() > MAX_SIDES {
            sides.remove((0..sides.len()).rev().min_by_key(|&index| sides[index].1)?);
        }
        Some(Self { title: format!("first to {first_to}"), sides })
    }

    fn of_match(client: &Client) -> Option<Self> {
        let tournament = client.tournament()?;
        let shown = tournament.get(client.match_on_show()?)?;
        let names = shown.players()?.map(|player| Text::new(tournament.name(player), Tone::Strong));
        Some(Self { title: steps::match_title(client)?, sides: names.into_iter().zip(shown.score).collect() })
    }
}

fn side(name: &Name, team: Option<Team>) -> Text {
    team.map_or(Text::new(name.as_str(), Tone::Strong), |team| Text::new(team.name(), team.into()))
}
