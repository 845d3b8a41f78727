//! A line for each person in a room.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Mutes, Tone, lobby};
use linefeud_protocol::{Name, PlayerId, Share};
use serde::Serialize;
use tsify::Tsify;

use crate::text::Text;

#[derive(PartialEq, Serialize, Tsify)]
pub(super) struct Person {
    player: u32,
    name: Text,
    tags: Vec<Text>,
    team: Option<Text>,
    can_change_team: bool,
    wins: Option<u32>,
    state: Text,
    /// The label of the button that opens their sheet, if that would offer anything.
    button: Option<&'static str>,
}

impl Person {
    pub(super) fn of((player, name): (PlayerId, &Name), client: &Client, mutes: &Mutes) -> Self {
        let (roster, seat, is_me) = (client.roster(), client.seat(player), client.id() == Some(player));
        let is_bot = seat.is_some_and(|seat| seat.is_bot);
        let share = seat.map(|seat| seat.share);
        let share = share.filter(|&share| share != Share::FULL || roster.options.automatic_handicaps);
        let tag = |is_due: bool, text| is_due.then(|| Text::new(text, Tone::Quiet));
        let tags = [
            tag(roster.leader == Some(player), "leader"),
            tag(is_bot, "bot"),
            tag(mutes.has(name), "muted"),
            share.map(|share| Text::new(format!("{}%", share.0), Tone::Warning)),
        ];
        Self {
            player: player.0,
            name: Text::new(name.as_str(), if is_me { Tone::Accent } else { Tone::Strong }),
            tags: tags.into_iter().flatten().collect(),
            team: seat
                .and_then(|seat| seat.team)
                .map(|team| Text::new(format!("Team {}", team.name()), team.into())),
            can_change_team: is_me || client.is_leader(),
            wins: seat.map(|seat| seat.wins),
            state: seat
                .map_or(Text::new("watching", Tone::Quiet), |seat| lobby::seat_state(roster, seat).into()),
            button: match (client.is_leader(), is_me || is_bot) {
                (true, _) if !is_me || seat.is_some() => Some("Manage"),
                (false, false) => Some("More"),
                _ => None,
            },
        }
    }
}
