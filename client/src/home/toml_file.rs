//! Walks the keys of a TOML file that a person has written: `config.toml` or `server.toml`. Keys may be in
//! any letter case, with hyphens for underscores. A problem names its key and its line, and never quotes the
//! value.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, DocumentMut, Item, TableLike};

/// The ways in which one kind of file differs from the other.
pub struct TomlDialect {
    /// Keys that differ only by such an ending give the same setting.
    pub alias_endings: &'static [&'static str],
    /// The complaint about a setting that is given twice.
    pub given_twice: &'static str,
    /// Makes a key fit to be shown in a problem.
    pub show_key: fn(&str) -> String,
}

#[derive(Debug, PartialEq)]
pub struct TomlProblem {
    pub line: usize,
    pub text: String,
}

pub struct TomlFile {
    document: Document<String>,
    dialect: TomlDialect,
}

/// One key of the file, with its value or its table.
pub struct TomlEntry<'a> {
    /// The key in lower case, with underscores.
    pub key: String,
    pub written_key: &'a str,
    pub item: &'a Item,
    span: Option<Range<usize>>,
    file: &'a TomlFile,
}

/// Gives the form in which keys are compared.
pub(super) fn normal_key(written: &str) -> String {
    written.to_ascii_lowercase().replace('-', "_")
}

impl TomlProblem {
    fn at(source: &str, span: Option<Range<usize>>, text: String) -> Self {
        let before = source.bytes().take(span.map_or(0, |span| span.start));
        Self { line: 1 + before.filter(|&byte| byte == b'\n').count(), text }
    }
}

impl TomlFile {
    pub fn parse(source: &str, dialect: TomlDialect) -> Result<Self, TomlProblem> {
        let document = Document::parse(source.to_owned()).map_err(|error| {
            TomlProblem::at(source, error.span(), format!("this is not valid TOML: {}", error.message()))
        })?;
        Ok(Self { document, dialect })
    }

    /// Gives the entries at the top of the file, in their order. One that repeats an earlier one is a
    /// problem.
    pub fn entries(&self) -> Vec<Result<TomlEntry<'_>, TomlProblem>> {
        self.entries_of(self.document.as_table())
    }

    pub(super) fn into_editable(self) -> DocumentMut {
        self.document.into_mut()
    }

    fn entries_of<'a>(&'a self, table: &'a dyn TableLike) -> Vec<Result<TomlEntry<'a>, TomlProblem>> {
        let mut settings = HashSet::new();
        let entry = |(written_key, item)| {
            let span = table.key(written_key).and_then(|key| key.span());
            let entry = TomlEntry { key: normal_key(written_key), written_key, item, span, file: self };
            let setting = self
                .dialect
                .alias_endings
                .iter()
                .find_map(|ending| entry.key.strip_suffix(ending))
                .unwrap_or(&entry.key);
            if settings.insert(setting.to_owned()) {
                Ok(entry)
            } else {
                Err(entry.problem(self.dialect.given_twice))
            }
        };
        table.iter().map(entry).collect()
    }
}

impl<'a> TomlEntry<'a> {
    /// `complaint` follows the key in a sentence.
    pub fn problem(&self, complaint: impl Display) -> TomlProblem {
        let key = (self.file.dialect.show_key)(self.written_key);
        TomlProblem::at(self.file.document.raw(), self.span.clone(), format!("`{key}` {complaint}"))
    }

    pub fn unusable(&self, why: impl Display) -> TomlProblem {
        self.problem(format_args!("is not usable: {why}"))
    }

    /// Gives the entries of its table as [`TomlFile::entries`] does, or `None` if it is no table.
    pub fn entries(&self) -> Option<Vec<Result<Self, TomlProblem>>> {
        Some(self.file.entries_of(self.item.as_table_like()?))
    }

    pub fn text(&self) -> Result<&'a str, TomlProblem> {
        self.item.as_str().ok_or_else(|| self.problem("must be text in quotes"))
    }

    pub fn flag(&self) -> Result<bool, TomlProblem> {
        self.item.as_bool().ok_or_else(|| self.problem("must be true or false"))
    }

    pub fn number<T: TryFrom<i64> + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, TomlProblem> {
        let number = self.item.as_integer().and_then(|number| number.try_into().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.problem(format_args!("must be a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub(super) fn fraction(&self, range: RangeInclusive<f64>) -> Result<f64, TomlProblem> {
        let number = self.item.as_float().or(self.item.as_integer().map(|number| number as f64));
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.problem(format_args!("must be a number from {} to {}", range.start(), range.end()))
        })
    }

    /// Reads each value of a list. A single value counts as a list of one.
    pub fn list<T>(
        &self,
        read: impl Fn(&TomlEntry<'_>) -> Result<T, TomlProblem>,
    ) -> Result<Vec<T>, TomlProblem> {
        let Some(array) = self.item.as_array() else { return Ok(vec![read(self)?]) };
        let items = array.iter().cloned().map(Item::Value);
        items
            .map(|item| {
                read(&TomlEntry { key: self.key.clone(), span: self.span.clone(), item: &item, ..*self })
            })
            .collect()
    }
}
