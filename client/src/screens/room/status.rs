//! The bottom line of a room: the one thing that the player most needs to know.

use linefeud_core::Tick;
use linefeud_protocol::{Flow, PauseCause, PlayerId, Presence, Role, Stage};

use super::result;
use crate::client::{Client, Health};
use crate::draw::{Canvas, Tone, words};
use crate::keys::{Bindings, Control};
use crate::screens::Context;

type Notice = (String, Tone);

/// `place` names the room or the solo game.
pub(super) fn draw(canvas: &mut Canvas<'_>, client: &Client, place: &str, is_solo: bool, context: &Context) {
    let keys = &context.settings.keys;
    let notice =
        link_notice(client).or_else(|| stage_notice(client, keys)).or_else(|| seat_notice(client, keys));
    let (text, tone) = notice.unwrap_or_else(|| {
        let watching = client.roster().spectators;
        let audience = if watching > 0 { format!(" · {watching} watching") } else { String::new() };
        let restart =
            if is_solo { format!(" · {} restarts", keys.hint(Control::Restart)) } else { String::new() };
        (format!("{place}{audience}{restart}"), Tone::Quiet)
    });

    let ping = client.ping().filter(|_| !is_solo && client.health() == Health::Good);
    let parts = [
        ping.map(|ping| format!("{} ms", ping.as_millis())),
        client.me().map(|_| if context.has_releases { "keys: held" } else { "keys: taps" }.to_owned()),
        Some(format!("{} help", keys.hint(Control::Help))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let left = canvas.line(text, tone);
    // The help key is the last to give way.
    let room = usize::from(canvas.body().width).saturating_sub(left.width() + 3);
    let right = (0..parts.len())
        .map(|skipped| parts[skipped..].join(" · "))
        .find(|right| right.chars().count() <= room);
    canvas.status(left, &right.unwrap_or_default());
}

fn link_notice(client: &Client) -> Option<Notice> {
    let text = match client.health() {
        Health::Good => return None,
        Health::Silent => "No word from the server: keys are ignored until it answers".to_owned(),
        Health::Reconnecting { down_for, reason } => {
            let reason =
                reason.as_ref().map_or("the connection to the server is lost", |reason| reason.as_str());
            format!("Reconnecting for {} s: {reason}", down_for.as_secs())
        }
    };
    Some((text, Tone::Bad))
}

fn stage_notice(client: &Client, keys: &Bindings) -> Option<Notice> {
    let (tick, flow) = match client.stage() {
        Stage::Lobby => return None,
        Stage::Result { .. } => {
            let rematch = match client.me().and_then(|me| client.seat(me)) {
                Some(seat) if seat.ready => " · you are ready".to_owned(),
                Some(_) => format!(" · {} for a rematch", keys.hint(Control::Ready)),
                None => String::new(),
            };
            return Some((result::headline(client.outcome()?) + &rematch, Tone::Good));
        }
        Stage::Round { tick, flow } => (tick, flow),
    };
    let pause_key = keys.hint(Control::Pause);
    let resume = if client.game().is_some() {
        format!("{pause_key} resumes")
    } else {
        "a player can resume".to_owned()
    };
    let text = match flow {
        Flow::Countdown { left_ms } => {
            format!(
                "{} in {}",
                if tick == Tick(0) { "Starting" } else { "Resuming" },
                left_ms.div_ceil(1000).max(1)
            )
        }
        Flow::Paused { cause: PauseCause::Agreed, .. } => format!("Paused · {resume}"),
        Flow::Paused { cause: PauseCause::Suspended, .. } => {
            format!("Paused because the server stood still · {resume}")
        }
        Flow::Paused { cause: PauseCause::Absent { player, left_ms }, .. } => {
            format!("Paused: {} is away, and forfeits in {} s", name(client, player), left_ms.div_ceil(1000))
        }
        Flow::Running => return players_notice(client, &pause_key),
    };
    Some((text, Tone::Warning))
}

fn players_notice(client: &Client, pause_key: &str) -> Option<Notice> {
    let plays =
        |player| client.round().is_some_and(|round| round.entrants.iter().any(|each| each.player == player));
    let mut living = client.roster().seats.iter().filter(|seat| plays(seat.player) && seat.place.is_none());
    let me = living.clone().find(|seat| client.me() == Some(seat.player));
    let text = if me.is_some_and(|me| me.wants_pause) {
        format!("You asked for a pause · {pause_key} takes it back")
    } else if let Some(asker) = living.clone().find(|seat| seat.wants_pause) {
        format!("{} asks for a pause", asker.name)
            + &me.map_or_else(String::new, |_| format!(" · {pause_key} agrees"))
    } else {
        let absent = living.find(|seat| seat.presence != Presence::Here)?;
        format!("{} is {}", absent.name, if absent.presence == Presence::Away { "away" } else { "lagging" })
    };
    Some((text, Tone::Warning))
}

/// Why someone who came to play is not playing.
fn seat_notice(client: &Client, keys: &Bindings) -> Option<Notice> {
    let text = match client.me().and_then(|me| client.seat(me)) {
        _ if client.role() == Role::Spectator => return None,
        None => match client.rules_mismatch() {
            Some(older) => format!("The rules differ, so you watch; to play, {older}"),
            None => "All seats are taken: you get the next free one".to_owned(),
        },
        Some(seat) if client.stage() != Stage::Lobby && (seat.place.is_some() || client.game().is_none()) => {
            let state = seat.place.map_or("You play next round".to_owned(), |place| {
                format!("You came {}", words::ordinal(place))
            });
            let ready = if seat.ready {
                "you are ready".to_owned()
            } else {
                format!("{} gets you ready", keys.hint(Control::Ready))
            };
            format!("{state} · {ready}")
        }
        Some(_) => return None,
    };
    Some((text, Tone::Accent))
}

fn name(client: &Client, player: PlayerId) -> &str {
    client.seat(player).map_or("a player", |seat| seat.name.as_str())
}
