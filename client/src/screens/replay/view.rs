//! How a replay looks.

use linefeud_client_logic::private::{Control, REPLAY_KEYS, SPEEDS};
use ratatui_core::text::Line;

use super::{Page, ReplayScreen};
use crate::draw::{Canvas, Tone, WatchedRound, draw_player_view, draw_spectator_view, words};
use crate::screens::fumen_page::draw_fumen;
use crate::screens::scoresheet::Scoresheet;
use crate::screens::screen::Context;

const BAR_COLUMNS: u32 = 14;

impl ReplayScreen {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (viewer, playback) = (&self.viewer, self.viewer.playback());
        let cards = viewer.cards(context.settings.motion);
        let takeover_status = viewer.takeover_status(|name| words::shortened(name, 12));
        if let Some((own, (text, tone))) = cards.iter().find(|card| card.is_mine).zip(takeover_status) {
            draw_player_view(canvas, own, cards.iter().filter(|card| !card.is_mine).collect());
            let [undo, again] =
                [Control::Undo, Control::Restart].map(|control| context.settings.keys.hint(control));
            let hints = format!("{undo} undoes · {again} again · Esc ends");
            return canvas.status(canvas.line(text, tone), &hints);
        }
        match &self.page {
            Some(Page::Result) => {
                let (outcome, tallies) = (&playback.header().outcome, Some(playback.tallies()));
                Scoresheet { outcome, title: None, ticks: None, tallies, me: None, roster: None }.draw(canvas)
            }
            Some(Page::Fumen(fumen)) => draw_fumen(canvas, fumen),
            Some(Page::Keys) => {
                let row = |(keys, effect): (&str, &str)| {
                    Line::from(vec![
                        canvas.span(words::column(keys, 13), Tone::Accent),
                        canvas.span(effect, Tone::Plain),
                    ])
                };
                canvas.dialog("Keys in a replay", REPLAY_KEYS.map(row).into());
            }
            None => {
                let (commentary, tick) = (viewer.commentary(), playback.tick());
                let (focus, has_motion) = (viewer.camera.focus(commentary), context.settings.motion);
                draw_spectator_view(
                    canvas,
                    &WatchedRound { cards: &cards, commentary, focus, tick, has_motion },
                );
            }
        }
        let done = (playback.tick().0 * BAR_COLUMNS).checked_div(playback.length().0).unwrap_or(BAR_COLUMNS);
        let state = if viewer.controls.is_paused() { "paused" } else { "►" };
        let status = vec![
            canvas.span("━".repeat(done as usize), Tone::Accent),
            canvas.span("─".repeat((BAR_COLUMNS - done) as usize), Tone::Frame),
            canvas.span(
                format!(" {} / {}", words::minutes(playback.tick()), words::minutes(playback.length())),
                Tone::Strong,
            ),
            canvas.span(format!(" {state} {} · ", SPEEDS[viewer.controls.speed()].1), Tone::Plain),
            canvas.span(words::shortened(cards[viewer.board_in_view()].name, 10) + " in view", Tone::Quiet),
        ];
        canvas.status(status.into(), &format!("{} keys", context.settings.keys.hint(Control::Help)));
    }
}
