//! Text with the name of its colour, which the page's styles and its canvas both know.

use linefeud_client_logic::private::{Phrase, Tone};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) tone: &'static str,
}

impl Text {
    pub(crate) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone: tone_name(tone) }
    }
}

impl From<Phrase> for Text {
    fn from((text, tone): Phrase) -> Self {
        Self::new(text, tone)
    }
}

pub(crate) fn tone_name(tone: Tone) -> &'static str {
    ["plain", "strong", "quiet", "frame", "accent", "good", "warning", "bad"][tone as usize]
}

pub(crate) fn texts(phrases: Vec<Phrase>) -> Vec<Text> {
    phrases.into_iter().map(Text::from).collect()
}
