//! A round as a spectator sees it, live or replayed: the boards in focus, the rest, and the ranking.

use ratatui_core::layout::Rect;

use super::board_size::BoardSize;
use super::canvas::{Canvas, centred};
use super::gallery::{BoardAreas, Gallery};
use super::grid::Cells;
use super::watched_round::WatchedRound;
use super::{attacks, ranking};

/// The ranking is as high as the boards in focus, but at least this high.
const RANKING_ROWS: u16 = 23;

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
    let area = canvas.stage();
    let areas = match Gallery::best(
        BoardSize::all(canvas),
        Cells::Scaled(u16::MAX),
        round.cards.len(),
        area.width,
        area.height,
    ) {
        Some(gallery) if round.cards.len() <= 2 => gallery.draw(canvas, area, round.cards.iter().collect()),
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
    let panel = centred(panel, panel_width, layout.size.height().max(area.height.min(RANKING_ROWS)));
    // The ranking comes last, so that an attack flies to a name only if its board is not drawn.
    areas.extend(ranking::draw(canvas, panel, round, &in_focus));
    areas
}

/// Picks the layout that shows every board if any does, then with the best cells, and then that covers most of
/// the window. Two in focus, and their sides, are worth a little less cover.
fn best_layout(canvas: &Canvas<'_>, round: &WatchedRound<'_>, area: Rect) -> Layout {
    let sizes = BoardSize::all(canvas);
    let in_focus = sizes
        .clone()
        .filter(|size| size.is_playable() && size.fits(area))
        .flat_map(|size| [(size, 1), (size, 2)]);
    let choices = in_focus.filter_map(|(size, in_focus)| {
        let mut layout = Layout { size, in_focus, rest: Gallery::crowd(0, area.height) };
        let (width, count) =
            (area.width.checked_sub(layout.focus_width())?, round.cards.len() - usize::from(in_focus));
        let whole = Gallery::best(sizes.clone(), size.cells, count, width, area.height);
        layout.rest = whole.unwrap_or(Gallery::crowd(width, area.height));
        let worth = 10 + u32::from(in_focus == 2) + u32::from(size.has_sides);
        let cover = u32::from(in_focus * size.width() * size.height()) + layout.rest.area(count);
        // Where some boards must be left out, it is the most that are shown.
        let merit = whole.map_or(layout.rest.area(count), |_| cover * worth);
        Some(((whole.map(|rest| rest.size.cells.min(Cells::Scaled(1))), merit), layout))
    });
    let nothing = Layout { size: BoardSize::SMALLEST, in_focus: 1, rest: Gallery::crowd(0, area.height) };
    choices.max_by_key(|&(merit, _)| merit).map_or(nothing, |(_, layout)| layout)
}
