//! The flags of `linefeud bot`.

use clap::{Args, value_parser};
use linefeud_core::bot::Level;
use linefeud_protocol::MAX_PIECES_PER_SECOND;

use super::engine::Program;
use crate::cli::{JoinFlags, TargetFlags};

#[derive(Args)]
pub(crate) struct BotFlags {
    #[command(flatten)]
    pub(crate) target: TargetFlags,
    #[command(flatten)]
    pub(crate) joining: JoinFlags,
    /// How many bots; several are numbered
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=8000))]
    pub(crate) count: u16,
    /// Fill ROOM-1, ROOM-2 and so on with this many each
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub(crate) per_room: Option<u16>,
    /// Pieces a second [default: half the level]
    #[arg(long, value_name = "N", value_parser = pace)]
    pub(crate) pps: Option<f64>,
    /// How well they play, from 1 to 5
    #[arg(long, value_name = "N", default_value = "3", value_parser = level)]
    pub(crate) level: Level,
    /// Let this program choose the moves; it must speak TBP
    #[arg(long, value_name = "COMMAND", conflicts_with = "level")]
    pub(crate) engine: Option<Program>,
    /// Leave after this many rounds
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) rounds: Option<u32>,
    /// Print each round's result as a line of JSON
    #[arg(long)]
    pub(crate) json: bool,
}

pub(crate) fn pace(text: &str) -> Result<f64, String> {
    let pace = text.parse().ok().filter(|pace| (0.01..=f64::from(MAX_PIECES_PER_SECOND)).contains(pace));
    pace.ok_or_else(|| format!("give a number from 0.01 to {MAX_PIECES_PER_SECOND}"))
}

fn level(text: &str) -> Result<Level, String> {
    text.parse().ok().and_then(Level::new).ok_or_else(|| format!("give a level from 1 to {}", Level::HIGHEST))
}
