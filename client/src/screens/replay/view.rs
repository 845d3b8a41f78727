//! How a replay looks.

use std::borrow::Cow;

use linefeud_client_logic::private::Control;
use linefeud_core::Game;
use linefeud_protocol::BoardView;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::takeover::Takeover;
use super::{Page, ReplayScreen};
use crate::draw::{BoardCard, Canvas, Tone, WatchedRound, draw_player_view, draw_spectator_view, words};
use crate::screens::scoresheet::Scoresheet;
use crate::screens::screen::Context;

const KEYS: [(&str, &str); 12] = [
    ("Space", "Pause, or play"),
    ("Up, Down", "Faster, slower"),
    ("Left, Right", "5 seconds back, or on"),
    ("0 to 9", "Go to that tenth"),
    (", .", "A piece back, or on"),
    ("B, N", "Last or next big attack or knock-out"),
    ("Tab, S", "Another board in view, or beside it"),
    ("D", "Leave that to the director"),
    ("T", "Take over the board in view"),
    ("F", "Export it as a fumen"),
    ("Enter", "The result"),
    ("Esc", "Leave"),
];
const BAR_COLUMNS: u32 = 14;

impl ReplayScreen {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let playback = &self.controls.playback;
        let cards: Vec<_> =
            playback.games().enumerate().map(|(board, game)| self.card(board, game, context)).collect();
        if let Some(takeover) = &self.takeover {
            return self.draw_takeover(canvas, takeover, &cards, context);
        }
        match &self.page {
            Some(Page::Result) => {
                Scoresheet { outcome: &playback.header().outcome, me: None, roster: None }.draw(canvas)
            }
            Some(Page::Fumen(fumen)) => draw_fumen(canvas, fumen),
            Some(Page::Keys) => {
                let row = |(keys, effect): (&str, &str)| {
                    Line::from(vec![
                        canvas.span(words::column(keys, 13), Tone::Accent),
                        canvas.span(effect, Tone::Plain),
                    ])
                };
                canvas.dialog("Keys in a replay", KEYS.map(row).into());
            }
            None => {
                let (commentary, tick) = (playback.director().commentary(), playback.tick());
                let (focus, has_motion) = (self.camera.focus(commentary), context.settings.motion);
                draw_spectator_view(
                    canvas,
                    &WatchedRound { cards: &cards, commentary, focus, tick, has_motion },
                );
            }
        }
        let done = (playback.tick().0 * BAR_COLUMNS).checked_div(playback.length().0).unwrap_or(BAR_COLUMNS);
        let status = vec![
            canvas.span("━".repeat(done as usize), Tone::Accent),
            canvas.span("─".repeat((BAR_COLUMNS - done) as usize), Tone::Frame),
            canvas.span(
                format!(" {} / {}", words::minutes(playback.tick()), words::minutes(playback.length())),
                Tone::Strong,
            ),
            canvas.span(format!(" {} · ", self.controls.state()), Tone::Plain),
            canvas.span(words::shortened(cards[self.board_in_view()].name, 10) + " in view", Tone::Quiet),
        ];
        canvas.status(status.into(), &format!("{} keys", context.settings.keys.hint(Control::Help)));
    }

    fn card<'a>(&'a self, board: usize, game: &Game, context: &Context) -> BoardCard<'a> {
        let playback = &self.controls.playback;
        let (header, is_over) = (playback.header(), self.controls.is_at_end() && self.takeover.is_none());
        let entrant = &header.round.entrants[board];
        let standing = header.outcome.standings.iter().find(|each| each.player == entrant.player);
        let victor = playback.director().knocked_out_by(board);
        let is_alone = header.round.entrants.len() == 1;
        BoardCard {
            wins: standing
                .filter(|_| header.outcome.first_to > 1)
                .map(|each| each.set_wins.saturating_sub((each.won && !is_over).into()).into()),
            team: entrant.team,
            share: entrant.share,
            knocked_out_by: header
                .round
                .entrants
                .iter()
                .find(|each| Some(each.player) == victor)
                .map(|each| each.name.as_str()),
            place: standing
                .filter(|_| !is_alone && (is_over || game.is_over() && entrant.team.is_none()))
                .map(|each| each.place),
            has_won: is_over && standing.is_some_and(|each| each.won),
            solo: is_alone.then_some(header.rules),
            has_motion: context.settings.motion,
            ..BoardCard::new(
                Cow::Owned(BoardView::of(entrant.player, game)),
                entrant.name.as_str(),
                game.tick(),
            )
        }
    }

    fn draw_takeover(
        &self,
        canvas: &mut Canvas<'_>,
        takeover: &Takeover,
        cards: &[BoardCard<'_>],
        context: &Context,
    ) {
        let (game, original) = (takeover.game(), &cards[takeover.board]);
        let own = BoardCard {
            name: "you",
            is_mine: true,
            place: None,
            knocked_out_by: None,
            ..self.card(takeover.board, game, context)
        };
        let others = cards.iter().filter(|card| card.view.player != original.view.player || cards.len() == 1);
        draw_player_view(canvas, &own, others.collect());
        let name = words::shortened(original.name, 12);
        let (text, tone) = match (game.is_over(), original.view.end) {
            _ if !takeover.has_started() => {
                (format!("You take over from {name}: any move starts"), Tone::Warning)
            }
            (true, _) => (format!("Your game ended at {}", words::minutes(game.tick())), Tone::Warning),
            (false, Some(end)) => {
                (format!("{name}'s game ended at {}; you are still in", words::minutes(end.tick)), Tone::Good)
            }
            (false, None) if self.controls.is_at_end() => {
                ("The round is over; you are still in".to_owned(), Tone::Good)
            }
            (false, None) => (format!("Playing on from {name}"), Tone::Quiet),
        };
        canvas.status(
            canvas.line(text, tone),
            &format!("{} again · Esc goes back", context.settings.keys.hint(Control::Restart)),
        );
    }
}

/// Draws a fumen without a frame, so that selecting it with the mouse takes nothing else.
fn draw_fumen(canvas: &mut Canvas<'_>, fumen: &str) {
    let area = canvas.body();
    let about = "This fumen is on your clipboard, if the terminal allows that. Paste it into a fumen editor.";
    let mut lines = canvas.wrapped(about, Tone::Plain, area.width);
    lines.push(Line::default());
    let rows = fumen.as_bytes().chunks(area.width.into());
    lines.extend(rows.map(|row| canvas.line(String::from_utf8_lossy(row), Tone::Accent)));
    canvas.lines(Rect { y: 2, height: area.height - 2, ..area }, lines);
}
