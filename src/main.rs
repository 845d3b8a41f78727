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
mod workers;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;
use linefeud_client::Quit;
use linefeud_protocol::Role;

use crate::cli::{Cli, Command};
use crate::workers::workers;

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
    match command {
        None => on_screen(play::menu()),
        Some(Command::Host { server, seat }) => on_screen(play::host(&server, &seat)),
        Some(Command::Serve(flags)) => workers()?.block_on(hosting::serve(&flags)),
        Some(Command::Operate(flags)) => workers()?.block_on(operate::run(flags)),
        Some(Command::Join { target, seat, operator }) => {
            on_screen(play::visit(&target, &seat.joining, &operator, Role::Player, seat.ready))
        }
        Some(Command::Watch { target, joining, operator }) => {
            on_screen(play::visit(&target, &joining, &operator, Role::Spectator, false))
        }
        Some(Command::List { target, json }) => workers()?.block_on(list::run(&target, json)),
        Some(Command::Play(game)) => on_screen(play::solo(&game)),
        Some(Command::Bot(bots)) => workers()?.block_on(bots::run(bots)),
        Some(Command::Replay(flags)) => on_screen(replay::run(&flags)),
        Some(Command::Config { import }) => import.map_or_else(config::print, |file| config::import(&file)),
        Some(Command::Doctor) => on_screen(play::doctor()),
        Some(Command::Completions { shell }) => manual::print_completions(shell),
        Some(Command::Man { folder }) => manual::write_man_pages(&folder),
    }
}

/// Runs a command that has a screen. [`workers`] says why that takes a runtime of its own.
fn on_screen(command: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(command);
    // A name lookup that hangs must not keep the process.
    runtime.shutdown_background();
    result
}
