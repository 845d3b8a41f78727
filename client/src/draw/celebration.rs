//! What makes an event of a win: the winner's name in large type, and confetti.

use linefeud_core::Kind;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::Tone;
use super::canvas::Canvas;
use super::large_type::LargeText;

/// Confetti falls for this many ticks, and moves every so many.
pub(crate) const CONFETTI_TICKS: u32 = 240;
pub(crate) const CONFETTI_STEP_TICKS: u32 = 4;
/// One cell in so many has a piece of confetti.
const CONFETTI_RARITY: u32 = 23;

/// A headline, such as "ada wins".
pub(crate) struct Banner {
    text: LargeText,
    tone: Tone,
}

impl Banner {
    /// A headline that is too long loses its last words, so that a long name is still large. `None` if even
    /// the name does not fit into so many rows.
    pub(crate) fn fitting(canvas: &Canvas<'_>, (headline, tone): (&str, Tone), rows: u16) -> Option<Self> {
        let size = (canvas.stage().width, rows);
        let name = headline
            .rfind(" wins")
            .into_iter()
            .flat_map(|at| [&headline[..at + " wins".len()], &headline[..at]]);
        Some(Self {
            text: [headline]
                .into_iter()
                .chain(name)
                .find_map(|text| LargeText::fitting(canvas, text, size))?,
            tone,
        })
    }

    pub(crate) fn height(&self) -> u16 {
        self.text.height()
    }

    /// Draws it in the middle of `area`.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        self.text.draw(canvas, area, canvas.theme.colour(self.tone));
    }
}

/// Fills `area` with confetti that has been falling for so many ticks. Without colours it would only be noise.
pub(crate) fn draw_confetti(canvas: &mut Canvas<'_>, area: Rect, ticks: u32) {
    if canvas.theme.is_ascii || ticks >= CONFETTI_TICKS {
        return;
    }
    for place in area.positions() {
        let (x, y) = (u32::from(place.x), u32::from(place.y));
        // Columns fall at three speeds, and the last of it has left the window when its time is up.
        let fallen = ticks / CONFETTI_STEP_TICKS * (2 + x % 3) * u32::from(area.height) / 60;
        let is_falling = |origin: &u32| *origin < u32::from(area.height);
        let origin = (fallen + u32::from(area.y)).checked_sub(y).filter(is_falling);
        if let Some(kind) = origin.and_then(|origin| spark(x, origin, CONFETTI_RARITY)) {
            canvas.put(
                place.x,
                place.y,
                ['▀', '▄', '▘', '▗'][(x + fallen) as usize % 4],
                Style::new().fg(canvas.theme.piece(kind)),
            );
        }
    }
}

/// The colour of one place in `rarity`. The places look scattered, and are the same each time.
pub(super) fn spark(x: u32, y: u32, rarity: u32) -> Option<Kind> {
    let scatter = (x.wrapping_mul(0x9e37_79b9) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35) >> 12;
    scatter.is_multiple_of(rarity).then(|| Kind::ALL[(scatter / rarity) as usize % Kind::ALL.len()])
}
