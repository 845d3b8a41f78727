//! A round as a spectator sees it, live or replayed: the boards in focus, the rest, and the ranking.

use ratatui::layout::Rect;

use super::board_size::BoardSize;
use super::canvas::{Canvas, centred};
use super::gallery::{BoardAreas, Gallery};
use super::watched_round::WatchedRound;
use super::{attacks, ranking};

#[derive(Clone, Copy)]
struct Layout {
    size: BoardSize,
    in_focus: u16,
    rest: Gallery,
}

impl Layout {
    fn focus_width(self) -> u16 {
        self.in_focus * (self.size.width() + self.size.gap().min(2))
    }
}

pub(crate) fn draw_spectator_view(canvas: &mut Canvas<'_>, round: &WatchedRound<'_>) {
    let area = canvas.body();
    let areas =
        match Gallery::best(BoardSize::all(canvas), u16::MAX, round.cards.len(), area.width, area.height) {
            Some(gallery) if round.cards.len() <= 2 => {
                gallery.draw(canvas, area, round.cards.iter().collect())
            }
            _ => draw_many(canvas, round, area),
        };
    attacks::draw(canvas, round, &areas);
}

fn draw_many(canvas: &mut Canvas<'_>, round: &WatchedRound<'_>, area: Rect) -> BoardAreas {
    let panel_width = ranking::width(area.width);
    let layout = best_layout(canvas, round, Rect { width: area.width - panel_width - 1, ..area });
    let whole = centred(area, layout.focus_width() + layout.rest.width() + 1 + panel_width, area.height);
    let mut areas = BoardAreas::new();
    let focus = round.focus.iter().filter_map(|&player| round.card(player));
    for (index, card) in (0..layout.in_focus).zip(focus) {
        let x = whole.x + index * layout.focus_width() / layout.in_focus;
        let place = centred(Rect { x, width: layout.size.width(), ..whole }, u16::MAX, layout.size.height());
        layout.size.draw(canvas, place, card);
        areas.push((card.view.player, place));
    }
    let in_focus: Vec<_> = areas.iter().map(|&(player, _)| player).collect();
    let rest = round.cards.iter().filter(|card| !in_focus.contains(&card.view.player)).collect();
    let rest_area = Rect { x: whole.x + layout.focus_width(), width: layout.rest.width(), ..whole };
    areas.extend(layout.rest.draw(canvas, rest_area, rest));
    let panel = Rect { x: whole.right() - panel_width, width: panel_width, ..whole };
    let panel = centred(panel, panel_width, layout.size.height());
    // The ranking comes last, so that an attack flies to a name only if its board is not drawn.
    areas.extend(ranking::draw(canvas, panel, round, &in_focus));
    areas
}

/// Picks the largest focus that leaves the other boards their colours or, failing that, any room at all.
fn best_layout(canvas: &Canvas<'_>, round: &WatchedRound<'_>, area: Rect) -> Layout {
    let sizes = BoardSize::all(canvas);
    let large = sizes.clone().filter(|size| size.scale >= 2 && size.fits(area));
    let pairs = large.clone().filter(|size| size.has_sides).map(|size| (size, 2));
    let choices = pairs.chain(large.map(|size| (size, 1))).filter_map(|(size, in_focus)| {
        let layout = Layout { size, in_focus, rest: Gallery::crowd(0, area.height) };
        let width = area.width.checked_sub(layout.focus_width())?;
        let count = round.cards.len() - usize::from(in_focus);
        let rest = Gallery::best(sizes.clone(), size.scale, count, width, area.height);
        Some((
            rest.map(|rest| rest.size.scale),
            Layout { rest: rest.unwrap_or(Gallery::crowd(width, area.height)), ..layout },
        ))
    });
    let with_sides = choices.clone().filter(|(_, layout)| layout.size.has_sides);
    (with_sides.clone().find(|&(scale, _)| scale > Some(0)))
        .or_else(|| with_sides.clone().find(|(scale, _)| scale.is_some()))
        .or_else(|| choices.clone().find(|(scale, _)| scale.is_some()))
        .or_else(|| choices.clone().max_by_key(|(_, layout)| layout.rest.width()))
        .map_or(
            Layout { size: BoardSize::FULL, in_focus: 1, rest: Gallery::crowd(0, area.height) },
            |(_, layout)| layout,
        )
}
