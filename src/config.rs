//! `linefeud config`: prints the settings, or takes them from another game.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Context, Result};
use linefeud_client::private::import_ttc;
use linefeud_client::{Home, Settings};
use linefeud_protocol::Sentence;

pub(crate) fn print() -> Result<()> {
    let home = Home::find()?;
    let settings = Settings::load(&home)?;
    Ok(write!(stdout(), "# {}\n{}", home.settings_path().display(), settings.to_toml())?)
}

pub(crate) fn import(file: &Path) -> Result<()> {
    let (home, mut out) = (Home::find()?, stdout());
    let import = import_ttc(&home, file)
        .with_context(|| format!("nothing is imported from {}", Sentence::new(&file.to_string_lossy())))?;
    writeln!(out, "Taken, and saved in {}:", home.settings_path().display())?;
    import.taken.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    writeln!(out, "Not taken, or changed to make way:")?;
    import.left.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    let advice =
        "Timings, Shift, Ctrl and the keypad need a terminal that reports releases: see `linefeud doctor`.";
    Ok(writeln!(out, "{advice}")?)
}
