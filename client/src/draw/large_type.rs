//! Capitals and digits that are five pixels high. A pixel of scale N is N columns wide and N half rows high.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Style};

use super::canvas::{Canvas, centred};

const PIXELS_HIGH: u16 = 5;
const MAX_SCALE: u16 = 4;

const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_.!";
/// The glyphs of those characters, with a bar after each.
#[rustfmt::skip]
const GLYPHS: [&str; PIXELS_HIGH as usize] = [
    "###|###|###|## |###|###|####|# #|###|  #|# #|#  |#   #|#  #|###|###|### |###|###|###|# #|#   #|#   #|# #|# #|###|###|## |###|###|# #|###|###|###|###|###|   |  |   | |#|",
    "# #|# #|#  |# #|#  |#  |#   |# #| # |  #|# #|#  |## ##|## #|# #|# #|# # |# #|#  | # |# #|#   #|#   #|# #|# #|  #|# #| # |  #|  #|# #|#  |#  |  #|# #|# #| # |  |   | |#|",
    "###|## |#  |# #|## |## |# ##|###| # |  #|## |#  |# # #|# ##|# #|###|# # |## |###| # |# #| # # |# # #| # |###| # |# #| # |###| ##|###|###|###|  #|###|###|###|##|   | |#|",
    "# #|# #|#  |# #|#  |#  |#  #|# #| # |# #|# #|#  |#   #|#  #|# #|#  |# # |# #|  #| # |# #| # # |## ##|# #| # |#  |# #| # |#  |  #|  #|  #|# #|  #|# #|  #| # |  |   | | |",
    "# #|###|###|## |###|#  |####|# #|###|###|# #|###|#   #|#  #|###|#  |####|# #|###| # |###|  #  |#   #|# #| # |###|###|###|###|###|  #|###|###|  #|###|###|   |  |###|#|#|",
];

pub(crate) struct LargeText {
    /// Whether each pixel is lit, row by row from the top.
    rows: [Vec<bool>; PIXELS_HIGH as usize],
    scale: u16,
}

impl LargeText {
    /// The text at the largest scale that fits so many columns and rows. `None` if none does, or if it has a
    /// character without a glyph. The plain theme has no half blocks, and so only even scales.
    pub(crate) fn fitting(canvas: &Canvas<'_>, text: &str, (columns, rows): (u16, u16)) -> Option<Self> {
        let glyph = |row: &'static str, character: char| match character {
            ' ' => Some(" "),
            _ => row.split('|').nth(CHARACTERS.find(character.to_ascii_uppercase())?),
        };
        let pixels =
            |row| Some(text.chars().map(|each| glyph(row, each)).collect::<Option<Vec<_>>>()?.join(" "));
        let mut large = Self { rows: Default::default(), scale: MAX_SCALE };
        for (row, glyphs) in large.rows.iter_mut().zip(GLYPHS) {
            row.extend(pixels(glyphs)?.bytes().map(|pixel| pixel == b'#'));
        }
        while large.width() > columns
            || large.height() > rows
            || canvas.theme.is_ascii && large.scale % 2 == 1
        {
            large.scale = large.scale.checked_sub(1).filter(|&scale| scale > 0)?;
        }
        Some(large)
    }

    pub(crate) fn width(&self) -> u16 {
        self.rows[0].len() as u16 * self.scale
    }

    pub(crate) fn height(&self) -> u16 {
        (PIXELS_HIGH * self.scale).div_ceil(2)
    }

    /// Draws it in the middle of `area`, over the background that is there.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, colour: Color) {
        let area = centred(area, self.width(), self.height());
        // An odd scale leaves half a row over, which goes on top.
        let is_lit = |x: u16, half_row: u16| {
            half_row.checked_sub(self.scale % 2).is_some_and(|half_row| {
                self.rows[usize::from(half_row / self.scale)][usize::from(x / self.scale)]
            })
        };
        for (x, y) in (0..area.width).flat_map(|x| (0..area.height).map(move |y| (x, y))) {
            let glyph = match (is_lit(x, 2 * y), is_lit(x, 2 * y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            };
            canvas.put(area.x + x, area.y + y, glyph, Style::new().fg(colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui_core::buffer::Buffer;

    use super::*;
    use crate::draw::{Theme, ThemeName};

    fn drawn(text: &str, theme: ThemeName, (columns, rows): (u16, u16)) -> Option<Vec<String>> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        let (area, mut canvas) = (buffer.area, Canvas::over(&mut buffer, Theme::named(theme)));
        LargeText::fitting(&canvas, text, (columns, rows))?.draw(&mut canvas, area, Color::Reset);
        Some(
            buffer
                .content
                .chunks(columns.into())
                .map(|row| row.iter().map(|cell| cell.symbol()).collect())
                .collect(),
        )
    }

    #[test]
    fn each_character_has_a_glyph_with_rows_of_one_width() {
        let widths = GLYPHS.map(|row| row.split_terminator('|').map(str::len).collect::<Vec<_>>());
        assert!(widths.iter().all(|row| *row == widths[0]) && widths[0].len() == CHARACTERS.len());
    }

    #[test]
    fn text_is_as_large_as_fits_and_is_left_to_small_type_if_it_cannot_be_drawn() {
        assert_eq!(drawn("Hi", ThemeName::TrueColour, (7, 3)).unwrap(), ["▄ ▄ ▄▄▄", "█▄█  █ ", "█ █ ▄█▄"]);
        assert_eq!(drawn("7", ThemeName::Plain, (6, 5)).unwrap()[..2], ["██████", "    ██"]);
        assert_eq!(
            [("李", ThemeName::TrueColour), ("Hi!", ThemeName::TrueColour), ("H", ThemeName::Plain)]
                .map(|(text, theme)| drawn(text, theme, (7, 3))),
            [None, None, None]
        );
    }
}
