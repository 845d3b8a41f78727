//! Runs either this commit's binary or the released one, which `.ci/build-release` builds.

use std::path::Path;

use super::{BINARY, Background, SECRET, Term, command_of, home};

#[derive(Clone, Copy)]
pub(crate) enum Version {
    /// The binary that `LINEFEUD_RELEASED_BINARY` names.
    Old,
    New,
}

impl Version {
    fn program(self) -> String {
        let Self::Old = self else { return BINARY.to_owned() };
        let path = std::env::var("LINEFEUD_RELEASED_BINARY")
            .expect("LINEFEUD_RELEASED_BINARY must name the binary that .ci/build-release prints");
        assert!(Path::new(&path).is_file(), "there is no released binary at {path}");
        assert!(
            Path::new(&path).canonicalize().ok() != Path::new(BINARY).canonicalize().ok(),
            "{path} is new"
        );
        path
    }

    pub(crate) fn term(self, arguments: &str) -> Term {
        let home = home();
        self.term_in(home.path(), arguments).keeping(home)
    }

    pub(crate) fn term_in(self, home: &Path, arguments: &str) -> Term {
        Term::spawn(Term::command(home, &self.program(), arguments))
    }

    /// Starts a command without a terminal. It knows the operator's secret.
    pub(crate) fn start_in(self, home: &Path, arguments: &str) -> Background {
        let mut command = command_of(&self.program(), home, arguments);
        command.envs([SECRET]);
        Background::spawn(command, super::home())
    }

    /// Returns what a command prints. The command must succeed.
    pub(crate) fn output_in(self, home: &Path, arguments: &str) -> String {
        self.start_in(home, arguments).finish()
    }

    /// Returns the server and its address.
    pub(crate) fn serve_in(self, home: &Path) -> (Background, String) {
        let mut server = self.start_in(home, "serve --bind 127.0.0.1 --port 0");
        let address = server.address();
        (server, address)
    }
}
