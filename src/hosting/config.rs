//! Reads `server.toml`. Keys may be in any letter case. No error quotes a secret.

use std::net::IpAddr;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use linefeud_client::read_text;
use linefeud_core::bot::Level;
use linefeud_protocol::{DEFAULT_PORT, Options, Password, RoomName, Sentence};
use linefeud_server::{Limits, MAX_SEATS, PermanentRoom, ServerOptions};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml_edit::{Document, Item, TableLike};

use crate::secret;

pub(crate) struct Config {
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

/// What is wrong, and where in the text.
type Problem = (Option<Range<usize>>, String);

/// One line of the file, or one table.
struct Setting<'a> {
    /// In lower case, with underscores.
    key: String,
    written: &'a str,
    span: Option<Range<usize>>,
    item: &'a Item,
}

const UNKNOWN: &str = "is not a setting here; check its spelling, and the table that it is under";

impl Config {
    /// `None` if there is no such file.
    pub(super) fn load(path: &Path) -> Result<Option<Self>> {
        let Some(text) = read_text(path).with_context(|| format!("cannot read {}", path.display()))? else {
            return Ok(None);
        };
        let read = || {
            let document = Document::parse(text.as_str())
                .map_err(|error| (error.span(), format!("this is not valid TOML: {}", error.message())))?;
            Self::read(document.as_table(), path)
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

    fn read(table: &dyn TableLike, path: &Path) -> Result<Self, Problem> {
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
                "min_players" => server.room.min_players = setting.number(1..=MAX_SEATS)?,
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
                        let permanent = read_room(&room, server, path, files)?;
                        if name == RoomName::main() && permanent.password.is_some() {
                            return Err(room.problem(
                                "is open to all; move its password to the top, for the whole server",
                            ));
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
    server: &ServerOptions,
    path: &Path,
    secret_files: &mut Vec<PathBuf>,
) -> Result<PermanentRoom, Problem> {
    let (mut room, mut settings) = (PermanentRoom::default(), table.table()?);
    (room.options.seats, room.min_players) = (server.room.seats, server.room.min_players);
    // The ruleset decides the previews, unless they are given.
    settings.sort_by_key(|setting| setting.key != "classic");
    for setting in &settings {
        match setting.key.as_str() {
            "password" | "password_file" => room.password = Some(setting.secret(path, secret_files)?),
            "min_players" => room.min_players = setting.number(1..=MAX_SEATS)?,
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

impl<'a> Setting<'a> {
    fn all(table: &'a dyn TableLike) -> Result<Vec<Self>, Problem> {
        let mut settings: Vec<Self> = Vec::new();
        for (written, item) in table.iter() {
            let (key, span) = (
                written.to_ascii_lowercase().replace('-', "_"),
                table.key(written).and_then(|key| key.span()),
            );
            let setting = Self { key, written, span, item };
            if settings
                .iter()
                .any(|other| other.key.trim_end_matches("_file") == setting.key.trim_end_matches("_file"))
            {
                return Err(setting.problem("is set twice; remove one"));
            }
            settings.push(setting);
        }
        Ok(settings)
    }

    fn problem(&self, what: impl AsRef<str>) -> Problem {
        (self.span.clone(), format!("`{}` {}", self.written, what.as_ref()))
    }

    fn out_of<T: std::fmt::Display>(&self, range: RangeInclusive<T>) -> Problem {
        self.problem(format!("must be a whole number from {} to {}", range.start(), range.end()))
    }

    fn table(&self) -> Result<Vec<Self>, Problem> {
        Self::all(
            self.item.as_table_like().ok_or_else(|| self.problem("must be a table, in square brackets"))?,
        )
    }

    fn text(&self) -> Result<&str, Problem> {
        self.item.as_str().ok_or_else(|| self.problem("must be text in quotes"))
    }

    fn parsed<T: FromStr<Err: std::fmt::Display>>(&self) -> Result<T, Problem> {
        self.text()?.trim().parse().map_err(|why| self.problem(format!("is not usable: {why}")))
    }

    fn sentence(&self) -> Result<Sentence, Problem> {
        let line = self.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = line.chars().count() <= Sentence::MAX_CHARS;
        fits.then(|| Sentence::new(&line))
            .ok_or_else(|| self.problem(format!("can have at most {} characters", Sentence::MAX_CHARS)))
    }

    fn number<T: TryFrom<i64> + PartialOrd + std::fmt::Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, Problem> {
        let number = self.item.as_integer().and_then(|number| number.try_into().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.out_of(range))
    }

    /// One value counts as a list of one.
    fn list<T>(&self, read: impl Fn(&Setting<'_>) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
        let items = self
            .item
            .as_array()
            .map_or(vec![self.item.clone()], |array| array.iter().cloned().map(Item::Value).collect());
        items
            .iter()
            .map(|item| read(&Setting { key: self.key.clone(), span: self.span.clone(), item, ..*self }))
            .collect()
    }

    /// The secret itself, or under a key that ends in `_file` its path, from the folder of `config`.
    fn secret(&self, config: &Path, secret_files: &mut Vec<PathBuf>) -> Result<Password, Problem> {
        if !self.key.ends_with("_file") {
            secret_files.push(config.to_owned());
            return self.text()?.parse().map_err(|why| self.problem(format!("is not usable: {why}")));
        }
        let path = config.with_file_name("").join(self.text()?);
        let secret = secret::from_file(&path).map_err(|why| self.problem(format!("is not usable: {why:#}")));
        secret_files.push(path);
        secret
    }

    /// `whole`, with the field of this name set to this value.
    fn field_of<T: Serialize + DeserializeOwned>(&self, whole: &T) -> Result<T, Problem> {
        let mut fields = serde_json::to_value(whole).expect("settings are plain data");
        let field = fields.get_mut(&self.key).ok_or_else(|| self.problem(UNKNOWN))?;
        *field = match self.item.as_str() {
            Some(text) => text.trim().to_ascii_lowercase().replace([' ', '-'], "_").into(),
            None => self
                .item
                .clone()
                .into_value()
                .ok()
                .and_then(|value| serde::Deserialize::deserialize(value.into_deserializer()).ok())
                .unwrap_or_default(),
        };
        serde_json::from_value(fields).map_err(|why| self.problem(format!("is not usable: {why}")))
    }
}
