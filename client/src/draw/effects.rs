//! The short effects in a well. Each is a glow over cells that stay as they are, so none hides the board. All
//! follow from a card and its tick, so none has a timer that a key could wait for.

use linefeud_core::{Spin, WIDTH};
use ratatui_core::style::Color;

use super::ink::{FIELD_ROWS, SHOWN_ROWS};
use super::theme::Theme;
use super::{BoardCard, Tone};

const TRAIL_TICKS: u32 = 9;
const SPIN_TICKS: u32 = 20;
const SURGE_TICKS: u32 = 30;
const KNOCK_OUT_TICKS: u32 = 40;
const SPARKLE_TICKS: u32 = 120;
/// A wave lights this many rows behind its front.
const WAVE_ROWS: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Glow {
    pub(super) colour: Color,
    pub(super) percent: u32,
    /// A theme that cannot mix colours puts this in the cell, if the cell is empty.
    pub(super) mark: char,
}

/// The glow of each cell of a well, from the bottom row up.
#[derive(Default)]
pub(super) struct Effects([[Option<Glow>; WIDTH]; SHOWN_ROWS as usize]);

impl Effects {
    pub(super) fn of(card: &BoardCard<'_>, theme: &Theme) -> Self {
        let mut effects = Self::default();
        if card.has_motion && !card.is_hidden {
            effects.add_trail(card, theme);
            effects.add_clear(card, theme);
            effects.add_ending(card, theme);
        }
        effects
    }

    pub(super) fn at(&self, x: u16, y: u16) -> Option<Glow> {
        self.0[usize::from(y)][usize::from(x)]
    }

    /// A hard drop leaves a streak above the piece, which is brightest where it has landed.
    fn add_trail(&mut self, card: &BoardCard<'_>, theme: &Theme) {
        let Some((shape, left)) = card
            .last_drop
            .and_then(|(shape, tick)| Some((shape, percent_left(card.age_of(tick), TRAIL_TICKS)?)))
        else {
            return;
        };
        // Garbage that rose with the drop has lifted the piece.
        let lowest = card.garbage_rows() as i8;
        for (&(x, from), &(_, to)) in shape.cells.iter().zip(&shape.ghost) {
            for y in to.max(lowest)..=from {
                let rows_from = |row: i8| u32::from(from.abs_diff(row)) + 1;
                let nearness = rows_from(y) * 100 / rows_from(to);
                self.light(
                    (x as usize, y as usize),
                    Glow { colour: theme.piece(shape.kind), percent: left * nearness / 220, mark: '\'' },
                );
            }
        }
        for (x, y) in shape.ghost.into_iter().filter(|&(_, y)| y >= lowest) {
            self.light(
                (x as usize, y as usize),
                Glow { colour: theme.colour(Tone::Strong), percent: left / 2, mark: ' ' },
            );
        }
    }

    /// A clear's rows flash and shrink to their middle. A spin flares in from the walls, and a surge rolls up.
    fn add_clear(&mut self, card: &BoardCard<'_>, theme: &Theme) {
        let Some(clear) = card.view.last_clear.filter(|_| card.is_live()) else { return };
        let age = card.age_of(clear.tick);
        if let Some(left) = percent_left(age, SPIN_TICKS).filter(|_| clear.spin != Spin::None) {
            let colour = card.feats.spun.map_or(theme.colour(Tone::Accent), |kind| theme.piece(kind));
            self.fill(|x, _| {
                Some(Glow { colour, percent: left * [50, 25, 10].get(from_the_wall(x))? / 100, mark: '*' })
            });
        }
        if card.feats.surge > 0 {
            self.add_wave(age, SURGE_TICKS, |row| row, theme.colour(Tone::Accent));
        }
        if let Some((rows, left)) = card.flash() {
            let is_lit = |x, y: usize| rows >> y & 1 == 1 && (from_the_wall(x) as u32 + 1) * 20 + left > 100;
            self.fill(|x, y| {
                is_lit(x, y).then_some(Glow {
                    colour: theme.colour(Tone::Strong),
                    percent: 25 + left / 3,
                    mark: '~',
                })
            });
        }
    }

    /// A red wave rolls down a board that is knocked out, and the winner's sparkles.
    fn add_ending(&mut self, card: &BoardCard<'_>, theme: &Theme) {
        if let Some(end) = card.view.end.filter(|_| card.is_out()) {
            self.add_wave(
                card.age_of(end.tick),
                KNOCK_OUT_TICKS,
                |row| u32::from(FIELD_ROWS) - 1 - row,
                theme.colour(Tone::Bad),
            );
        } else if card.has_won && (1..SPARKLE_TICKS).contains(&card.since_the_end) {
            self.fill(|x, y| {
                let kind = super::celebration::spark(x as u32, (y as u32) + card.since_the_end / 4, 9)?;
                Some(Glow { colour: theme.piece(kind), percent: 45, mark: '*' })
            });
        }
    }

    /// `distance` says how far the wave has come when it reaches a row.
    fn add_wave(&mut self, age: u32, ticks: u32, distance: fn(u32) -> u32, colour: Color) {
        let front = age.min(ticks) * (u32::from(FIELD_ROWS) + WAVE_ROWS) / ticks;
        self.fill(|_, y| {
            let left = percent_left(front.checked_sub(distance(y as u32))?, WAVE_ROWS)?;
            Some(Glow { colour, percent: left * 55 / 100, mark: '-' })
        });
    }

    fn fill(&mut self, glow: impl Fn(usize, usize) -> Option<Glow>) {
        for (x, y) in (0..WIDTH).flat_map(|x| (0..usize::from(FIELD_ROWS)).map(move |y| (x, y))) {
            glow(x, y).into_iter().for_each(|glow| self.light((x, y), glow));
        }
    }

    /// Where two effects meet, the brighter one shows.
    fn light(&mut self, (x, y): (usize, usize), glow: Glow) {
        let cell = self.0[..FIELD_ROWS.into()].get_mut(y).and_then(|row| row.get_mut(x));
        if let Some(cell) = cell.filter(|cell| glow.percent > cell.map_or(0, |before| before.percent)) {
            *cell = Some(glow);
        }
    }
}

/// `None` once `age` has reached `length`.
fn percent_left(age: u32, length: u32) -> Option<u32> {
    (age < length).then(|| 100 * (length - age) / length)
}

fn from_the_wall(x: usize) -> usize {
    x.min(WIDTH - 1 - x)
}
