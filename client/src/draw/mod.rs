//! Draws boards and text into a buffer of cells. Drawing changes nothing else.

mod arena;
mod canvas;
mod card;
mod grid;
mod sides;
mod theme;
mod well;
pub(crate) mod words;

pub(crate) use arena::{Format, draw_arena};
pub(crate) use canvas::Canvas;
pub(crate) use card::Card;
pub(crate) use grid::{Ink, paint_grid};
pub(crate) use theme::{Theme, ThemeName, Tone};
