//! What the terminal and the page both show, short of drawing it.

mod camera;
mod card;
mod cues;
mod drops;
pub mod scores;
mod tone;
pub mod words;

pub use camera::{Camera, cycled};
pub use card::BoardCard;
pub use cues::{Cue, CueFinder};
pub use drops::Drops;
pub use tone::{Phrase, Tone};
