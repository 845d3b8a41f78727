//! Draws boards and text into a buffer of cells. Drawing changes nothing else.

mod arena;
mod canvas;
mod card;
mod flights;
mod format;
mod gallery;
mod grid;
mod own_well;
mod qr_code;
mod ranking;
mod sides;
mod spectacle;
mod theme;
mod well;
pub(crate) mod words;

pub(crate) use arena::draw_arena;
pub(crate) use canvas::Canvas;
pub(crate) use card::Card;
pub(crate) use format::Format;
pub(crate) use grid::{Grid, Ink};
pub(crate) use own_well::OwnWell;
pub(crate) use qr_code::draw_qr_code;
pub(crate) use spectacle::Spectacle;
pub(crate) use theme::{Theme, ThemeName, Tone};
