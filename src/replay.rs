//! `linefeud replay`: views a recorded round, or checks it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use linefeud_client::Ui;
use linefeud_protocol::Sentence;
use linefeud_protocol::replay::{Header, Playback, Replay};

use crate::report::{RoundReport, summary};

#[derive(Args)]
pub(crate) struct ReplayFlags {
    /// A file that ends in .replay
    file: PathBuf,
    /// Play it again through the rules and check its result, without a screen
    #[arg(long)]
    verify: bool,
    /// Check it, and print its result as the line of JSON that `bot --json` gives
    #[arg(long)]
    json: bool,
}

pub(crate) async fn run(flags: &ReplayFlags) -> Result<()> {
    let playback = Replay::open(&flags.file).and_then(Playback::new);
    let playback = playback
        .with_context(|| format!("cannot replay {}", Sentence::new(&flags.file.to_string_lossy())))?;
    let Header { room, outcome, .. } = playback.header();
    let line = match (flags.json, flags.verify) {
        (true, _) => serde_json::to_string(&RoundReport::new(room, outcome))?,
        (false, true) => format!("verified: {}", summary(room, outcome)),
        (false, false) if !Ui::has_terminal() => {
            bail!("viewing needs a terminal, and has none; use --verify or --json")
        }
        (false, false) => return crate::play::replay(playback).await,
    };
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
