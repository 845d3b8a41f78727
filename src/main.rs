//! The command line. It wires the server and the client together, and holds no game logic.

mod bots;
mod cli;
mod config;
mod hosting;
mod list;
mod manual;
mod operate;
mod play;
mod replay;
mod report;
mod secret;
mod solo;
mod stop;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;
use linefeud_client::Quit;
use linefeud_protocol::Role;

use crate::cli::{Cli, Command};

fn main() -> ExitCode {
    let command =
        match manual::command().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
            Ok(cli) => cli.command,
            Err(error) => return cli::print_usage(&error),
        };
    match run(command) {
        Err(error) if !error.is::<Quit>() => {
            writeln!(std::io::stderr(), "linefeud: {error:#}").ok();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Option<Command>) -> Result<()> {
    // The screen keeps this thread, so a slow terminal never holds up a server in the same process.
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        match command {
            None => play::menu().await,
            Some(Command::Host { server, seat }) => play::host(&server, &seat).await,
            Some(Command::Serve(flags)) => hosting::serve(&flags).await,
            Some(Command::Operate(flags)) => operate::run(flags).await,
            Some(Command::Join { target, seat, operator }) => {
                play::visit(&target, &seat.joining, &operator, Role::Player, seat.ready).await
            }
            Some(Command::Watch { target, joining, operator }) => {
                play::visit(&target, &joining, &operator, Role::Spectator, false).await
            }
            Some(Command::List { target, json }) => list::run(&target, json).await,
            Some(Command::Play(game)) => play::solo(&game).await,
            Some(Command::Bot(bots)) => bots::run(bots).await,
            Some(Command::Replay(flags)) => replay::run(&flags).await,
            Some(Command::Config { import }) => {
                import.map_or_else(config::print, |file| config::import(&file))
            }
            Some(Command::Doctor) => play::doctor().await,
            Some(Command::Completions { shell }) => manual::print_completions(shell),
            Some(Command::Man { folder }) => manual::write_man_pages(&folder),
        }
    });
    // A name lookup that hangs must not keep the process.
    runtime.shutdown_background();
    result
}
