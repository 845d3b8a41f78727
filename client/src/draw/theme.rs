//! Colours. A theme with colours paints its own background, so it reads the same in a light terminal
//! as in a dark one; the plain theme sets no colour at all.

use std::str::FromStr;

use linefeud_client_logic::private::Tone;
use linefeud_core::Kind;
use ratatui_core::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThemeName {
    Auto,
    TrueColour,
    Colours256,
    Colours16,
    ColourBlind,
    Plain,
}

impl ThemeName {
    pub(crate) const ALL: [Self; 6] =
        [Self::Auto, Self::TrueColour, Self::Colours256, Self::Colours16, Self::ColourBlind, Self::Plain];

    pub(crate) fn name(self) -> &'static str {
        ["auto", "truecolour", "256", "16", "colourblind", "plain"][self as usize]
    }
}

impl FromStr for ThemeName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase().replace([' ', '-', '_'], "").replace("color", "colour");
        let theme = Self::ALL.into_iter().find(|theme| theme.name() == name);
        theme.ok_or_else(|| format!("must be one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Theme {
    pub(super) background: Color,
    pub(super) well: Color,
    /// The colour of the dots in empty cells.
    pub(super) grid: Color,
    pub(super) spent: Color,
    /// The colour behind a large name.
    pub(super) plate: Color,
    /// The colours of light and of dark rows of garbage.
    pub(super) garbage: [Color; 2],
    /// The pieces' colours, in the order of [`Kind`].
    pieces: [Color; 7],
    /// The tones' colours, in the order of [`Tone`].
    tones: [Color; 8],
    pub(super) is_ascii: bool,
}

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

impl Theme {
    /// Only the terminal can say what `Auto` means, so a caller that has one passes its answer instead.
    pub(crate) fn named(name: ThemeName) -> Self {
        use Color::*;
        let indexed = Self {
            background: Indexed(234),
            well: Indexed(232),
            grid: Indexed(237),
            spent: Indexed(239),
            plate: Indexed(236),
            garbage: [247, 243].map(Indexed),
            pieces: [45, 220, 171, 77, 203, 69, 208].map(Indexed),
            tones: [252, 231, 246, 242, 81, 114, 221, 203].map(Indexed),
            is_ascii: false,
        };
        match name {
            ThemeName::TrueColour => Self {
                background: rgb(0x171a26),
                well: rgb(0x0b0d14),
                grid: rgb(0x3a405a),
                spent: rgb(0x3d4563),
                plate: rgb(0x272c42),
                garbage: [0x969db2, 0x70778d].map(rgb),
                pieces: [0x35c9e8, 0xf5cf47, 0xb968ee, 0x62d065, 0xf2566b, 0x4d7cfe, 0xfa943c].map(rgb),
                tones: [0xcfd4e6, 0xffffff, 0x8990ab, 0x59617f, 0x5fd0f5, 0x7ddc85, 0xf7c95c, 0xff6577]
                    .map(rgb),
                is_ascii: false,
            },
            ThemeName::Auto | ThemeName::Colours256 => indexed,
            // These follow Okabe and Ito's palette, with each mirrored pair far apart in lightness too.
            ThemeName::ColourBlind => Self {
                pieces: [117, 226, 175, 36, 166, 26, 215].map(Indexed),
                tones: [252, 231, 246, 242, 117, 75, 227, 208].map(Indexed),
                ..indexed
            },
            ThemeName::Colours16 => Self {
                background: Black,
                well: Black,
                grid: DarkGray,
                spent: DarkGray,
                plate: DarkGray,
                garbage: [Gray, DarkGray],
                pieces: [LightCyan, LightYellow, LightMagenta, LightGreen, LightRed, LightBlue, White],
                tones: [Gray, White, Gray, Gray, LightCyan, LightGreen, LightYellow, LightRed],
                is_ascii: false,
            },
            ThemeName::Plain => Self {
                background: Reset,
                well: Reset,
                grid: Reset,
                spent: Reset,
                plate: Reset,
                garbage: [Reset; 2],
                pieces: [Reset; 7],
                tones: [Reset; 8],
                is_ascii: true,
            },
        }
    }

    pub(crate) fn style(&self, tone: Tone) -> Style {
        let is_bold =
            tone == Tone::Strong || self.is_ascii && matches!(tone, Tone::Accent | Tone::Warning | Tone::Bad);
        Style::new().fg(self.colour(tone)).add_modifier(if is_bold {
            Modifier::BOLD
        } else {
            Modifier::empty()
        })
    }

    pub(super) fn colour(&self, tone: Tone) -> Color {
        self.tones[tone as usize]
    }

    pub(super) fn piece(&self, kind: Kind) -> Color {
        self.pieces[kind as usize]
    }

    /// Whether the terminal has enough colours for one to be mixed into another.
    pub(super) fn mixes(&self) -> bool {
        matches!(self.well, Color::Rgb(..) | Color::Indexed(_))
    }

    /// A ghost's colour, where the terminal can mix one.
    pub(super) fn faded(&self, kind: Kind) -> Option<Color> {
        let Color::Rgb(red, green, blue) = self.piece(kind) else { return None };
        Some(Color::Rgb(red / 4 + 8, green / 4 + 9, blue / 4 + 14))
    }
}
