//! A round as a player sees it: their own board first, never smaller than full size, and the others as
//! large as they can be.

use ratatui::layout::Rect;

use super::canvas::{Canvas, centred};
use super::card::Card;
use super::format::Format;
use super::gallery::Gallery;

pub(crate) fn draw_arena(canvas: &mut Canvas<'_>, own: &Card<'_>, others: Vec<&Card<'_>>) {
    let (area, formats) = (canvas.body(), Format::all(canvas));
    let beside = |format: Format| area.width.saturating_sub(format.width() + format.gap());
    let layouts =
        formats.clone().filter(|format| format.has_sides && format.fits(area)).filter_map(|format| {
            Some((
                format,
                Gallery::best(formats.clone(), format.scale, others.len(), beside(format), area.height)?,
            ))
        });
    // A duel is best with both boards alike; a crowd, with everyone in colour.
    let is_duel_of_equals =
        |(format, gallery): &(Format, Gallery)| others.len() == 1 && gallery.format == *format;
    let (format, gallery) = (layouts.clone().find(is_duel_of_equals))
        .or_else(|| layouts.clone().find(|(_, gallery)| gallery.format.scale > 0))
        .or_else(|| layouts.clone().next())
        .unwrap_or((Format::FULL, Gallery::crowd(beside(Format::FULL), area.height)));
    let gap = if others.is_empty() { 0 } else { format.gap() };
    let whole = centred(area, format.width() + gap + gallery.width(), area.height);
    format.draw(canvas, Rect { width: format.width(), ..whole }, own);
    gallery.draw(canvas, Rect { x: whole.x + format.width() + gap, width: gallery.width(), ..whole }, others);
}
