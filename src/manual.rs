//! The examples in `--help`, the man pages and the shells' completions.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;

const OVERVIEW: [(&str, &str); 6] = [
    ("", "open the menu"),
    ("host", "start a game; its lobby shows what friends type"),
    ("join", "find it on your network, and play"),
    ("join 192.168.1.20", "play in it, by its address"),
    ("watch", "spectate"),
    ("play sprint", "clear 40 lines alone"),
];

/// Each example is shown in the help of the command that it starts with.
const EXAMPLES: &[(&str, &str)] = &[
    ("host", "for everyone on your network"),
    ("host --password sesame --seats 4", "for three friends"),
    ("serve", "on port 4410"),
    ("serve --config server.toml --check", "find the mistakes in a file"),
    ("join", "find a game on your network"),
    ("join 192.168.1.20 --name ada", "by its address"),
    ("join https://games.example/r/duels", "by a room's link"),
    ("watch", "find a game on your network"),
    ("watch games.example --room duels", "one room of a server"),
    ("list", "the servers on your network"),
    ("list 192.168.1.20 --json", "one server's rooms, for a script"),
    ("play sprint", "40 lines against the clock"),
    ("play versus --bots 3 --level 2", "against three easy bots"),
    ("bot 192.168.1.20 --level 4", "a strong opponent"),
    ("bot 127.0.0.1 --count 2 --rounds 1 --json", "one duel and its result"),
    ("replay duel.replay", "view it, or take a board over"),
    ("replay duel.replay --verify", "check its result"),
    ("operate games.example who", "list everyone"),
    ("operate games.example --room duels kick ada", "remove a player"),
    ("config", "all the settings, as a file"),
    ("doctor", "find out whether held keys work here"),
    ("completions bash", "for ~/.local/share/bash-completion/completions/linefeud"),
    ("completions fish", "for ~/.config/fish/completions/linefeud.fish"),
    ("man ~/.local/share/man/man1", "and then: man linefeud"),
];

const VARIABLES: &str = "Environment:
  LINEFEUD_HOME             one folder for the settings, the databases and the replays
  LINEFEUD_NO_LAN=1         do not announce a server, look for any, or ask the router
  LINEFEUD_PASSWORD         the password of the server that host or serve runs
  LINEFEUD_OPERATOR_SECRET  the secret of a server's operator
  SSL_CERT_FILE             the certificates to trust, in place of the system's
  NO_COLOR                  draw without colours";

/// Builds the command line, with its examples.
pub(crate) fn command() -> Command {
    Cli::command().after_help(format!("{}\n\n{VARIABLES}", table(&OVERVIEW))).mut_subcommands(|command| {
        let is_its = |(line, _): &(&str, &str)| line.split(' ').next() == Some(command.get_name());
        let examples: Vec<_> = EXAMPLES.iter().copied().filter(is_its).collect();
        command.after_help(table(&examples))
    })
}

fn table(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let rows = examples.iter().map(|(line, what)| format!("\n  linefeud {line:width$}  {what}"));
    rows.fold("Examples:".to_owned(), |text, row| text + &row)
}

pub(crate) fn print_completions(shell: Shell) -> Result<()> {
    // The script goes through a buffer, since clap would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "linefeud", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

pub(crate) fn write_man_pages(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command(), folder))
        .with_context(|| format!("cannot write the man pages into {folder:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_explained(command: &Command) {
        assert!(command.get_about().is_some(), "{command}");
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{} of {command}", argument.get_id());
        }
        command.get_subcommands().for_each(assert_explained);
    }

    #[test]
    fn everything_is_explained_and_every_command_has_an_example_that_parses() {
        assert_explained(&command());
        for command in command().get_subcommands() {
            assert!(command.get_after_help().unwrap().to_string().contains(&format!("linefeud {command}")));
        }
        for (line, _) in OVERVIEW.iter().chain(EXAMPLES) {
            command().try_get_matches_from(format!("linefeud {line}").split_whitespace()).unwrap();
        }
    }
}
