//! Reads `server.toml`. Keys may be in any letter case.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use linefeud_client::read_text;
use linefeud_core::bot::Level;
use linefeud_protocol::{DEFAULT_PORT, Options, RoomName, Sentence};
use linefeud_server::{Limits, PermanentRoom, RoomOptions, ServerOptions};
use toml_edit::{Document, TableLike};

use super::flags::ServerFlags;
use super::setting::{Problem, Setting, UNKNOWN};
use crate::secret;

pub(super) struct Config {
    pub(super) bind: Option<IpAddr>,
    pub(super) port: u16,
    pub(super) server: ServerOptions,
    /// The files that secrets came from.
    pub(super) secret_files: Vec<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self { bind: None, port: DEFAULT_PORT, server: ServerOptions::default(), secret_files: Vec::new() }
    }
}

impl Config {
    /// `None` if there is no such file. Permanent rooms start from the values that `flags` give new rooms.
    pub(super) fn load(path: &Path, flags: &ServerFlags) -> Result<Option<Self>> {
        let Some(text) = read_text(path).with_context(|| format!("cannot read {}", path.display()))? else {
            return Ok(None);
        };
        let read = || {
            let document = Document::parse(text.as_str())
                .map_err(|error| (error.span(), format!("this is not valid TOML: {}", error.message())))?;
            Self::read(document.as_table(), path, flags)
        };
        read().map(Some).map_err(|(span, problem)| {
            let line = 1 + text
                .bytes()
                .take(span.map_or(0, |span| span.start))
                .filter(|&byte| byte == b'\n')
                .count();
            anyhow!("{}, line {line}: {}", path.display(), Sentence::new(&problem))
        })
    }

    /// With the secrets that the environment holds.
    pub(super) fn with_environment(mut self) -> Result<Self> {
        let server = &mut self.server;
        server.password = secret::from_environment(secret::PASSWORD_VARIABLE)?.or(server.password.take());
        server.operator_secret =
            secret::from_environment(secret::OPERATOR_VARIABLE)?.or(server.operator_secret.take());
        Ok(self)
    }

    fn read(table: &dyn TableLike, path: &Path, flags: &ServerFlags) -> Result<Self, Problem> {
        let (mut config, mut settings) = (Self::default(), Setting::all(table)?);
        // Rooms start from the server's values.
        settings.sort_by_key(|setting| setting.key == "rooms");
        for setting in &settings {
            let (server, files) = (&mut config.server, &mut config.secret_files);
            match setting.key.as_str() {
                "bind" => config.bind = Some(setting.parsed()?),
                "port" => config.port = setting.number(0..=u16::MAX)?,
                "name" => server.name = Some(setting.parsed()?),
                "greeting" => server.greeting = Some(setting.sentence()?),
                "password" | "password_file" => server.password = Some(setting.secret(path, files)?),
                "operator_secret" | "operator_secret_file" => {
                    server.operator_secret = Some(setting.secret(path, files)?)
                }
                "seats" => server.room.seats = setting.number(Options::SEATS)?,
                "min_players" => server.room.min_players = setting.number(1..=*Options::SEATS.end())?,
                "allow_origins" => server.origins = setting.list(|each| each.parsed())?,
                "proxies" => {
                    server.proxies = setting.list(|each| each.parsed().map(|ip: IpAddr| ip.to_canonical()))?
                }
                "metrics" => {
                    server.has_metrics =
                        setting.item.as_bool().ok_or_else(|| setting.problem("must be true or false"))?
                }
                "limits" => server.limits = setting.table()?.iter().try_fold(server.limits, read_limit)?,
                "rooms" => {
                    for room in setting.table()? {
                        let name: RoomName = room
                            .written
                            .parse()
                            .map_err(|why| room.problem(format!("is not usable: {why}")))?;
                        let permanent = read_room(&room, &flags.over_room(&server.room), path, files)?;
                        if name == RoomName::main() && permanent.password.is_some() {
                            return Err(room.problem(
                                "is open to all; move its password to the top, for the whole server",
                            ));
                        } else if name == RoomName::main() && permanent.options.unlisted {
                            return Err(room.problem("is always listed; remove `unlisted`"));
                        } else if server.permanent.insert(name, permanent).is_some() {
                            return Err(room.problem("is there twice; remove one"));
                        }
                    }
                }
                _ => return Err(setting.problem(UNKNOWN)),
            }
        }
        match settings.iter().find(|setting| setting.key == "min_players") {
            Some(setting) if config.server.room.min_players > config.server.room.seats => {
                Err(setting.problem("is more than the seats"))
            }
            _ => Ok(config),
        }
    }
}

fn read_limit(limits: Limits, setting: &Setting<'_>) -> Result<Limits, Problem> {
    let least = u32::from(!["replays", "seated_bots", "stop_seconds"].contains(&setting.key.as_str()));
    match setting.field_of(&limits) {
        Err(unknown) if unknown == setting.problem(UNKNOWN) => Err(unknown),
        changed => setting.number(least..=1_000_000).and(changed),
    }
}

fn read_room(
    table: &Setting<'_>,
    usual: &RoomOptions,
    path: &Path,
    secret_files: &mut Vec<PathBuf>,
) -> Result<PermanentRoom, Problem> {
    let (mut room, mut settings) = (PermanentRoom::default(), table.table()?);
    (room.options.seats, room.min_players) = (usual.seats, usual.min_players);
    // The ruleset decides the previews, unless they are given.
    settings.sort_by_key(|setting| setting.key != "classic");
    for setting in &settings {
        match setting.key.as_str() {
            "password" | "password_file" => room.password = Some(setting.secret(path, secret_files)?),
            "min_players" => room.min_players = setting.number(1..=*Options::SEATS.end())?,
            "bots" => room.bots = setting.list(|each| each.number(1..=Level::HIGHEST))?,
            _ => room.options = setting.field_of(&room.options)?,
        }
        if let Some(range) = room.options.broken_range() {
            return Err(setting.out_of(range));
        } else if setting.key == "classic" {
            room.options.previews = room.options.ruleset().previews;
        }
    }
    if room.bots.len().max(room.min_players.into()) > room.options.seats.into() {
        return Err(table.problem("has fewer `seats` than `bots` or `min_players`"));
    }
    Ok(room)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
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
    fn flags_reach_the_permanent_rooms_that_leave_their_values_open() {
        let Some(Command::Serve(flags)) = Cli::parse_from(["linefeud", "serve", "--seats", "20"]).command
        else {
            panic!()
        };
        let rooms = Config::load(RELEASED.as_ref(), &flags.server).unwrap().unwrap().server.permanent;
        assert_eq!(rooms.values().map(|room| room.options.seats).collect::<Vec<_>>(), [12, 20]);
    }
}
