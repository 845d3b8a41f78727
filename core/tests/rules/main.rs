//! The rules, checked from outside the crate.

mod allocation;
mod bot;
mod clears;
mod garbage;
mod guideline;
mod locking;
mod modes;
mod placements;
mod properties;
mod real_games;
mod surge;
mod surge_games;
mod table;
mod turning;
