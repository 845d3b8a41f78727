//! One key of `server.toml`, and the kinds of value that it can have. No error quotes a secret.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use linefeud_protocol::{Password, Sentence};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml_edit::{Item, TableLike};

use crate::secret;

/// What is wrong, and where in the text.
pub(super) type Problem = (Option<Range<usize>>, String);

/// One line of the file, or one table.
pub(super) struct Setting<'a> {
    /// In lower case, with underscores.
    pub(super) key: String,
    pub(super) written: &'a str,
    span: Option<Range<usize>>,
    pub(super) item: &'a Item,
}

pub(super) const UNKNOWN: &str = "is not a setting here; check its spelling, and the table that it is under";

impl<'a> Setting<'a> {
    pub(super) fn all(table: &'a dyn TableLike) -> Result<Vec<Self>, Problem> {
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

    pub(super) fn problem(&self, what: impl AsRef<str>) -> Problem {
        (self.span.clone(), format!("`{}` {}", self.written, what.as_ref()))
    }

    pub(super) fn out_of<T: std::fmt::Display>(&self, range: RangeInclusive<T>) -> Problem {
        self.problem(format!("must be a whole number from {} to {}", range.start(), range.end()))
    }

    pub(super) fn table(&self) -> Result<Vec<Self>, Problem> {
        Self::all(
            self.item.as_table_like().ok_or_else(|| self.problem("must be a table, in square brackets"))?,
        )
    }

    fn text(&self) -> Result<&str, Problem> {
        self.item.as_str().ok_or_else(|| self.problem("must be text in quotes"))
    }

    pub(super) fn parsed<T: FromStr<Err: std::fmt::Display>>(&self) -> Result<T, Problem> {
        self.text()?.trim().parse().map_err(|why| self.problem(format!("is not usable: {why}")))
    }

    pub(super) fn sentence(&self) -> Result<Sentence, Problem> {
        let line = self.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = line.chars().count() <= Sentence::MAX_CHARS;
        fits.then(|| Sentence::new(&line))
            .ok_or_else(|| self.problem(format!("can have at most {} characters", Sentence::MAX_CHARS)))
    }

    pub(super) fn number<T: TryFrom<i64> + PartialOrd + std::fmt::Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, Problem> {
        let number = self.item.as_integer().and_then(|number| number.try_into().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.out_of(range))
    }

    /// One value counts as a list of one.
    pub(super) fn list<T>(
        &self,
        read: impl Fn(&Setting<'_>) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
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
    pub(super) fn secret(&self, config: &Path, secret_files: &mut Vec<PathBuf>) -> Result<Password, Problem> {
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
    pub(super) fn field_of<T: Serialize + DeserializeOwned>(&self, whole: &T) -> Result<T, Problem> {
        let mut fields = serde_json::to_value(whole).expect("settings are plain data");
        let field = fields.get_mut(&self.key).ok_or_else(|| self.problem(UNKNOWN))?;
        if field.is_boolean() && !self.item.is_bool() {
            return Err(self.problem("must be true or false"));
        }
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
