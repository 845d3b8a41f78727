//! What the environment says about the terminal.

use crate::draw::ThemeName;

/// The value of `TERM`.
pub(crate) fn terminal_name() -> Option<String> {
    std::env::var("TERM").ok()
}

/// The theme that `auto` means in this terminal.
pub(crate) fn auto_theme() -> ThemeName {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        return ThemeName::Plain;
    }
    match crossterm::style::available_color_count() {
        u16::MAX => ThemeName::TrueColour,
        256.. => ThemeName::Colours256,
        _ => ThemeName::Colours16,
    }
}
