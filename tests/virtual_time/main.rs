//! The real `Room` and real `Client`s, joined through the real encoding over a made-up network and clock.

mod absence;
mod aiming;
mod chat;
mod cheating;
mod conceding;
mod delay;
mod digging;
mod fairness;
mod formats;
mod handicaps;
mod late_joins;
mod leading;
mod levels;
mod matches;
mod pausing;
mod replays;
mod rulesets;
mod scenes;
mod seated_bots;
mod simulator;
mod slow_links;
mod tallies;
mod versions;
mod waiting;
mod watching;
mod world;
