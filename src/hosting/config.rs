//! Reads `server.toml`. Keys may be in any letter case.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use linefeud_client::private::{TomlDialect, TomlEntry, TomlFile, TomlProblem};
use linefeud_client::read_text;
use linefeud_protocol::{DEFAULT_PORT, Options, Sentence};
use linefeud_server::private::PublicUrl;
use linefeud_server::{Limits, ServerOptions};

use super::config_rooms::read_rooms;
use super::config_values::{FILE_ENDING, parsed, password, sentence, table, unknown_key};
use super::flags::ServerFlags;
use crate::secret;

/// Keys are shown as they are, because [`Config::load`] cleans the whole text of a problem.
pub(super) const DIALECT: TomlDialect = TomlDialect {
    alias_endings: &[FILE_ENDING],
    given_twice: "is set twice; remove one",
    show_key: str::to_owned,
};

pub(super) struct Config {
    pub(super) bind: Option<IpAddr>,
    pub(super) port: u16,
    /// Whether the router is asked to open the port.
    pub(super) is_public: bool,
    pub(super) public_url: Option<PublicUrl>,
    pub(super) server: ServerOptions,
    /// The files that secrets came from.
    pub(super) secret_files: Vec<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: None,
            port: DEFAULT_PORT,
            is_public: false,
            public_url: None,
            server: ServerOptions::default(),
            secret_files: Vec::new(),
        }
    }
}

impl Config {
    /// Returns `None` if there is no such file. Permanent rooms start from the values that `flags` give new
    /// rooms.
    pub(super) fn load(path: &Path, flags: &ServerFlags) -> Result<Option<Self>> {
        let Some(text) = read_text(path).with_context(|| format!("cannot read {}", path.display()))? else {
            return Ok(None);
        };
        let config = TomlFile::parse(&text, DIALECT).and_then(|file| Self::read(&file, path, flags));
        config.map(Some).map_err(|TomlProblem { line, text }| {
            anyhow!("{}, line {line}: {}", path.display(), Sentence::new(&text))
        })
    }

    /// Adds the secrets that the environment holds, which override the file's.
    pub(super) fn with_environment(mut self) -> Result<Self> {
        let server = &mut self.server;
        server.password = secret::from_environment(secret::PASSWORD_VARIABLE)?.or(server.password.take());
        server.operator_secret =
            secret::from_environment(secret::OPERATOR_VARIABLE)?.or(server.operator_secret.take());
        Ok(self)
    }

    fn read(file: &TomlFile, path: &Path, flags: &ServerFlags) -> Result<Self, TomlProblem> {
        let mut config = Self::default();
        let mut entries = file.entries().into_iter().collect::<Result<Vec<_>, _>>()?;
        // The rooms are read last, as they start from the server's values.
        entries.sort_by_key(|entry| entry.key == "rooms");
        for entry in &entries {
            let (server, files) = (&mut config.server, &mut config.secret_files);
            match entry.key.as_str() {
                "bind" => config.bind = Some(parsed(entry)?),
                "port" => config.port = entry.number(0..=u16::MAX)?,
                "public" => config.is_public = entry.flag()?,
                "public_url" => config.public_url = Some(parsed(entry)?),
                "name" => server.name = Some(parsed(entry)?),
                "greeting" => server.greeting = Some(sentence(entry)?),
                "password" | "password_file" => server.password = Some(password(entry, path, files)?),
                "operator_secret" | "operator_secret_file" => {
                    server.operator_secret = Some(password(entry, path, files)?)
                }
                "seats" => server.room.seats = entry.number(Options::SEATS)?,
                "min_players" => server.room.min_players = entry.number(1..=*Options::SEATS.end())?,
                "allow_origins" => server.origins = entry.list(parsed)?,
                "proxies" => {
                    server.proxies = entry.list(|each| parsed(each).map(|ip: IpAddr| ip.to_canonical()))?
                }
                "metrics" => server.has_metrics = entry.flag()?,
                "limits" => server.limits = table(entry)?.iter().try_fold(server.limits, with_limit)?,
                "rooms" => {
                    server.permanent = read_rooms(entry, &flags.apply_to_room(&server.room), path, files)?
                }
                _ => return Err(unknown_key(entry)),
            }
        }
        match entries.iter().find(|entry| entry.key == "min_players") {
            Some(entry) if config.server.room.min_players > config.server.room.seats => {
                Err(entry.problem("is more than the seats"))
            }
            _ => Ok(config),
        }
    }
}

/// Sets the limit that the entry names. The keys are the names of the fields of [`Limits`].
fn with_limit(limits: Limits, entry: &TomlEntry<'_>) -> Result<Limits, TomlProblem> {
    let least = u32::from(!["replays", "seated_bots", "stop_seconds"].contains(&entry.key.as_str()));
    let mut fields = serde_json::to_value(limits).expect("the limits are plain data");
    let field = fields.get_mut(&entry.key).ok_or_else(|| unknown_key(entry))?;
    *field = entry.number(least..=1_000_000)?.into();
    serde_json::from_value(fields).map_err(|why| entry.unusable(why))
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use linefeud_server::private::PermanentRoomExt;
    use serde_json::Value;

    use super::*;
    use crate::cli::{Cli, Command};

    const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/server.toml");

    #[test]
    fn the_released_file_opens_whole() {
        let Config { bind, port, server, .. } =
            Config::load(RELEASED.as_ref(), &ServerFlags::default()).unwrap().unwrap();
        let den = &server.permanent[&"den".parse().unwrap()];
        assert_eq!((bind, port), ("127.0.0.1".parse().ok(), 7000));
        assert_eq!((&server.name, &server.greeting), (&"box".parse().ok(), &"Welcome.".parse().ok()));
        assert_eq!(
            [&server.password, &server.operator_secret, &den.password],
            [&"sesame".parse().ok(), &"secret".parse().ok(), &"bow".parse().ok()]
        );
        assert_eq!((server.room.seats, server.room.min_players, server.has_metrics), (6, 3, true));
        assert_eq!(server.origins, ["https://games.example".parse().unwrap()]);
        assert_eq!(server.proxies, [IpAddr::from([192, 0, 2, 1])]);
        assert_eq!((den.min_players, &den.bots[..]), (4, &[2, 4][..]));

        let file: Value = toml_edit::de::from_str(&std::fs::read_to_string(RELEASED).unwrap()).unwrap();
        for (written, read) in [
            (&file["limits"], serde_json::json!(server.limits)),
            (&file["rooms"]["den"], serde_json::json!(den.options)),
        ] {
            for (key, value) in written.as_object().unwrap() {
                assert!(
                    read[key] == *value || ["password", "min_players", "bots"].contains(&key.as_str()),
                    "{key}"
                );
            }
        }
    }

    #[test]
    fn the_file_with_a_public_url_and_tournaments_opens_whole() {
        let path = Path::new(RELEASED).with_file_name("server-2.toml");
        let Config { is_public, public_url, server, .. } =
            Config::load(&path, &ServerFlags::default()).unwrap().unwrap();
        assert_eq!(
            (is_public, public_url.unwrap().to_string()),
            (true, "https://games.example/linefeud".into())
        );

        let file: Value = toml_edit::de::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        for (name, written) in file["rooms"].as_object().unwrap() {
            let read = serde_json::json!(server.permanent[&name.parse().unwrap()].option_set().values());
            written
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(read[key], *value, "{key}"));
        }
    }

    #[test]
    fn flags_reach_the_permanent_rooms_that_leave_their_values_open() {
        let Some(Command::Serve(flags)) = Cli::parse_from(["linefeud", "serve", "--seats", "20"]).command
        else {
            panic!()
        };
        let rooms = Config::load(RELEASED.as_ref(), &flags.server).unwrap().unwrap().server.permanent;
        assert_eq!(rooms.values().map(|room| room.options.seats).collect::<Vec<_>>(), [12, 20]);
    }
}
