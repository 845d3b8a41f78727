//! A link that a phone can scan, at two modules to a character.

use qrcode::{EcLevel, QrCode};
use ratatui_core::style::{Color, Modifier, Style};

use super::Tone;
use super::canvas::{Canvas, centred};

/// The light margin that scanners need, in modules.
const QUIET_ZONE: u16 = 4;

pub(crate) fn draw_qr_code(canvas: &mut Canvas<'_>, link: &str) {
    // A screen is never smudged, and less correction makes a smaller code.
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else { return };
    let (width, body) = (code.width() as u16, canvas.body());
    if width + 2 > 2 * body.height {
        let text = format!("The code needs a window of {} rows.", width.div_ceil(2) + 2);
        return canvas.dialog("Window too small", vec![canvas.line(text, Tone::Warning)]);
    }
    let margin = QUIET_ZONE.min((2 * body.height).saturating_sub(width) / 2);
    let side = width + 2 * margin;
    let area = centred(body, side, side.div_ceil(2));
    let is_light = |x: u16, y: u16| {
        let inside = |at: u16| at.checked_sub(margin).filter(|&at| at < width).map(usize::from);
        inside(x).zip(inside(y)).is_none_or(|module| code[module] == qrcode::Color::Light)
    };
    let ink =
        if canvas.theme.is_ascii { Style::new() } else { Style::new().fg(Color::White).bg(Color::Black) };
    for (x, row) in (0..area.width).flat_map(|x| (0..area.height).map(move |row| (x, row))) {
        // The plain theme would replace a full or a lower block, so those are made by reversing.
        let (glyph, style) = match (is_light(x, 2 * row), is_light(x, 2 * row + 1)) {
            (true, true) => (' ', ink.add_modifier(Modifier::REVERSED)),
            (true, false) => ('▀', ink),
            (false, true) => ('▀', ink.add_modifier(Modifier::REVERSED)),
            (false, false) => (' ', ink),
        };
        canvas.put(area.x + x, area.y + row, glyph, style);
    }
}
