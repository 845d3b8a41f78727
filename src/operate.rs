//! `linefeud operate`, and the flags that make another command the operator's.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use linefeud_client::Address;
use linefeud_protocol::{Command, Name, Operation, Password, RoomName, Sentence};

use crate::secret;

#[derive(Args)]
struct SecretFlag {
    /// The file that holds the operator's secret [default: the secret in LINEFEUD_OPERATOR_SECRET]
    #[arg(long, value_name = "FILE", global = true)]
    secret_file: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct OperatorFlags {
    /// Lead the room as the server's operator
    #[arg(long, requires = "address")]
    operator: bool,
    #[command(flatten)]
    secret: SecretFlag,
}

#[derive(Args)]
pub(crate) struct OperateFlags {
    /// A name or an IP address, with or without a port, or a link
    address: Address,
    /// The room in which to look for a name [default: main]
    #[arg(long, global = true)]
    room: Option<RoomName>,
    #[command(flatten)]
    secret: SecretFlag,
    #[command(subcommand)]
    task: OperatorTask,
}

#[derive(Subcommand)]
enum OperatorTask {
    /// List everyone, with their rooms and addresses
    Who,
    /// Say something in every room
    Announce {
        /// What to say
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Remove someone from a room; they may come back
    Kick {
        /// As `who` lists it
        name: Name,
    },
    /// Ban someone's identity from the whole server
    Ban {
        /// As `who` lists it
        name: Name,
    },
    /// Ban an IP address, or the one that someone is connected from
    BanAddress {
        /// As `who` lists it
        name_or_ip: Sentence,
    },
    /// List the bans
    Bans,
    /// Lift the bans of a name or an address
    Unban {
        /// As `bans` lists it
        name_or_ip: Sentence,
    },
}

impl SecretFlag {
    fn read(&self) -> Result<Password> {
        let variable = secret::OPERATOR_VARIABLE;
        match &self.secret_file {
            Some(path) => secret::from_file(path),
            None => secret::from_environment(variable)?.with_context(|| {
                format!("that needs the operator's secret; set {variable}, or give --secret-file")
            }),
        }
    }
}

impl OperatorFlags {
    /// Reads the secret only with `--operator`, so that it goes to no server by accident.
    pub(crate) fn secret(&self) -> Result<Option<Password>> {
        anyhow::ensure!(
            self.operator || self.secret.secret_file.is_none(),
            "--secret-file is for the operator; add --operator"
        );
        self.operator.then(|| self.secret.read()).transpose()
    }
}

pub(crate) async fn run(OperateFlags { address, room, secret, task }: OperateFlags) -> Result<()> {
    let command = match task {
        OperatorTask::Who => Command::Who,
        OperatorTask::Announce { text } => Command::Announce(Sentence::new(&text.join(" "))),
        OperatorTask::Kick { name } => Command::Kick(name),
        OperatorTask::Ban { name } => Command::Ban(name),
        OperatorTask::BanAddress { name_or_ip } => Command::BanAddress(name_or_ip),
        OperatorTask::Bans => Command::Bans,
        OperatorTask::Unban { name_or_ip } => Command::Unban(name_or_ip),
    };
    let room = room.or(address.room().cloned()).unwrap_or_else(RoomName::main);
    let report =
        linefeud_client::operate(&address, room, Operation { secret: secret.read()?, command }).await;
    let lines = report.with_context(|| address.to_string())?;
    Ok(lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{line}"))?)
}
