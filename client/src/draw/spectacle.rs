//! A round as a spectator sees it, live or replayed: the boards in focus, the rest, and the ranking.

use linefeud_core::Tick;
use linefeud_protocol::{Commentary, PlayerId};
use ratatui::layout::Rect;

use super::canvas::{Canvas, centred};
use super::card::Card;
use super::format::Format;
use super::gallery::{Gallery, Places};
use super::{flights, ranking};

pub(crate) struct Spectacle<'a> {
    pub(crate) cards: &'a [Card<'a>],
    pub(crate) commentary: &'a Commentary,
    pub(crate) focus: &'a [PlayerId],
    pub(crate) tick: Tick,
    pub(crate) has_motion: bool,
}

#[derive(Clone, Copy)]
struct Layout {
    format: Format,
    in_focus: u16,
    rest: Gallery,
}

impl Layout {
    fn focus_width(self) -> u16 {
        self.in_focus * (self.format.width() + self.format.gap().min(2))
    }
}

impl Spectacle<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = canvas.body();
        let places =
            match Gallery::best(Format::all(canvas), u16::MAX, self.cards.len(), area.width, area.height) {
                Some(gallery) if self.cards.len() <= 2 => {
                    gallery.draw(canvas, area, self.cards.iter().collect())
                }
                _ => self.draw_many(canvas, area),
            };
        flights::draw(canvas, self, &places);
    }

    pub(super) fn card(&self, player: PlayerId) -> Option<&Card<'_>> {
        self.cards.iter().find(|card| card.view.player == player)
    }

    fn draw_many(&self, canvas: &mut Canvas<'_>, area: Rect) -> Places {
        let panel_width = ranking::width(area.width);
        let layout = self.layout(canvas, Rect { width: area.width - panel_width - 1, ..area });
        let whole = centred(area, layout.focus_width() + layout.rest.width() + 1 + panel_width, area.height);
        let mut places = Places::new();
        let focus = self.focus.iter().filter_map(|&player| self.card(player));
        for (index, card) in (0..layout.in_focus).zip(focus) {
            let x = whole.x + index * layout.focus_width() / layout.in_focus;
            let place =
                centred(Rect { x, width: layout.format.width(), ..whole }, u16::MAX, layout.format.height());
            layout.format.draw(canvas, place, card);
            places.push((card.view.player, place));
        }
        let in_focus: Vec<_> = places.iter().map(|&(player, _)| player).collect();
        let rest = self.cards.iter().filter(|card| !in_focus.contains(&card.view.player)).collect();
        let rest_area = Rect { x: whole.x + layout.focus_width(), width: layout.rest.width(), ..whole };
        places.extend(layout.rest.draw(canvas, rest_area, rest));
        let panel = Rect { x: whole.right() - panel_width, width: panel_width, ..whole };
        let panel = centred(panel, panel_width, layout.format.height());
        // Last, so that a board's own place is found first.
        places.extend(ranking::draw(canvas, panel, self, &in_focus));
        places
    }

    /// The best focus that leaves the rest their colours, or else a place at all.
    fn layout(&self, canvas: &Canvas<'_>, area: Rect) -> Layout {
        let formats = Format::all(canvas);
        let large = formats.clone().filter(|format| format.scale >= 2 && format.fits(area));
        let pairs = large.clone().filter(|format| format.has_sides).map(|format| (format, 2));
        let choices = pairs.chain(large.map(|format| (format, 1))).filter_map(|(format, in_focus)| {
            let layout = Layout { format, in_focus, rest: Gallery::crowd(0, area.height) };
            let width = area.width.checked_sub(layout.focus_width())?;
            let count = self.cards.len() - usize::from(in_focus);
            let rest = Gallery::best(formats.clone(), format.scale, count, width, area.height);
            Some((
                rest.map(|rest| rest.format.scale),
                Layout { rest: rest.unwrap_or(Gallery::crowd(width, area.height)), ..layout },
            ))
        });
        let with_sides = choices.clone().filter(|(_, layout)| layout.format.has_sides);
        (with_sides.clone().find(|&(scale, _)| scale > Some(0)))
            .or_else(|| with_sides.clone().find(|(scale, _)| scale.is_some()))
            .or_else(|| choices.clone().find(|(scale, _)| scale.is_some()))
            .or_else(|| choices.clone().max_by_key(|(_, layout)| layout.rest.width()))
            .map_or(
                Layout { format: Format::FULL, in_focus: 1, rest: Gallery::crowd(0, area.height) },
                |(_, layout)| layout,
            )
    }
}
