//! Text from people. Each type is bounded, and cannot hold anything that a terminal would obey.

pub(crate) mod likeness;
pub(crate) mod normal_form;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use self::normal_form::{fitted, visible};

/// Unicode's tables would be a third of the page's download, and are needed only for text that is too long. The
/// page has the browser compose its text instead, and its fields keep it within the limits.
const USES_TABLES: bool = !cfg!(target_family = "wasm");

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadText {
    #[error("a {0} needs at least one visible character")]
    Blank(&'static str),
    #[error("a {0} can have at most {1} characters")]
    TooLong(&'static str, usize),
    #[error("a {0} cannot hold control characters")]
    Control(&'static str),
    #[error("a room name can hold only the letters a to z, digits, - and _")]
    RoomName,
}

/// No text may hold controls, line breaks, or the invisible marks that reorder it or disguise a name.
fn is_forbidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

fn check(text: &str, what: &'static str, max_chars: usize) -> Result<(), BadText> {
    if text.chars().any(is_forbidden) {
        Err(BadText::Control(what))
    } else if text.chars().count() > max_chars {
        Err(BadText::TooLong(what, max_chars))
    } else if text.trim().is_empty() {
        Err(BadText::Blank(what))
    } else {
        Ok(())
    }
}

/// As much of `text` as is allowed, cut between whole glyphs.
fn cleaned(text: &str, max_chars: usize) -> String {
    let allowed: String = text.chars().filter(|&character| !is_forbidden(character)).collect();
    if !USES_TABLES {
        return allowed.trim().chars().take(max_chars).collect();
    }
    let mut chars = 0;
    let fits = |glyph: &&str| {
        chars += glyph.chars().count();
        chars <= max_chars
    };
    allowed.trim().graphemes(true).take_while(fits).collect::<String>().trim_end().to_owned()
}

macro_rules! text_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = BadText;

            fn try_from(text: String) -> Result<Self, BadText> {
                text.parse()
            }
        }
    };
    ($(#[$doc:meta])* $name:ident, shown) => {
        text_type!($(#[$doc])* #[derive(Debug)] $name);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

text_type!(
    /// What a player or spectator is called.
    Name, shown
);

impl Name {
    pub const MAX_CHARS: usize = 20;

    /// The usable part of text that was not chosen as a name, such as a login.
    pub fn salvage(text: &str) -> Self {
        let name = Self(cleaned(text, Self::MAX_CHARS));
        if name.check_visible().is_ok() { name } else { Self("player".to_owned()) }
    }

    /// This is not a part of decoding: widths change with Unicode, and a stored name must always read.
    pub fn check_visible(&self) -> Result<(), BadText> {
        if visible(&self.0).split(' ').all(|word| word.width() == 0) {
            Err(BadText::Blank("name"))
        } else {
            Ok(())
        }
    }

    /// `NAME-number`, shortening the name if it must.
    pub fn numbered(&self, number: usize) -> Self {
        let suffix = format!("-{number}");
        Self(cleaned(&self.0, Self::MAX_CHARS.saturating_sub(suffix.len())) + &suffix)
    }
}

impl FromStr for Name {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let text = fitted(text.trim(), Self::MAX_CHARS);
        check(&text, "name", Self::MAX_CHARS).map(|()| Self(text.into_owned()))
    }
}

text_type!(
    /// A room's name is safe in a path and a link. Capitals and spaces are accepted: `Game Night` is
    /// `game-night`.
    RoomName, shown
);

impl RoomName {
    const MAX_CHARS: usize = 32;

    /// The room that always exists.
    pub fn main() -> Self {
        Self("main".to_owned())
    }
}

impl FromStr for RoomName {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let name = text.trim().to_ascii_lowercase().replace(' ', "-");
        check(&name, "room name", Self::MAX_CHARS)?;
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if is_plain { Ok(Self(name)) } else { Err(BadText::RoomName) }
    }
}

text_type!(
    /// A line of chat, or of the server's own words.
    Sentence, shown
);

impl Sentence {
    pub const MAX_CHARS: usize = 240;

    /// Drops whatever a sentence may not hold.
    pub fn new(text: &str) -> Self {
        Self(cleaned(&fitted(text, Self::MAX_CHARS), Self::MAX_CHARS))
    }
}

impl FromStr for Sentence {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        Ok(Self::new(text))
    }
}

text_type!(
    /// The password of a server or a room. It cannot be printed by accident.
    Password
);

impl Password {
    const MAX_CHARS: usize = 128;
}

impl FromStr for Password {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let text = fitted(text, Self::MAX_CHARS);
        check(&text, "password", Self::MAX_CHARS).map(|()| Self(text.into_owned()))
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
