//! A round as a player sees it: their own board first, never smaller than full size, and the others as
//! large as they can be.

use ratatui::layout::Rect;

use super::BoardCard;
use super::board_size::BoardSize;
use super::canvas::{Canvas, centred};
use super::gallery::Gallery;

pub(crate) fn draw_player_view(canvas: &mut Canvas<'_>, own: &BoardCard<'_>, others: Vec<&BoardCard<'_>>) {
    let (area, sizes) = (canvas.body(), BoardSize::all(canvas));
    let beside = |size: BoardSize| area.width.saturating_sub(size.width() + size.gap());
    let layouts = sizes.clone().filter(|size| size.has_sides && size.fits(area)).filter_map(|size| {
        Some((size, Gallery::best(sizes.clone(), size.scale, others.len(), beside(size), area.height)?))
    });
    // A duel looks best with both boards at one size, and a crowd with every board in colour.
    let is_duel_of_equals =
        |(size, gallery): &(BoardSize, Gallery)| others.len() == 1 && gallery.size == *size;
    let (size, gallery) = (layouts.clone().find(is_duel_of_equals))
        .or_else(|| layouts.clone().find(|(_, gallery)| gallery.size.scale > 0))
        .or_else(|| layouts.clone().next())
        .unwrap_or((BoardSize::FULL, Gallery::crowd(beside(BoardSize::FULL), area.height)));
    let gap = if others.is_empty() { 0 } else { size.gap() };
    let whole = centred(area, size.width() + gap + gallery.width(), area.height);
    size.draw(canvas, Rect { width: size.width(), ..whole }, own);
    gallery.draw(canvas, Rect { x: whole.x + size.width() + gap, width: gallery.width(), ..whole }, others);
}
