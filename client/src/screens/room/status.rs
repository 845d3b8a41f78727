//! The bottom line of a room: the one thing that the player most needs to know.

use std::time::Duration;

use linefeud_client_logic::private::{Bindings, ClientExt, Control};
use linefeud_client_logic::{Client, Health};
use linefeud_core::Tick;
use linefeud_protocol::{Aim, ChatLine, Flow, PauseCause, PlayerId, Presence, Stage};
use ratatui::layout::{Alignment, Rect};

use super::boards::is_watching;
use super::chat::{self, Chat};
use crate::draw::{Canvas, Tone, words};
use crate::screens::scoresheet::headline;
use crate::screens::screen::Context;

/// The left part of the bottom line.
pub(super) type StatusText = (String, Tone);

/// How long a line of chat stays news.
const CHAT_IS_NEWS: Duration = Duration::from_secs(5);
/// How many ticks a knock-out stays news.
const KNOCK_OUT_IS_NEWS: u32 = 150;

/// Draws the bottom line. `place` names the room or the solo game.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    client: &Client,
    chat: &Chat,
    place: &str,
    is_solo: bool,
    saved_replay: Option<StatusText>,
    context: &Context,
) {
    let keys = &context.settings.keys;
    draw_pause_news(canvas, client, chat);
    let behind = client.delay().map(|seconds| format!("{seconds} s behind"));
    let with_delay = |(text, tone): StatusText| match &behind {
        Some(behind) => (format!("{behind} · {text}"), tone),
        None => (text, tone),
    };
    let notice = link_notice(client)
        .or(saved_replay)
        .or_else(|| stage_notice(client, keys, is_solo).map(with_delay))
        .or_else(|| news(client, chat))
        .or_else(|| seat_notice(client, keys).map(with_delay))
        .or_else(|| aim_notice(client));
    let (text, tone) = notice.unwrap_or_else(|| {
        let roster = client.roster();
        let parts = [
            Some(place.to_owned()),
            (roster.options.first_to > 1).then(|| format!("first to {}", roster.options.first_to)),
            behind.clone(),
            (roster.spectators > 0).then(|| {
                let names = roster.watchers.iter().map(|watcher| watcher.name.as_str());
                format!("{} watching: {}", roster.spectators, words::some_of(names, roster.spectators))
            }),
            (is_watching(client) && client.tactics().len() > 2).then(|| "arrows focus".to_owned()),
            is_solo.then(|| format!("{} restarts", keys.hint(Control::Restart))),
            (!is_solo && client.stage() == Stage::Lobby)
                .then(|| format!("Esc menu · {} chat", keys.hint(Control::Chat))),
        ];
        (parts.into_iter().flatten().collect::<Vec<_>>().join(" · "), Tone::Quiet)
    });

    let ping = client.ping().filter(|_| !is_solo && client.health() == Health::Good);
    let parts = [
        ping.map(|ping| format!("{} ms", ping.as_millis())),
        client.me().map(|_| if context.has_releases { "keys: held" } else { "keys: taps" }.to_owned()),
        Some(format!("{} help", keys.hint(Control::Help))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let left = canvas.line(text, tone);
    // When room is short, the help key is the last hint to be dropped.
    let room = usize::from(canvas.body().width).saturating_sub(left.width() + 3);
    let right = (0..parts.len())
        .map(|skipped| parts[skipped..].join(" · "))
        .find(|right| right.chars().count() <= room);
    canvas.status(left, &right.unwrap_or_default());
}

/// A pause holds the bottom line, so its newest notice and what was just said get a panel above that.
fn draw_pause_news(canvas: &mut Canvas<'_>, client: &Client, chat: &Chat) {
    if !matches!(client.stage(), Stage::Round { flow: Flow::Paused { .. }, .. }) {
        return;
    }
    let body = canvas.body();
    let said = just_said(client, chat).filter(|line| line.from.is_some());
    let news = client.pause_notice().into_iter().chain(said).map(chat::written);
    let lines: Vec<_> =
        news.flat_map(|(text, tone)| canvas.wrapped(&text, tone, body.width.min(78) - 4)).collect();
    if !lines.is_empty() {
        let height = body.height.min(lines.len() as u16 + 2);
        canvas.panel(Rect { y: body.bottom() - height, height, ..body }, Alignment::Center, "Chat", lines);
    }
}

fn link_notice(client: &Client) -> Option<StatusText> {
    let text = match client.health() {
        Health::Silent => "No word from the server: keys are ignored until it answers".to_owned(),
        Health::Reconnecting { down_for, reason } => {
            let reason =
                reason.as_ref().map_or("the connection to the server is lost", |reason| reason.as_str());
            match down_for.as_secs() {
                0 => format!("Reconnecting: {reason}"),
                seconds => format!("Reconnecting for {seconds} s: {reason}"),
            }
        }
        _ => return None,
    };
    Some((text, Tone::Bad))
}

fn stage_notice(client: &Client, keys: &Bindings, is_solo: bool) -> Option<StatusText> {
    let (tick, flow) = match client.stage() {
        Stage::Lobby => return None,
        Stage::Result { .. } => {
            let outcome = client.outcome()?;
            let rematch = match client.my_seat() {
                _ if outcome.first_to > 1 && !outcome.ends_set() => " · the set goes on".to_owned(),
                Some(seat) if seat.ready => " · you are ready".to_owned(),
                Some(_) => format!(" · {} for a rematch", keys.hint(Control::Ready)),
                None => String::new(),
            };
            return Some((
                format!(
                    "{}{rematch} · {} saves the replay",
                    headline(outcome),
                    keys.hint(Control::SaveReplay)
                ),
                Tone::Good,
            ));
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
        Flow::Paused { .. } if is_solo => format!("Paused · {resume}"),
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

fn players_notice(client: &Client, pause_key: &str) -> Option<StatusText> {
    let plays = |player| client.tactic(player).is_some_and(|tactic| tactic.target.is_some());
    let mut living = client.roster().seats.iter().filter(|seat| plays(seat.player) && seat.place.is_none());
    let me = living.clone().find(|seat| client.me() == Some(seat.player));
    let text = if me.is_some_and(|me| me.wants_pause) {
        format!("You asked for a pause · {pause_key} takes it back")
    } else if let Some(asker) = living.clone().find(|seat| seat.wants_pause) {
        format!("{} asks for a pause", asker.name)
            + &me.map_or_else(String::new, |_| format!(" · {pause_key} agrees"))
    } else {
        // In a large round this is left to each board's own label.
        let absent =
            living.find(|seat| seat.presence != Presence::Here).filter(|_| client.tactics().len() <= 4)?;
        format!("{} is {}", absent.name, if absent.presence == Presence::Away { "away" } else { "lagging" })
    };
    Some((text, Tone::Warning))
}

/// Says what was just said or done, while the lobby's chat is not in view.
fn news(client: &Client, chat: &Chat) -> Option<StatusText> {
    if let Some((victim, victor, ..KNOCK_OUT_IS_NEWS)) = client.knock_out() {
        return Some((
            format!("{} knocked out {}", name(client, victor), name(client, victim)),
            Tone::Strong,
        ));
    }
    just_said(client, chat).filter(|_| client.stage() != Stage::Lobby).map(chat::written)
}

fn just_said<'a>(client: &'a Client, chat: &Chat) -> Option<&'a ChatLine> {
    let (line, age) = chat.heard(client).next_back()?;
    (age? < CHAT_IS_NEWS).then_some(line)
}

/// Says why this player is not playing.
fn seat_notice(client: &Client, keys: &Bindings) -> Option<StatusText> {
    let text = match (client.my_seat(), client.rules_mismatch()) {
        (None, Some(older)) => format!("The rules differ, so you watch; to play, {older}"),
        (None, None) if client.wants_seat() && client.identity().is_some() => {
            "All seats are taken: you get the next free one".to_owned()
        }
        (Some(seat), _)
            if client.stage() != Stage::Lobby
                && client.game().is_none_or(|game| game.is_over() && seat.place.is_some()) =>
        {
            let state = seat.place.map_or("You sit this round out".to_owned(), |place| {
                format!("You came {}", words::ordinal(place))
            });
            let ready = if seat.ready {
                "you are ready".to_owned()
            } else {
                format!("{} gets you ready", keys.hint(Control::Ready))
            };
            format!("{state} · {ready}")
        }
        _ => return None,
    };
    Some((text, Tone::Accent))
}

fn aim_notice(client: &Client) -> Option<StatusText> {
    let me = client.me().filter(|_| client.tactics().len() > 2)?;
    let mine = client.tactic(me)?;
    let aim = match mine.aim {
        Aim::Random => "random",
        Aim::Even => "even",
        Aim::Attackers => "payback",
        Aim::Weakest => "weakest",
        Aim::Player(_) => "chosen",
    };
    let target = words::shortened(name(client, mine.target?), 10);
    let attackers = client.tactics().iter().filter(|tactic| tactic.target == Some(me)).count();
    let living = client.tactics().iter().filter(|tactic| tactic.target.is_some()).count();
    Some((format!("{aim} ► {target} · ! {attackers} on you · {living} left"), Tone::Plain))
}

fn name(client: &Client, player: PlayerId) -> &str {
    client.entrant(player).map_or("a player", |entrant| entrant.name.as_str())
}
