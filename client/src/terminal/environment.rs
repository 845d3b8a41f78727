//! What the environment says about the terminal.

use crate::draw::ThemeName;

/// These words in `TERM` or `COLORTERM` mean that any colour can be shown. Over ssh, only `TERM` arrives.
const TRUE_COLOUR_WORDS: [&str; 10] =
    ["truecolor", "24bit", "direct", "kitty", "foot", "alacritty", "ghostty", "wezterm", "contour", "rio"];

/// The value of `TERM`.
pub(crate) fn terminal_name() -> Option<String> {
    std::env::var("TERM").ok()
}

/// The theme that `auto` means in this terminal.
pub(crate) fn auto_theme() -> ThemeName {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        return ThemeName::Plain;
    }
    // The Windows console says nothing in the environment, and crossterm asks it.
    if cfg!(windows) && crossterm::style::available_color_count() == u16::MAX {
        return ThemeName::TrueColour;
    }
    theme_for(&terminal_name().unwrap_or_default(), &std::env::var("COLORTERM").unwrap_or_default())
}

fn theme_for(term: &str, colorterm: &str) -> ThemeName {
    let mut words = term.split(['-', '+', '.']).chain([colorterm]);
    if words.any(|word| TRUE_COLOUR_WORDS.contains(&word)) {
        ThemeName::TrueColour
    } else if term.contains("256") || colorterm.contains("256") {
        ThemeName::Colours256
    } else {
        ThemeName::Colours16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_is_known_by_its_name_alone() {
        for term in
            ["xterm-kitty", "foot", "foot-extra", "alacritty", "xterm-ghostty", "wezterm", "xterm-direct"]
        {
            assert_eq!(theme_for(term, ""), ThemeName::TrueColour, "{term}");
        }
        assert_eq!(theme_for("xterm", "truecolor"), ThemeName::TrueColour);
        assert_eq!(theme_for("rxvt-unicode-256color", "rxvt"), ThemeName::Colours256);
        assert_eq!(theme_for("linux", ""), ThemeName::Colours16);
    }
}
