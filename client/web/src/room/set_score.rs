//! How a set stands, for a screen that shows it large.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::Tone;
use linefeud_protocol::{Name, Team};
use serde::Serialize;
use tsify::Tsify;

use crate::text::Text;

/// The most that can be read across a room.
const MAX_SIDES: usize = 4;

#[derive(PartialEq, Serialize, Tsify)]
pub(super) struct SetScore {
    first_to: u8,
    /// Each player or team, with its wins. They keep their order, unless only the leaders fit.
    sides: Vec<(Text, u8)>,
}

impl SetScore {
    pub(super) fn of(client: &Client) -> Option<Self> {
        let outcome = client.outcome();
        let first_to = outcome.map_or(client.roster().options.first_to, |outcome| outcome.first_to);
        // The seats' wins start again once a set is over.
        let wins = |player| match outcome {
            Some(outcome) => {
                outcome.standings.iter().find(|each| each.player == player).map(|each| each.set_wins)
            }
            None => client.seat(player).map(|seat| seat.set_wins),
        };
        let mut sides: Vec<(Text, u8)> = Vec::new();
        for entrant in client.round().filter(|_| first_to > 1)?.entrants.iter() {
            let (side, wins) = (side(&entrant.name, entrant.team), wins(entrant.player).unwrap_or(0));
            match sides.iter_mut().find(|(other, _)| *other == side) {
                Some((_, most)) => *most = wins.max(*most),
                None => sides.push((side, wins)),
            }
        }
        while sides.len() > MAX_SIDES {
            sides.remove((0..sides.len()).rev().min_by_key(|&index| sides[index].1)?);
        }
        Some(Self { first_to, sides })
    }
}

fn side(name: &Name, team: Option<Team>) -> Text {
    team.map_or(Text::new(name.as_str(), Tone::Strong), |team| Text::new(team.name(), team.into()))
}
