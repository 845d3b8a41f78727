//! The bottom line of a room: the one thing that the player most needs to know.

use linefeud_client_logic::private::tournament::steps;
use linefeud_client_logic::private::{ClientExt, Control, Hints, Phrase, status};
use linefeud_client_logic::{Client, Health};
use linefeud_protocol::{Flow, Stage};
use ratatui_core::layout::{Alignment, Rect};
use unicode_width::UnicodeWidthStr;

use super::chat::{self, Chat};
use crate::draw::{Canvas, Tone, words};
use crate::screens::screen::Context;

/// What the screen knows beyond its client.
pub(super) struct Situation {
    pub(super) is_solo: bool,
    pub(super) is_practising: bool,
    pub(super) replay_notice: Option<Phrase>,
}

/// Draws the bottom line. `place` names the room or the solo game.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    client: &Client,
    chat: &Chat,
    place: &str,
    Situation { is_solo, is_practising, replay_notice }: Situation,
    context: &Context,
) {
    let keys = &context.settings.keys;
    draw_pause_news(canvas, client, chat);
    let behind = client.delay().map(|seconds| format!("{seconds} s behind"));
    let columns = usize::from(canvas.body().width) - 2;
    let with_delay = |(text, tone): Phrase| match &behind {
        Some(behind) => (format!("{behind} · {}", fitted(&text, columns - behind.len() - 3)), tone),
        None => (fitted(&text, columns).to_owned(), tone),
    };
    let notice = status::link(client)
        .or(replay_notice)
        .or_else(|| status::stage(client, Hints(Some(keys)), is_solo).map(with_delay))
        .or_else(|| news(client, chat))
        .or_else(|| status::seat(client, Hints(Some(keys)), is_practising).map(with_delay))
        .or_else(|| status::aim(client, |name| words::shortened(name, 10)));
    let (text, tone) = notice.unwrap_or_else(|| {
        let roster = client.roster();
        let parts = [
            Some(place.to_owned()),
            steps::match_title(client)
                .or_else(|| (client.first_to() > 1).then(|| format!("first to {}", client.first_to()))),
            behind.clone(),
            (roster.spectators > 0).then(|| {
                let names = roster.watchers.iter().map(|watcher| watcher.name.as_str());
                format!("{} watching: {}", roster.spectators, words::some_of(names, roster.spectators))
            }),
            (client.is_watching() && client.tactics().len() > 2).then(|| "arrows focus".to_owned()),
            is_solo.then(|| format!("{} restarts", keys.hint(Control::Restart))),
            (!is_solo && client.stage() == Stage::Lobby)
                .then(|| format!("Esc menu · {} chat", keys.hint(Control::Chat))),
        ];
        let bracket =
            if client.is_in_play() { String::new() } else { steps::bracket_hint(client, Hints(Some(keys))) };
        (
            fitted(&(parts.into_iter().flatten().collect::<Vec<_>>().join(" · ") + &bracket), columns)
                .to_owned(),
            Tone::Quiet,
        )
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

/// Leaves out the last hints of a line that is too long, so that none is cut in half.
fn fitted(mut text: &str, columns: usize) -> &str {
    while let Some((rest, _)) = text.rsplit_once(" · ").filter(|_| text.width() > columns) {
        text = rest;
    }
    text
}

/// A pause holds the bottom line, so its newest notice and what was just said get a panel above that.
fn draw_pause_news(canvas: &mut Canvas<'_>, client: &Client, chat: &Chat) {
    if !matches!(client.stage(), Stage::Round { flow: Flow::Paused { .. }, .. }) {
        return;
    }
    let body = canvas.body();
    let said = status::just_said(client, &chat.mutes).filter(|line| line.from.is_some());
    let news = client.pause_notice().into_iter().chain(said).map(chat::written);
    let lines: Vec<_> =
        news.flat_map(|(text, tone)| canvas.wrapped(&text, tone, body.width.min(78) - 4)).collect();
    if !lines.is_empty() {
        let height = body.height.min(lines.len() as u16 + 2);
        canvas.panel(Rect { y: body.bottom() - height, height, ..body }, Alignment::Center, "Chat", lines);
    }
}

/// Says what was just said or done, while the lobby's chat is not in view.
fn news(client: &Client, chat: &Chat) -> Option<Phrase> {
    let said = status::just_said(client, &chat.mutes).filter(|_| client.stage() != Stage::Lobby);
    status::knock_out(client).or(said.map(chat::written))
}
