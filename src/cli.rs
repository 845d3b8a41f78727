//! The commands and their flags.

use std::io::Write;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use linefeud_client::Address;

use linefeud_protocol::{Join, Name, Password, Role, RoomName, Sentence};

use crate::bots::BotFlags;
use crate::hosting::{ServeFlags, ServerFlags};
use crate::operate::{OperateFlags, OperatorFlags};
use crate::replay::ReplayFlags;
use crate::solo::SoloFlags;

/// Versus falling blocks in the terminal, on a server of your own.
#[derive(Parser)]
#[command(version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run a server and take a seat in it
    Host {
        #[command(flatten)]
        server: ServerFlags,
        #[command(flatten)]
        seat: SeatFlags,
    },
    /// Run a server without a screen
    Serve(ServeFlags),
    /// Play on a server
    Join {
        #[command(flatten)]
        target: OptionalTargetFlags,
        #[command(flatten)]
        seat: SeatFlags,
        #[command(flatten)]
        operator: OperatorFlags,
    },
    /// Spectate on a server
    Watch {
        #[command(flatten)]
        target: OptionalTargetFlags,
        #[command(flatten)]
        joining: JoinFlags,
        #[command(flatten)]
        operator: OperatorFlags,
    },
    /// Print the servers on your network, or one server's rooms
    List {
        #[command(flatten)]
        target: OptionalTargetFlags,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Play alone or against bots, or practise, offline
    Play(SoloFlags),
    /// Seat computer players on a server
    Bot(BotFlags),
    /// View a recorded round, or check it
    Replay(ReplayFlags),
    /// Announce, kick or ban on a server, with its operator's secret
    Operate(OperateFlags),
    /// Print the settings in force, and their file's path
    Config {
        /// Take keys and handling from TETR.IO's settings (a .ttc file) instead
        #[arg(long, value_name = "FILE")]
        import: Option<PathBuf>,
    },
    /// Show what this terminal can do
    Doctor,
    /// Print the script that completes commands and flags in a shell
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Write the man pages into a folder
    Man {
        /// It is made if it does not exist
        folder: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct TargetFlags {
    /// A name or an IP address, with or without a port, or a link
    pub(crate) address: Address,
    /// The server's password
    #[arg(long)]
    pub(crate) password: Option<Password>,
}

#[derive(Args)]
pub(crate) struct OptionalTargetFlags {
    /// A name or an IP address, with or without a port, or a link [default: look on your network]
    pub(crate) address: Option<Address>,
    /// The server's password
    #[arg(long)]
    pub(crate) password: Option<Password>,
}

#[derive(Args, Default)]
pub(crate) struct JoinFlags {
    /// Your name [default: the one in the settings, else your login name]
    #[arg(long)]
    pub(crate) name: Option<Name>,
    /// The room, which is made if it does not exist, except by an invite [default: main]
    #[arg(long)]
    pub(crate) room: Option<RoomName>,
    /// The room's password, or the one to give a new room
    #[arg(long, value_name = "PASSWORD")]
    pub(crate) room_password: Option<Password>,
    /// Leave a new room out of the server's list
    #[arg(long)]
    pub(crate) unlisted: bool,
}

impl JoinFlags {
    pub(crate) fn room(&self, address: Option<&Address>) -> anyhow::Result<RoomName> {
        let room =
            self.room.as_ref().or(address.and_then(Address::room)).cloned().unwrap_or_else(RoomName::main);
        // Otherwise someone would take the main room for protected.
        anyhow::ensure!(
            self.room_password.is_none() || room != RoomName::main(),
            "the room main is open to all; name another with --room, or protect the whole server with --password"
        );
        Ok(room)
    }

    pub(crate) fn join(&self, default_name: Name, role: Role, password: Option<&Password>) -> Join {
        let name = self.name.clone().unwrap_or(default_name);
        Join {
            password: password.cloned(),
            room_password: self.room_password.clone(),
            unlisted: self.unlisted,
            ..Join::new(name, role)
        }
    }
}

#[derive(Args, Default)]
pub(crate) struct SeatFlags {
    #[command(flatten)]
    pub(crate) joining: JoinFlags,
    /// Be ready for the first round without a key
    #[arg(long)]
    pub(crate) ready: bool,
}

/// Prints help, or a usage error. A value that was refused is not echoed: it may be a password, or
/// hold the very control characters for which it was refused.
pub(crate) fn print_usage(error: &clap::Error) -> ExitCode {
    match (error.kind(), error.get(ContextKind::InvalidArg), std::error::Error::source(error)) {
        (ErrorKind::ValueValidation, Some(flag), Some(cause)) => {
            writeln!(std::io::stderr(), "linefeud: {flag}: {}", Sentence::new(&cause.to_string())).ok()
        }
        _ => error.print().ok(),
    };
    if error.use_stderr() { ExitCode::from(2) } else { ExitCode::SUCCESS }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;

    /// Gives a line for the command and one for each of its flags, and the same for its subcommands.
    fn spellings(path: &str, command: &clap::Command) -> BTreeSet<String> {
        let names = command.get_arguments().flat_map(|flag| flag.get_long_and_visible_aliases()).flatten();
        let flags = names.map(|name| format!("{path} --{name}"));
        let inner = command
            .get_subcommands()
            .flat_map(|each| spellings(&format!("{path} {}", each.get_name()), each));
        flags.chain(inner).chain([path.to_owned()]).collect()
    }

    #[test]
    fn every_command_and_flag_keeps_its_name() {
        let pinned: BTreeSet<_> =
            include_str!("../tests/formats/commands.txt").lines().map(str::to_owned).collect();
        let known = spellings("linefeud", &Cli::command());
        let [gone, new] =
            [(&pinned, &known), (&known, &pinned)].map(|(all, less)| Vec::from_iter(all.difference(less)));
        assert!(gone.is_empty(), "these were released: {gone:#?}");
        assert!(new.is_empty(), "each of these needs a line in tests/formats/commands.txt: {new:#?}");
    }
}
