//! A round as a player sees it: their own board first, as large as the window allows, and the others as large
//! as they can then be.

use ratatui_core::layout::Rect;

use super::BoardCard;
use super::board_size::BoardSize;
use super::canvas::{Canvas, centred};
use super::gallery::Gallery;
use super::grid::Cells;

pub(crate) fn draw_player_view(canvas: &mut Canvas<'_>, own: &BoardCard<'_>, others: Vec<&BoardCard<'_>>) {
    let (area, sizes) = (canvas.stage(), BoardSize::all(canvas));
    let beside = |size: BoardSize| area.width.saturating_sub(size.width() + 1);
    let own_sizes = sizes.clone().filter(|size| size.has_sides && size.fits(area));
    let layouts = own_sizes.clone().filter_map(|size| {
        Some((size, Gallery::best(sizes.clone(), size.cells, others.len(), beside(size), area.height)?))
    });
    // A duel looks best with both boards at one size, and a crowd with a colour for every cell.
    let is_duel_of_equals =
        |(size, gallery): &(BoardSize, Gallery)| others.len() == 1 && gallery.size == *size;
    let layout = (layouts.clone().find(is_duel_of_equals))
        .or_else(|| layouts.clone().find(|(_, gallery)| gallery.size.cells > Cells::Narrow))
        .or_else(|| layouts.clone().next())
        .or_else(|| own_sizes.last().map(|size| (size, Gallery::crowd(beside(size), area.height))));
    let Some((size, gallery)) = layout else { return };
    let gap = if others.is_empty() { 0 } else { size.gap().min(area.width - size.width() - gallery.width()) };
    let whole = centred(area, size.width() + gap + gallery.width(), area.height);
    size.draw(canvas, Rect { width: size.width(), ..whole }, own);
    gallery.draw(canvas, Rect { x: whole.x + size.width() + gap, width: gallery.width(), ..whole }, others);
}
