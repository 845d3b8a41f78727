//! Draws boards and text into a buffer of cells. Drawing changes nothing else.
//!
//! Imports point one way: the two views use `gallery`, `ranking` and `attacks`; those use `board_size`,
//! which uses `well`, `plate` and `sides`; those use `effects`, `grid` and `large_type`, which use `canvas`.
//! The rest is plain data.

mod attacks;
mod board_size;
mod canvas;
mod celebration;
mod colour;
mod effects;
mod gallery;
mod grid;
mod ink;
mod large_type;
mod moved_piece;
mod own_well;
mod plate;
mod player_view;
mod qr_code;
mod ranking;
mod sides;
mod spectator_view;
#[cfg(test)]
mod tests;
mod theme;
mod watched_round;
mod well;
pub(crate) mod words;

pub(crate) use board_size::BoardSize;
pub(crate) use canvas::Canvas;
pub(crate) use celebration::{Banner, CONFETTI_STEP_TICKS, CONFETTI_TICKS, draw_confetti};
pub(crate) use grid::Grid;
pub(crate) use ink::Ink;
pub(crate) use linefeud_client_logic::private::{BoardCard, Tone};
pub(crate) use moved_piece::draw_moved_piece;
pub(crate) use own_well::OwnWell;
pub(crate) use player_view::draw_player_view;
pub(crate) use qr_code::draw_qr_code;
pub(crate) use spectator_view::draw_spectator_view;
pub(crate) use theme::{Theme, ThemeName};
pub(crate) use watched_round::WatchedRound;
