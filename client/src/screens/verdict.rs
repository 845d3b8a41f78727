//! The frame of a screen that names a winner: their name in large type above a panel, with confetti behind both.

use ratatui_core::layout::{Alignment, Rect};
use ratatui_core::text::Line;

use crate::draw::{Banner, Canvas, Tone, draw_confetti};

pub(super) struct Verdict {
    pub(super) title: String,
    pub(super) headline: String,
    pub(super) tone: Tone,
    /// For how many ticks the win has been celebrated; `None` for no confetti.
    pub(super) ticks: Option<u32>,
}

impl Verdict {
    /// Draws the panel with what `lines` gives for so many rows. The banner leaves it at least `least_rows`.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        least_rows: usize,
        lines: impl FnOnce(&Canvas<'_>, usize) -> Vec<Line<'static>>,
    ) {
        let (body, headline) = (canvas.body(), format!("★ {} ★", self.headline));
        let spare = body.height.saturating_sub(2 + least_rows as u16);
        let banner =
            Banner::fitting(canvas, (&self.headline, self.tone), spare.min((body.height / 4).max(3)));
        let banner_rows = banner.as_ref().map_or(0, |banner| spare.min(banner.height() + 1));
        let rows = usize::from(body.height - 2 - banner_rows);
        // Under a banner the headline needs no row of its own.
        let (title, lines) = match banner {
            Some(_) => (format!("{} · {}", self.title, self.headline), lines(canvas, rows)),
            None => (
                self.title.clone(),
                [vec![canvas.line(headline, self.tone).centered()], lines(canvas, rows - 1)].concat(),
            ),
        };
        let panel_rows = (lines.len() as u16 + 4).min(body.height - banner_rows);
        let top = (body.height - banner_rows - panel_rows) / 2;
        self.ticks.into_iter().for_each(|ticks| draw_confetti(canvas, body, ticks));
        banner
            .iter()
            .for_each(|banner| banner.draw(canvas, Rect { y: top, height: banner.height(), ..body }));
        canvas.panel(
            Rect { y: top + banner_rows, height: panel_rows, ..body },
            Alignment::Center,
            &title,
            lines,
        );
    }
}
