//! Mixes colours, where the terminal has enough of them.

use ratatui_core::style::Color;

/// The levels of each channel in the cube of the 256 colours, which starts at index 16.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_GREY: u8 = 232;

/// Moves a colour by so many percent towards another. `None` for the 16 colours, which each terminal picks.
pub(super) fn mixed(from: Color, towards: Color, percent: u32) -> Option<Color> {
    let (start, end, percent) = (channels(from)?, channels(towards)?, percent.min(100));
    let [red, green, blue] = [0, 1, 2].map(|each| {
        ((u32::from(start[each]) * (100 - percent) + u32::from(end[each]) * percent) / 100) as u8
    });
    Some(if matches!(from, Color::Rgb(..)) {
        Color::Rgb(red, green, blue)
    } else {
        nearest_indexed([red, green, blue])
    })
}

fn channels(colour: Color) -> Option<[u8; 3]> {
    match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(grey @ FIRST_GREY..) => Some([8 + 10 * (grey - FIRST_GREY); 3]),
        Color::Indexed(index @ 16..) => {
            Some([36, 6, 1].map(|step| CUBE_LEVELS[usize::from((index - 16) / step % 6)]))
        }
        _ => None,
    }
}

fn nearest_indexed(wanted: [u8; 3]) -> Color {
    let level = |channel: u8| {
        (0..6).min_by_key(|&level| CUBE_LEVELS[usize::from(level)].abs_diff(channel)).unwrap_or(0)
    };
    let in_cube = 16 + 36 * level(wanted[0]) + 6 * level(wanted[1]) + level(wanted[2]);
    let brightness = wanted.iter().map(|&channel| u16::from(channel)).sum::<u16>() / 3;
    let grey = FIRST_GREY + (brightness.saturating_sub(3) / 10).min(23) as u8;
    let distance = |colour: &Color| {
        channels(*colour)
            .into_iter()
            .flatten()
            .zip(wanted)
            .map(|(has, wants)| u32::from(has.abs_diff(wants)).pow(2))
            .sum::<u32>()
    };
    std::cmp::min_by_key(Color::Indexed(in_cube), Color::Indexed(grey), distance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mix_stays_within_the_colours_that_its_theme_has() {
        assert_eq!(
            mixed(Color::Rgb(0, 100, 200), Color::Rgb(100, 100, 100), 25),
            Some(Color::Rgb(25, 100, 175))
        );
        assert_eq!(mixed(Color::Indexed(232), Color::Indexed(231), 50), Some(Color::Indexed(244)));
        assert_eq!(mixed(Color::Indexed(232), Color::Indexed(45), 100), Some(Color::Indexed(45)));
        assert_eq!(mixed(Color::Black, Color::White, 50), None);
    }
}
