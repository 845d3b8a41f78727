//! The flags of `linefeud play`.

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueEnum, value_parser};
use linefeud_client::Mode;
use linefeud_client::private::{Opposition, Setup, SetupRow, SoloGame};
use linefeud_core::bot::Level;
use linefeud_core::private::Ruleset;

use self::ModeName::*;

/// A room's sets are no longer than this.
const MAX_FIRST_TO: i64 = 20;

#[derive(Args)]
pub(crate) struct SoloFlags {
    /// The game to play
    #[arg(ignore_case = true)]
    mode: ModeName,
    /// Deal the same pieces each time
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The first level of classic or marathon, or the gravity of practice (1 to 20); the bots' level in versus (1 to 5)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=Mode::MAX_LEVEL.into()))]
    level: Option<u8>,
    /// Play marathon on past 150 lines
    #[arg(long)]
    endless: bool,
    /// The length of a sprint: 20, 40, 100 or 1000 [default: 40]
    #[arg(long, value_name = "N", value_parser = |text: &str| one_of(text, &SoloGame::SPRINTS))]
    lines: Option<u16>,
    /// The depth of a dig: 10, 18 or 100 [default: 10]
    #[arg(long, value_name = "N", value_parser = |text: &str| one_of(text, &SoloGame::DIGS))]
    rows: Option<u8>,
    /// The number of opponents in versus [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=Mode::MAX_BOTS.into()))]
    bots: Option<u8>,
    /// The bots' pieces a second in versus [default: half their level]
    #[arg(long, value_name = "N", value_parser = crate::bots::pace)]
    pps: Option<f64>,
    /// The wins that take a set of versus [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_FIRST_TO))]
    first_to: Option<u8>,
    /// The rules of versus or practice: modern, surge, guideline or classic [default: modern]
    #[arg(long, value_name = "NAME", value_parser = |text: &str| text.to_ascii_lowercase().parse::<Ruleset>())]
    rules: Option<Ruleset>,
    /// The first pieces of practice, as in TILJ
    #[arg(long, value_name = "PIECES")]
    queue: Option<String>,
    /// Start practice from this fumen, or link to one
    #[arg(long)]
    fumen: Option<String>,
    /// The lines of garbage that come in a minute of practice
    #[arg(long, value_name = "N")]
    garbage: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ModeName {
    /// The plain game: one preview, no spins, faster every 10 lines
    Classic,
    /// Modern scoring through 150 lines, faster every 10
    Marathon,
    /// 40 lines against the clock
    Sprint,
    /// The highest score in 2 minutes
    Ultra,
    /// 10 rows of garbage against the clock
    Dig,
    /// Against bots
    Versus,
    /// A board with undo, a queue of your own, garbage on demand and finesse
    #[value(alias = "practise")]
    Practice,
}

pub(crate) enum Wanted {
    Game(Mode),
    Practice(Box<Setup>),
}

impl SoloFlags {
    pub(crate) fn wanted(&self) -> Result<Wanted> {
        self.check_mode_has_them()?;
        let level = self.level.unwrap_or(1);
        let game = match self.mode {
            Classic => SoloGame::Classic { level },
            Marathon => SoloGame::Marathon { level, endless: self.endless },
            Sprint => SoloGame::Sprint { lines: self.lines.unwrap_or(SoloGame::USUAL_SPRINT) },
            Ultra => SoloGame::Ultra,
            Dig => SoloGame::Dig { rows: self.rows.unwrap_or(SoloGame::USUAL_DIG) },
            Versus => SoloGame::Versus(self.opposition()?),
            Practice => return Ok(Wanted::Practice(Box::new(self.setup()?))),
        };
        Ok(Wanted::Game(game.into()))
    }

    fn check_mode_has_them(&self) -> Result<()> {
        let flags: [(bool, &str, &[ModeName], &str); 11] = [
            (
                self.level.is_some(),
                "level",
                &[Classic, Marathon, Versus, Practice],
                "classic, marathon, versus and practice have levels",
            ),
            (self.endless, "endless", &[Marathon], "marathon can be endless"),
            (self.lines.is_some(), "lines", &[Sprint], "sprint has a choice of lines"),
            (self.rows.is_some(), "rows", &[Dig], "dig has rows"),
            (self.bots.is_some(), "bots", &[Versus], "versus has bots"),
            (self.pps.is_some(), "pps", &[Versus], "versus has bots"),
            (self.first_to.is_some(), "first-to", &[Versus], "versus has sets"),
            (
                self.rules.is_some(),
                "rules",
                &[Versus, Practice],
                "versus and practice have a choice of rules",
            ),
            (self.queue.is_some(), "queue", &[Practice], "practice takes a queue"),
            (self.fumen.is_some(), "fumen", &[Practice], "practice takes a fumen"),
            (self.garbage.is_some(), "garbage", &[Practice], "practice has a rate of garbage"),
        ];
        match flags.into_iter().find(|(is_given, _, modes, _)| *is_given && !modes.contains(&self.mode)) {
            Some((_, flag, _, which)) => bail!("only {which}; leave out --{flag}"),
            None => Ok(()),
        }
    }

    fn opposition(&self) -> Result<Opposition> {
        let level = self.level.map_or(Some(Level::default()), Level::new);
        let level = level.with_context(|| {
            format!("bots have levels 1 to {}; give --level one of those", Level::HIGHEST)
        })?;
        let (ruleset, first_to) = (self.rules.unwrap_or_default(), self.first_to.unwrap_or(1));
        Ok(Opposition { bots: self.bots.unwrap_or(1), level, ruleset, pace: self.pps, first_to })
    }

    fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::default();
        // The queue comes after the fumen, and replaces the pieces that it holds.
        for (row, flag, text) in [
            (SetupRow::Rules, "rules", self.rules.map(|rules| rules.to_string())),
            (SetupRow::Gravity, "level", self.level.map(|level| level.to_string())),
            (SetupRow::Fumen, "fumen", self.fumen.clone()),
            (SetupRow::Queue, "queue", self.queue.clone()),
            (SetupRow::GarbageRate, "garbage", self.garbage.clone()),
        ] {
            text.map_or(Ok(()), |text| setup.set(row, &text)).map_err(|why| anyhow!("--{flag}: {why}"))?;
        }
        Ok(setup)
    }
}

/// A thousand may be written with its comma.
fn one_of<T: Copy + ToString>(text: &str, choices: &[T]) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(T::to_string).collect();
    let index = names.iter().position(|name| *name == text.replace(',', ""));
    index.map(|index| choices[index]).ok_or_else(|| format!("give one of {}", names.join(", ")))
}
