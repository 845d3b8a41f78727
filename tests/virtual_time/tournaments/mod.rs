//! Tournaments, as their players, their referee and their spectators meet them.

mod chat;
mod leading;
mod playing;
mod released;
mod restarts;
mod rulings;
mod scenes;
mod starting;
mod walk_overs;
mod watching;
