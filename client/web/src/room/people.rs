//! A line for each person in a room.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Mutes, Tone, TournamentExt, choices, lobby};
use linefeud_protocol::{Name, PlayerId, Share};
use serde::Serialize;
use tsify::Tsify;

use crate::text::Text;

#[derive(PartialEq, Serialize, Tsify)]
pub(super) struct Person {
    player: u32,
    name: Text,
    /// Their seed, while the seats' order gives it.
    seed: Option<u32>,
    /// For a leader, whether that seed can be made one higher, and one lower.
    seed_moves: Option<(bool, bool)>,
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
            tag(client.is_in_tournament() && client.schedule().referees.contains(&player), "referee"),
            tag(is_bot, "bot"),
            tag(mutes.has(name), "muted"),
            share.map(|share| Text::new(format!("{}%", share.0), Tone::Warning)),
        ];
        let seed = (1..).zip(roster.seats.iter()).find(|(_, seat)| seat.player == player);
        let seed = seed.map(|(seed, _)| seed).filter(|_| choices::are_seats_seeds(client));
        let can_move = |by| choices::move_seed(player, by, client).is_some();
        Self {
            player: player.0,
            seed,
            seed_moves: seed.filter(|_| client.is_leader()).map(|_| (can_move(-1), can_move(1))),
            name: Text::new(name.as_str(), if is_me { Tone::Accent } else { Tone::Strong }),
            tags: tags.into_iter().flatten().collect(),
            team: seat
                .and_then(|seat| seat.team)
                .map(|team| Text::new(format!("Team {}", team.name()), team.into())),
            can_change_team: is_me || client.is_leader(),
            wins: seat.map(|seat| seat.wins),
            state: seat
                .map_or(Text::new("watching", Tone::Quiet), |seat| lobby::seat_state(roster, seat).into()),
            button: match (
                client.is_leader() || client.is_in_tournament() && client.is_referee(),
                is_me || is_bot,
            ) {
                (true, _) if !is_me || seat.is_some() => Some("Manage"),
                (false, false) => Some("More"),
                _ => None,
            },
        }
    }
}
