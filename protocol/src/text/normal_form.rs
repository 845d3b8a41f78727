//! One form for text that can be typed in several ways. Decoding keeps the bytes that it is given, since
//! replays, identities and standings were stored under them. Whoever shows or compares text asks for its
//! normal form here.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::GeneralSecurityProfile;
use unicode_security::general_security_profile::IdentifierType;
use unicode_width::UnicodeWidthChar;

use super::{Name, Password, USES_TABLES};

const KEYCAP: char = '\u{20e3}';

/// The length of text as people count it, where an accent is a part of its letter.
pub fn typed_length(text: &str) -> usize {
    text.chars().count().min(text.nfc().count())
}

/// The text as it is, unless it is too long: then its loose accents are joined to their letters. Released
/// peers count every character, so the text itself has to become shorter.
pub(super) fn fitted(text: &str, max_chars: usize) -> Cow<'_, str> {
    if USES_TABLES && text.chars().count() > max_chars {
        text.nfc().collect::<String>().into()
    } else {
        text.into()
    }
}

/// The form in which passwords are compared and hashed: that of RFC 8265, with composed accents and plain
/// spaces. A client sends a password as it was typed, since a released server compares its bytes.
pub fn normal_password(password: &Password) -> String {
    password.as_str().nfc().map(|character| if character.is_whitespace() { ' ' } else { character }).collect()
}

/// The name as it is shown: with composed accents, single plain spaces, and nothing unseen that has no work
/// to do. A blank name stays as it is, for [`Name::check_visible`] to refuse.
pub fn normal_name(name: &Name) -> Name {
    if name.check_visible().is_err() {
        return name.clone();
    }
    let kept = single_spaced(&without_idle_characters(name.as_str()));
    let composed: String = kept.nfc().collect();
    // A few letters, such as Devanagari's with a nukta, take two characters in the composed form.
    Name(if composed.chars().count() <= Name::MAX_CHARS { composed } else { kept })
}

/// The characters that can be seen, with one space for each gap between them.
pub(super) fn visible(text: &str) -> String {
    single_spaced(&text.replace(is_invisible, ""))
}

fn single_spaced(text: &str) -> String {
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Keeps a joiner, a variation selector or a tag only where it can change a shape: in an emoji, or after a
/// letter of a script such as Persian or Sinhala.
fn without_idle_characters(text: &str) -> String {
    let (mut kept, mut can_be_shaped) = (String::new(), false);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if !is_invisible(character) {
            if !is_combining_mark(character) {
                can_be_shaped = !is_blank(character) && !character.nfd().any(|part| part.is_ascii());
            }
            kept.push(character);
        } else if !is_filler(character) && (can_be_shaped || characters.peek() == Some(&KEYCAP)) {
            kept.push(character);
        }
    }
    kept
}

/// Besides white space, these symbols are drawn as an empty cell: Braille's blank, the object replacement
/// character, two blank hieroglyphs, Khitan's filler and the null notehead.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\u{2800}' | '\u{fffc}' | '\u{13441}' | '\u{13442}' | '\u{16fe4}' | '\u{1d159}'
        )
}

/// Whether Unicode tells programs to draw nothing for this character.
fn is_invisible(character: char) -> bool {
    match character.identifier_type() {
        Some(IdentifierType::Default_Ignorable) => true,
        // The joiners, the language tag and the unassigned ones among them are listed under other types.
        Some(IdentifierType::Inclusion | IdentifierType::Deprecated | IdentifierType::Not_Character)
        | None => character.width() == Some(0) && !is_combining_mark(character),
        Some(_) => false,
    }
}

/// Hangul's fillers are the only invisible letters, and they join nothing.
fn is_filler(invisible: char) -> bool {
    invisible.is_alphabetic()
}
