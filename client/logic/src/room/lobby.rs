//! Who is in a room, and what it waits for.

use linefeud_protocol::{Format, Name, PlayerId, Presence, Roster, SeatView, Support};

use super::older_clients;
use super::teams::uneven_sizes;
use super::tournament::steps;
use crate::client::{Client, ClientExt, TournamentExt};
use crate::keys::{Control, Hints};
use crate::show::{Phrase, Tone, words};

/// Everyone who is named: the seated, and then the spectators.
pub fn people(roster: &Roster) -> Vec<(PlayerId, &Name)> {
    let seated = roster.seats.iter().map(|seat| (seat.player, &seat.name));
    seated.chain(roster.watchers.iter().map(|watcher| (watcher.player, &watcher.name))).collect()
}

pub fn seat_state(roster: &Roster, seat: &SeatView) -> Phrase {
    let ahead = roster.seats.iter().take_while(|each| each.player != seat.player);
    let ahead = ahead.filter(|each| each.presence != Presence::Away).count();
    match seat.presence {
        Presence::Away => ("away".to_owned(), Tone::Bad),
        Presence::Lagging => ("lagging".to_owned(), Tone::Warning),
        Presence::Here if roster.options.format == Format::WinnerStaysOn && ahead >= 2 => {
            (format!("queue {}", ahead - 1), Tone::Plain)
        }
        Presence::Here if seat.ready => ("ready".to_owned(), Tone::Good),
        Presence::Here => ("not ready".to_owned(), if seat.is_warned { Tone::Bad } else { Tone::Quiet }),
    }
}

/// What lies ahead of this player, and what the room waits for from them.
pub fn own_steps(client: &Client, hints: Hints<'_>) -> Vec<Phrase> {
    let mut steps = steps::own(client, hints);
    steps.extend(ready_step(client, hints).filter(|_| !client.is_in_tournament()));
    steps
}

fn ready_step(client: &Client, hints: Hints<'_>) -> Option<Phrase> {
    // Without a key, the button of that name is meant.
    let key = hints.key(Control::Ready).unwrap_or_else(|| "Ready".to_owned());
    match client.my_seat()? {
        seat if seat.is_warned => Some((
            format!("The others are waiting: press {key}, or you are moved to the spectators."),
            Tone::Bad,
        )),
        seat if !seat.ready => Some((format!("Press {key} when you are ready."), Tone::Warning)),
        _ => None,
    }
}

/// What the room waits for from everyone. A leader who lacks opponents also reads `how_to_add_a_bot`.
pub fn room_steps(client: &Client, how_to_add_a_bot: &str) -> Vec<Phrase> {
    if client.is_in_tournament() {
        return Vec::new();
    }
    let roster = client.roster();
    let present: Vec<_> = roster.seats.iter().filter(|seat| seat.presence != Presence::Away).collect();
    let missing = u32::from(roster.min_players).saturating_sub(present.len() as u32);
    let step = if missing > 0 {
        let bot = if client.is_leader() { how_to_add_a_bot } else { "" };
        format!("Waiting for {}.{bot}", words::counted(missing, "more player"))
    } else if present.len() > 1
        && present.iter().all(|seat| seat.team.is_some() && seat.team == present[0].team)
    {
        "All are in one team: change yours in the menu.".to_owned()
    } else if let Some(step) = steps::before_the_start(client) {
        step
    } else if let Some(sizes) = uneven_sizes(present.iter().copied()) {
        format!("The round starts when all are ready. The teams are {sizes}.")
    } else if roster.options.format == Format::WinnerStaysOn {
        "It starts when the top two are ready.".to_owned()
    } else {
        "The round starts when all are ready.".to_owned()
    };
    // A round that has begun within the delay is not on show yet, and nothing tells this client of it.
    let delay = roster.options.spectator_delay;
    let late = (delay > 0 && missing == 0)
        .then(|| (format!("A round without you shows {delay} s late, and may be under way."), Tone::Quiet));
    // It concerns whoever chooses the rules, and everyone once the rules keep somebody out.
    let keeps_out = !Support::RELEASED.knows(&client.options().rules());
    let older = older_clients::warning(client.older_clients())
        .filter(|_| keeps_out || client.is_leader())
        .map(|text| (text, if keeps_out { Tone::Warning } else { Tone::Quiet }));
    [(step, Tone::Plain)].into_iter().chain(older).chain(late).collect()
}
